import json
import re
import subprocess

import pytest

from support.terminal import TABLETUI, Terminal, environment, run
from tabletui.core.registry import default_components


def balance(home, *arguments):
    done = run(home, "balance", *arguments)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.fixture
def shorter(tmp_path):
    (file := tmp_path / "short.toml").write_text(
        default_components("caboose").replace("two = 13", "two = 25")
    )
    return file


def test_the_json_has_its_keys_whatever_the_number_of_processes(tmp_path):
    command = "caboose", "--players", 3, "--games", 12, "--seed", 1, "--json"
    alone, shared = (json.loads(balance(tmp_path, *command, "--jobs", jobs)) for jobs in (1, 2))
    assert alone == shared
    assert (alone["games"], len(alone["seat_wins"]), sum(alone["seat_wins"])) == (12, 3, pytest.approx(1))
    assert alone["turns"] > alone["measures"]["median_rounds"] > 0
    assert [part["name"] for part in alone["parts"]] == ["1", "2", "3", "4", "pass"]
    for part in alone["parts"]:
        low, high = part["win_interval"]
        assert 0 <= low <= part["win_share"] <= high <= 1
        assert part["taken"] <= part["offered"]


def test_the_report_fits_80_columns_and_has_an_ascii_form(tmp_path):
    command = "rails", "--games", 1, "--seed", 1, "--without", "building"
    drawn, plain = balance(tmp_path, *command), balance(tmp_path, *command, "--ascii")
    assert max(map(len, drawn.splitlines())) < 80
    assert (drawn.isascii(), plain.isascii()) == (False, True)
    for words in ("First to play", "halfway", "Ended by", "Land Agent", "correlation", "Without building"):
        assert words in drawn


def test_against_shows_what_differs(tmp_path, shorter):
    command = "caboose", "--games", 12, "--seed", 1, "--jobs", 1, "--against", shorter
    report, _, comparison = balance(tmp_path, *command).partition("On the same seeds")
    found = json.loads(balance(tmp_path, *command, "--json"))
    (turns,) = [each for each in found["differences"] if each["name"] == "turns"]
    assert (turns["value"], turns["against"]) == (found["turns"], found["against"]["turns"])
    assert turns["beyond_chance"]
    default, mine = turns["value"], turns["against"]
    assert report.startswith("Loose Caboose, with short.toml")
    assert re.search(rf"Turns +{mine:.1f} ", report)
    assert re.search(r"short.toml +default +gap", comparison)
    assert f"Turns {mine:.2f} {default:.2f} {mine - default:+.2f}" in " ".join(comparison.split())


def test_two_files_of_one_name_are_told_apart_within_80_columns(tmp_path, shorter):
    (old := tmp_path / "old" / shorter.name).parent.mkdir()
    old.write_text(default_components("caboose"))
    command = "caboose", "--games", 12, "--seed", 1, "--jobs", 1, "--components", shorter, "--against", old
    lines = balance(tmp_path, *command).splitlines()
    ours, theirs = lines[lines.index(next(line for line in lines if "same seeds" in line)) + 1 :][:2]
    assert ours.endswith("/short.toml") and "old/short.toml" not in ours and "old/short.toml" in theirs
    assert max(map(len, lines)) < 80


def test_alone_a_ban_costs_points(tmp_path):
    command = "caboodle", "--players", 1, "--variant", "kits", "--games", 4, "--seed", 1, "--jobs", 1
    found = json.loads(balance(tmp_path, *command, "--without", "kit_three_and_three", "--json"))
    assert found["seat_wins"] == [1]
    assert found["measures"]["barred_score_gap"] < 0


@pytest.mark.parametrize(
    ("arguments", "valid"),
    [
        ("rails --without teleport", "building, buying, Land Agent"),
        ("caboodle --variant kits --without birds", "wings, shells, oranges or kit_three_and_three"),
        ("rails --players 5", "2 to 4 players"),
        ("rails --bot wizard", "random, easy, normal, expert or master"),
        ("rails --against {shorter}", 'short.toml: game: should be "rails"'),
    ],
)
def test_bad_input_exits_2_and_says_what_is_valid(tmp_path, shorter, arguments, valid):
    done = run(tmp_path, "balance", *arguments.format(shorter=shorter).split())
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert valid in done.stderr


def test_a_terminal_shows_a_progress_bar(tmp_path):
    with Terminal(tmp_path, "balance", "caboose", "--games", 4, size=(80, 60)) as terminal:
        terminal.wait_for(r"(?s)Playing.*100%.*First to play")


def test_a_plain_locale_gets_plain_letters(tmp_path):
    environ = {name: value for name, value in environment(tmp_path).items() if not name.startswith("LC_")}
    command = [TABLETUI, "balance", "caboose", "--games", "2"]
    done = subprocess.run(command, env=environ | {"LANG": "C"}, capture_output=True, check=True)
    assert done.stdout.isascii()
