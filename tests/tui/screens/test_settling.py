"""A player is told before a game is settled, and sees afterwards how it counted."""

from support.games import table_at
from support.ui import playing
from tabletui.saves.players import LOCAL
from tabletui.saves.progress.ratings import history


async def test_a_hint_asks_first_and_the_result_says_how_the_game_counted(session):
    table = table_at(session.client.store, "caboose", share=0.6)
    async with playing(session, table) as player:
        await player.press("i", "Settle this game now?", "► Play on unaided")
        await player.press("enter")
        assert history(session.client.store, LOCAL, "caboose") == {}
        await player.press("i y", "Assisted")
        (rating,) = history(session.client.store, LOCAL, "caboose").values()
        await player.press("ctrl+g", "resigning costs nothing")
        await player.press("y", "counts as it was settled", f"Rating, as settled: {rating.points}")


async def test_deleting_a_game_in_play_asks_first_and_settles_it(session):
    table_at(session.client.store, "caboose", share=0.6)
    async with playing(session) as player:
        await player.choose("Saved games")
        await player.press("delete", "Deleting settles this game")
        await player.press("y", "No games yet")
    assert len(history(session.client.store, LOCAL, "caboose")) == 1
