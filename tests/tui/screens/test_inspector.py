"""Inspect shows the items of a game's description."""

from support.games import new_game
from support.ui import playing


async def test_it_opens_on_the_card_at_the_cursor_and_names_each_pile(session):
    async with playing(session, new_game("caboose", "you,human", open_hands=True)) as player:
        await player.press("x", "► Your", "Lay it to roll", "Pile: Player 1", "Track 2")
        await player.press("end", "It is 1 step ahead of the caboose.")


async def test_a_category_that_is_in_two_panels_is_listed_once(session):
    async with playing(session, new_game("caboodle", "you", variant="kits")) as player:
        await player.press("x", "► Die 1: not rolled")
        await player.press("end up up up", "► Wings", "Scores 2 for each bird")
        await player.press("up", "► Die 6")
