"""A player's progress, on the records screen and from `stats`."""

import json

from click.testing import CliRunner

from support.games import table_at
from support.reviews import keep_a_made_up_review
from support.ui import playing
from tabletui.cli.main import tabletui
from tabletui.core.registry import GAMES
from tabletui.saves.players import LOCAL
from tabletui.saves.profiles import find_or_add
from tabletui.saves.progress import ratings
from tabletui.saves.progress.ratings import history, next_opponent


async def test_one_key_plays_the_suggested_opponent(session):
    session.client.remember(tutorials_offered=tuple(GAMES))
    async with playing(session) as player:
        await player.choose("Records", "No games finished yet.", "plays the easy bot")
        await player.press("right enter", "Round 1 of 14", "Easy bot")


async def test_older_games_are_rated_and_reviewed_in_the_background(session, monkeypatch):
    monkeypatch.setattr(ratings, "BATCH", 1)
    for _ in range(4):
        keep_a_made_up_review(table_at(session.client.store, "caboose"))
    table_at(session.client.store, "caboodle", "you")
    async with playing(session) as player:
        await player.choose("Records", "Rating:", "Accuracy: 81")
        await player.press("down", "Scores (lower is better)")
        await player.press("right", "Scores")
        await player.until(lambda: "Accuracy:" in player.text, 60, every=0.1)
        assert "Rating:" not in player.text
    assert len(history(session.client.store, LOCAL, "caboose")) == 4


def test_stats_are_each_profiles_own(store, tmp_path):
    def stats(*flags):
        return CliRunner().invoke(tabletui, ["stats", *flags], env={"TABLETUI_HOME": str(tmp_path)}).stdout

    keep_a_made_up_review(table_at(store, "caboose"))
    find_or_add(store, "Al")
    own, other = json.loads(stats("--json")), json.loads(stats("--json", "--player", "Al"))
    (rating,) = history(store, LOCAL, "caboose").values()
    keys = "game", "played", "won", "rating", "accuracy"
    assert [own["games"][0][key] for key in keys] == ["caboose", 1, 1, rating.points, 81]
    assert [other["games"][0][key] for key in keys] == ["caboose", 0, 0, None, None]
    assert ([each["game"] for each in own["games"]], own["daily_streak"]) == (list(GAMES), 0)
    assert f"the {next_opponent('caboose', rating)} bot" in stats()
