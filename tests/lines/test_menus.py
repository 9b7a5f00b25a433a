"""All that plain lines offer at home, besides a game."""

import json
import re

import pytest

from support.lines import enter, typed, unspoken
from support.startup import with_fixed_luck
from support.terminal import run
from tabletui.core.registry import GAMES
from tabletui.lines.speech import duration, speakable


def saves(home, *flags):
    return json.loads(run(home, "saves", "--json", *flags).stdout)


def test_a_new_game_is_set_up_and_remembered(tmp_path):
    said = typed(tmp_path, "new/loose/players/9/3/seat 3/easy/start/just/leave")
    assert "Loose Caboose is for 2, 3" in said
    assert "Loose Caboose, with you, Normal bot and Easy bot." in said
    assert "1 or Enter: Continue Loose Caboose" in said
    assert unspoken(said) == []


def test_a_finished_game_has_a_review_and_is_in_the_records_and_can_be_deleted(tmp_path):
    command, lines = ("play", "caboose", "--seats", "you,easy"), "pass/" * 4 + enter(200)
    assert "What next?" in typed(tmp_path, lines, *command, environ=with_fixed_luck(tmp_path))
    said = typed(tmp_path, "more/saved/1/1/review/try/hint//leave/leave/more/records/more/saved/1/delete/")
    accuracy = round(json.loads(run(tmp_path, "stats", "--json").stdout)["games"][0]["accuracy"])
    assert re.search(
        rf"Loose Caboose: 1 played, \d won\. Rating \d+, provisional\. Accuracy {accuracy}\.", said
    )
    assert re.search(rf"ccuracy\D+{accuracy}", said.partition("Reviewing.")[2].partition("Menu.")[0])
    assert (
        said.index("Find the best move. You played: ")
        < said.index("The best move: ")
        < said.index("Better: ")
    )
    assert unspoken(said) == []
    assert len(saves(tmp_path)) == 1
    assert "Deleted." in typed(tmp_path, "more/saved/1/delete/yes")
    assert saves(tmp_path) == []


@pytest.mark.parametrize("game", GAMES)
def test_a_puzzle_that_is_given_up_is_answered_and_comes_back(tmp_path, game):
    one_day = with_fixed_luck(tmp_path)
    said = typed(tmp_path, "hint/leave", "puzzles", game, environ=one_day)
    assert "tomorrow" in said
    assert unspoken(said) == []
    again = typed(tmp_path, "leave", "puzzles", game, environ=one_day)
    assert again.splitlines()[:3] != said.splitlines()[:3]


def test_the_daily_game_ends_with_a_line_to_share(tmp_path):
    said = typed(tmp_path, f"kit/{enter(70)}", "daily", environ=with_fixed_luck(tmp_path))
    score = re.search(r"\nYou, (\d+): ", said)[1]
    assert re.search(rf"To share: tabletui .*: {score} ", said)
    assert unspoken(said) == []


@pytest.mark.parametrize("game", GAMES)
def test_the_rules_read_as_prose(tmp_path, game):
    said = typed(tmp_path, f"more/rules/{list(GAMES).index(game) + 1}/all")
    assert len(said.split()) > 400
    assert unspoken(said) == []


def test_settings_and_profiles(tmp_path):
    said = typed(tmp_path, "more/settings/name/Ann/odds/done/more/profiles/add/Bo/2/just")
    assert "Playing as Bo." in said
    assert "% safe" not in said
    assert 'odds = "off"' in (tmp_path / "settings.toml").read_text()
    assert [len(saves(tmp_path, "--player", name)) for name in ("Ann", "Bo")] == [0, 1]


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("Kit & Caboodle · Round 2", "Kit and Caboodle, Round 2"),
        ("ape ×2, bat ×3", "ape twice, bat 3 times"),
        ("Rating: 1400 (−100)", "Rating: 1400 (minus 100)"),
        ("2–4 players, +3 each", "2 to 4 players, plus 3 each"),
        ("Pay $1, or $12.", "Pay 1 dollar, or 12 dollars."),
        ("You rolled &, kit and &.", 'You rolled the "and", kit and the "and".'),
        ("red-green", "red-green"),
    ],
)
def test_symbols_become_words(written, spoken):
    assert speakable(written) == spoken


def test_a_length_of_time_has_two_units_at_most():
    assert [*map(duration, (0.2, 90, 3600, 90_061))] == [
        "1 second",
        "1 minute 30 seconds",
        "1 hour",
        "1 day 1 hour",
    ]
