"""Games that are found by their entry points, by the real command."""

import json
import re
import subprocess

import pytest

from support.outside_bots import write_bot
from support.plugins import Pig, installed_in
from support.terminal import TABLETUI, environment
from tabletui import Game, replace
from tabletui.core import plugins
from tabletui.core.entry_points import EntryPoint

ENTERS = "\n" * 60


def command(home, environ, line, typed=""):
    (home / "settings.toml").write_text('pace = "instant"')
    environ = environment(home, **environ)
    return subprocess.run([TABLETUI, *line.split()], env=environ, input=typed, capture_output=True, text=True)


def test_a_plugin_is_played_in_lines_reviewed_exported_and_imported_beside_another(tmp_path):
    found = installed_in(tmp_path, oh_hell="oh_hell:OhHell", pig="pig:Pig")
    played = command(tmp_path, found, "play oh-hell --plain --variant short --seed 2", ENTERS)
    assert "How many tricks will you take?" in played.stdout and "What next?" in played.stdout
    assert re.search(r"^You, \d+\.$", played.stdout, re.MULTILINE)
    # Neither has components, and the second's must not take the place of the first's.
    played = command(tmp_path, found, "play pig --plain --seed 1", "\n2\nscores\n")
    assert "You rolled" in played.stdout and re.search(r"You: [2-6]\.\n", played.stdout)
    assert len(json.loads(command(tmp_path, found, "review 1 --json").stdout)["seats"]) == 2
    assert (
        "Imported as game 3"
        in command(tmp_path, found, "import -", command(tmp_path, found, "export 1").stdout).stdout
    )


def test_a_plugins_first_variant_is_the_default_whatever_its_name(tmp_path):
    found = installed_in(tmp_path, classic="support.plugins:Classic")
    assert command(tmp_path, found, "sim classic --seats random,random --games 1").stdout[:6] == "1 game"
    assert "is for 2 players, not 1" in command(tmp_path, found, "play classic --seats you").stderr


def test_a_save_of_a_game_that_is_not_installed_says_so_and_is_kept(tmp_path):
    found = installed_in(tmp_path, pig="pig:Pig")
    command(tmp_path, found, "play pig --plain --seed 1", "\n")
    without = command(tmp_path, {}, "resume 1 --plain")
    assert without.returncode == 1
    assert "Game 1 is of 'pig', which is not installed.\nIt is kept." in without.stderr
    assert "pig" in command(tmp_path, {}, "saves").stdout
    assert "Pig, with you" in command(tmp_path, found, "resume 1 --plain").stdout


def test_a_result_is_rated_once_its_game_is_installed_again(tmp_path):
    found = installed_in(tmp_path, noughts="support.plugins:Noughts")
    command(tmp_path, found, "play noughts --plain", "\n" * 5)
    assert command(tmp_path, {}, "stats").returncode == 0
    assert json.loads(command(tmp_path, found, "stats --json").stdout)["games"][-1]["rating"]


def test_a_plugin_that_cannot_be_loaded_is_named_once_and_the_rest_works(tmp_path):
    found = installed_in(tmp_path, pig="pig:Pig", bad="bad:Game")
    (tmp_path / "site" / "bad.py").write_text("\nraise SystemExit('no dice')")
    done = command(tmp_path, found, "sim pig --seats random,random --games 4 --jobs 2")
    assert (done.returncode, done.stdout[:7]) == (0, "4 games")
    named = "the game 'bad' of the package some_games cannot be loaded. SystemExit: no dice (bad.py, line 2)"
    assert done.stderr == f"tabletui: {named}\n"
    checked = command(tmp_path, found, "check bad")
    assert checked.returncode == 1 and "Traceback" in checked.stdout


def test_check_and_sim_name_a_fault(tmp_path):
    found = installed_in(tmp_path, faulty="support.plugins:Faulty")
    checked = command(tmp_path, found, "check faulty")
    assert checked.returncode == 1
    for words in ("Broken rule: a listed move is accepted", "ZeroDivisionError", "Seed:  ", "Moves: roll"):
        assert words in checked.stdout
    played = command(tmp_path, found, "sim faulty --seats random,random --games 4 --jobs 2 --seed 1")
    assert played.returncode == 1
    assert played.stderr.startswith(
        "tabletui: Faulty Pig has a fault. ZeroDivisionError: division by zero (plugins.py"
    )


def test_check_finds_play_that_depends_on_the_order_of_a_set(tmp_path):
    found = installed_in(tmp_path, unsorted="support.plugins:Unsorted")
    checked = command(tmp_path, {**found, "PYTHONHASHSEED": "1"}, "check unsorted --games 1")
    assert checked.returncode == 1
    for words in ("Broken rule: a replay gives the same game", "in another process", "sort a set"):
        assert words in checked.stdout


def test_sim_and_balance_say_when_games_were_repeats(tmp_path):
    found = installed_in(tmp_path, noughts="support.plugins:Noughts")
    bot = write_bot(tmp_path / "bots")
    played = command(tmp_path, found, f"sim noughts --seats {bot},{bot} --games 20 --jobs 1").stdout
    assert "the intervals rest on 2 different games" in played and "9.5% to 90.5%" in played
    report = command(tmp_path, found, f"balance noughts --bot {bot} --games 20 --jobs 1").stdout
    assert "the intervals rest on 1 different game" in report and "20.7 to 100.0" in report


class Unfinished(Game):
    about = Pig.about


class Crowded(Pig):
    about = replace(Pig.about, players=range(2, 9))


@pytest.mark.parametrize(
    ("name", "found", "words"),
    [
        ("pig", Unfinished, "it has yet to write describe, moves, play, standing, start, view"),
        ("pig", Crowded, "its players must be a range of 1 to 6"),
        ("pig", print, "must name a subclass of tabletui.Game"),
        ("hog", Pig, "its id must be the entry point's name"),
        ("caboose", Pig, "another game has that id"),
    ],
)
def test_a_game_that_would_break_a_menu_is_not_loaded(monkeypatch, name, found, words):
    monkeypatch.setenv(plugins.SWITCH, "on")
    monkeypatch.setattr(plugins, "resolve_name", {"theirs": found, "ours": object}.get)
    theirs = EntryPoint(name, "theirs", "aardvark")
    games, failures = plugins.load([theirs, EntryPoint("caboose", "ours", "tabletui")])
    assert games == {"caboose": object}
    assert words in str(failures[theirs])


def test_a_game_with_no_luck_is_checked_many_times_and_its_review_blames_none(tmp_path):
    found = installed_in(tmp_path, noughts="support.plugins:Noughts")
    assert "in 50 random games" in command(tmp_path, found, "check noughts").stdout
    command(tmp_path, found, "play noughts --seats random,easy --plain --seed 1")
    review = command(tmp_path, found, "review 1").stdout
    assert "surprises" in review and "luck" not in review
