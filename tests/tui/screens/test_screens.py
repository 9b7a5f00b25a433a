"""Each screen that the games share, at both sizes."""

from unittest.mock import AsyncMock

import pytest

from support.games import begin, new_game, table_at
from support.reviews import keep_a_made_up_review
from support.ui import SMALL, both_sizes
from tabletui.core.bots.ratings import UNMEASURED
from tabletui.core.registry import GAMES
from tabletui.play.lessons import tutorial_game
from tabletui.play.opening import Puzzles
from tabletui.play.progress.reviews import Reviews
from tabletui.saves.progress import puzzles, ratings
from tabletui.saves.texts.settings import SettingsFile

FULLEST = {game_id: "you" + ",normal" * (game.about.players[-1] - 1) for game_id, game in GAMES.items()}


@pytest.fixture(autouse=True)
def _same_however_the_bots_are_measured(monkeypatch):
    monkeypatch.setattr(puzzles, "starter_puzzles", lambda _: [])
    monkeypatch.setattr(ratings, "bot_ratings", lambda _: UNMEASURED)


@both_sizes
def test_menu(looks_right, store, size):
    begin(store, "caboodle")

    async def script(player):
        await player.sees("► Continue", "Kit & Caboodle · Round 1 of 14")

    assert looks_right(None, size, script)


@both_sizes
def test_new_game(looks_right, size):
    async def script(player):
        await player.press("right n down down left left", "Seat 6")
        await player.press("down down left left left n", "Who is in seat 2?")
        await player.press("A l enter", "Keep records for Al?")
        await player.press("down enter", "◄ Al")

    assert looks_right(None, size, script)


@both_sizes
def test_saved_games(looks_right, store, size):
    for game_id in GAMES:
        table_at(store, game_id, FULLEST[game_id])
        table_at(store, game_id, share=0.3)

    async def script(player):
        await player.choose("Saved games", "Saved games", "Game 6", "Draw pile", "just now")

    assert looks_right(None, size, script)


@both_sizes
def test_records(looks_right, store, size):
    for seed in range(12):
        table = table_at(store, "caboose", ("you,easy", "you,normal")[seed % 2], seed=str(seed))
        keep_a_made_up_review(table, accuracy=55 + 2 * seed + 9 * (seed % 3))

    async def script(player):
        await player.choose("Records", "Games finished      12", "Best streak", "Rating: 1", "Accuracy: 75")
        await player.sees("Your commonest mistake is playing it safe.")

    assert looks_right(None, size, script)


@both_sizes
def test_rules(looks_right, size):
    async def script(player):
        await player.choose("Rules", "Push your luck")
        await player.press("enter", "runaway caboose", "(ours)")

    assert looks_right(None, size, script)


@both_sizes
def test_settings(looks_right, session, size):
    async def script(player):
        await player.press("o down right", "tabletui-light")
        assert player.app.theme == SettingsFile(session.client.settings.path).values.theme == "tabletui-light"

    assert looks_right(None, size, script)


@both_sizes
def test_help(looks_right, store, size):
    async def script(player):
        await player.press("question_mark", "Keys", "Zoom", "Resign", "A turn", "Clean-up.")

    assert looks_right(table_at(store, "rails", share=0), size, script)


@both_sizes
def test_inspector(looks_right, store, size):
    async def script(player):
        await player.press("x down", "Inspect", "Cubes when placed")

    assert looks_right(table_at(store, "rails", share=0.3), size, script)


@both_sizes
def test_history(looks_right, store, size):
    async def script(player):
        await player.press("w pageup", "▼")

    assert looks_right(table_at(store, "rails", share=0.9), size, script)


@both_sizes
@pytest.mark.parametrize("game_id", GAMES)
def test_result(looks_right, store, monkeypatch, game_id, size):
    # The review that goes on behind this screen shows nothing on it, and a snapshot would wait for it.
    monkeypatch.setattr(Reviews, "learn_from", AsyncMock())

    async def script(player):
        await player.sees("won!", "Total", "counts in records", "The turning point", "Rating: 1")
        assert ("Were the dice fair?" in player.text) == (game_id != "rails")

    assert looks_right(table_at(store, game_id, FULLEST[game_id]), size, script)


@both_sizes
def test_review(looks_right, store, size):
    async def script(player):
        await player.press("v", "Costliest", "2 mistakes", "Luck took your chance to win from")
        await player.press("i down", "chance to win down 12%", "Played: Lay a", "★ ", "50%")

    assert looks_right(keep_a_made_up_review(table_at(store, "caboose")), size, script)


@both_sizes
def test_replay_of_a_mistake(looks_right, store, size):
    async def script(player):
        await player.press("v i down enter", "chance to win down 12%", "Played:", "★", "As You")

    assert looks_right(keep_a_made_up_review(table_at(store, "caboose")), size, script)


@both_sizes
def test_puzzle(looks_right, store, size):
    keep_a_made_up_review(table_at(store, "caboose"))

    async def script(player):
        await player.sees("Find the best move.", "one of your games")
        await player.press("i", "The best move", "★ ", "It comes back tomorrow.", "1 due")

    assert looks_right(Puzzles("caboose"), size, script)


@both_sizes
@pytest.mark.parametrize("game_id", GAMES)
def test_tutorial(looks_right, game_id, size):
    async def script(player):
        await player.press("enter", "Coach · 2 of")
        assert len(player.screen.query(".pointed")) == 1

    assert looks_right(tutorial_game(game_id), size, script)


@pytest.mark.parametrize("game_id", ["caboose", "rails"])
def test_hints_that_are_estimates(looks_right, store, game_id):
    async def script(player):
        await player.press("i y", "Hints, best first", "★", "Estimate:")

    assert looks_right(table_at(store, game_id, FULLEST[game_id], share=0.4), SMALL, script)


@pytest.mark.parametrize(
    ("game_id", "setting", "value"),
    [
        ("rails", "theme", "tabletui-light"),
        ("caboodle", "theme", "tabletui-contrast"),
        ("caboose", "glyphs", "ascii"),
    ],
)
def test_other_looks(looks_right, session, game_id, setting, value):
    session.client.settings.change(setting, value)

    async def script(player):
        await player.sees("Saved")
        assert player.text.isascii() == (value == "ascii")

    assert looks_right(
        table_at(session.client.store, game_id, share=0.25, where=lambda view: view.turns_played),
        SMALL,
        script,
    )


def test_a_question(looks_right):
    async def script(player):
        await player.press("ctrl+g", "Resign?", "► Play on")

    assert looks_right(new_game("caboodle", "you"), SMALL, script)
