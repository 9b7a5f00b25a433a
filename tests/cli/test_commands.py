import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from support.games import table_at
from support.terminal import Terminal, environment, run
from tabletui.core.games.caboodle.sheet import CATEGORIES
from tabletui.core.registry import GAMES, default_components
from tabletui.core.rule_book import rules_text

DICE = "bird", "bird", "bird", "egg", "turtle", "LADYBUG"


def as_json(home, *arguments):
    done = run(home, *arguments, "--json")
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)


@pytest.mark.parametrize(
    ("command", "valid"),
    [
        ("play chess", "'caboose', 'caboodle', 'rails'"),
        ("play caboose --seats you,wizard", "you, human, human:NAME, random, easy, normal, expert or master"),
        ("play caboose --seats you", "2 to 4 players"),
        ("play caboose --seats you,you", "human:NAME"),
        ("play caboose --seats you,human:\x1b[2J", "control characters"),
        ("play caboodle --variant blitz", "full, kits or caboodles"),
        ("play rails --components nowhere.toml", "No such file"),
        ("resume", "no unfinished game"),
        ("resume 99999999999999999999999", "none yet"),
        ("export x", "none yet"),
        ("score caboodle bird", "give 6 faces"),
        ("score caboodle a b c d e f", "bird, bat"),
        ("solve rails", "'caboodle'"),
        ("sim caboose --seats you,normal --games 1", "random, easy, normal, expert or master"),
        ("sim caboose --seats easy,normal --games 0", "--games"),
        ("sim caboose --seats easy,normal --games 1 --trace no/where", "cannot write the trace"),
        ("fly", "No such command"),
    ],
)
def test_bad_input_exits_2_and_says_what_is_valid(tmp_path, command, valid):
    done = run(tmp_path, *command.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert valid in done.stderr
    assert done.stderr.count("\n") <= 2
    assert "\x1b" not in done.stderr


def test_version(tmp_path):
    assert run(tmp_path, "--version").stdout == "tabletui 0.3.0\n"


@pytest.mark.parametrize("command", ["--help", "saves", f"score caboodle {' '.join(DICE)}"])
def test_quick_commands_never_import_textual_or_numpy(tmp_path, command):
    line = [sys.executable, "-X", "importtime", "-m", "tabletui", *command.split()]
    done = subprocess.run(
        line, env=environment(tmp_path), capture_output=True, text=True, check=True, cwd=tmp_path
    )
    imported = {row.split("|")[-1].strip() for row in done.stderr.splitlines()}
    assert "click" in imported
    assert not imported & {"textual", "numpy", "asyncssh"}


@pytest.mark.parametrize("game", GAMES)
def test_rules_and_components(tmp_path, game):
    assert run(tmp_path, "rules", game).stdout == rules_text(game)
    assert run(tmp_path, "components", game).stdout == default_components(game)


def test_score(tmp_path):
    scores = as_json(tmp_path, "score", "caboodle", *DICE)
    assert (tuple(scores), scores["wings"], scores["kit_three_and_three"]) == (CATEGORIES, 8, 20)
    mine = tmp_path / "mine.toml"
    mine.write_text(default_components("caboodle").replace("kit_each = 2", "kit_each = 5"), "utf-8-sig")
    assert as_json(tmp_path, "score", "caboodle", *DICE, "--components", mine)["wings"] == 20


def test_solve(tmp_path):
    assert as_json(tmp_path, "solve", "caboodle", "--variant", "kits") == {
        "expected_score": pytest.approx(43.0811, abs=5e-5)
    }


def test_sim_gives_the_same_games_on_any_number_of_cores_and_can_trace_them(tmp_path):
    command = "sim", "caboose", "--seats", "random,normal", "--games", 12, "--seed", 5
    one = as_json(tmp_path, *command, "--jobs", 1)
    two = as_json(tmp_path, *command, "--jobs", 2, "--trace", tmp_path / "trace")
    assert one | {"seconds": 0} == two | {"seconds": 0}
    assert [list(seat) for seat in one["seats"]] == [["bot", "win_share", "win_interval", "mean_score"]] * 2
    assert [seat["bot"] for seat in one["seats"]] == ["random", "normal"]
    assert sum(seat["win_share"] for seat in one["seats"]) == pytest.approx(1)
    lines = [json.loads(line) for line in (tmp_path / "trace").read_text().splitlines()]
    assert (len(lines), lines[0]["step"]) == (one["moves"] + 12, 0)
    assert list(lines[1]) == ["game", "step", "seat", "move", "events", "state"]


def test_a_trace_never_overwrites_the_components_that_it_plays(tmp_path):
    (mine := tmp_path / "mine.toml").write_text(text := default_components("caboose"))
    command = "sim", "caboose", "--seats", "easy,easy", "--games", 1
    done = run(tmp_path, *command, "--components", mine, "--trace", mine)
    assert (done.returncode, "would overwrite" in done.stderr, mine.read_text()) == (2, True, text)


def test_sim_reads_a_components_file_whose_name_begins_with_a_tilde(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "~old.toml").write_text(default_components("caboose"))
    command = "sim", "caboose", "--seats", "easy,easy", "--games", 1, "--components", "~old.toml"
    assert as_json(tmp_path, *command)["games"] == 1


def test_on_a_terminal_sim_solves_custom_components_first_with_a_progress_bar(tmp_path):
    (mine := tmp_path / "mine.toml").write_text(default_components("caboodle").replace("= 20", "= 21"))
    command = "sim", "caboodle", "--seats", "expert", "--games", 4, "--variant", "kits", "--components", mine
    with Terminal(tmp_path, *command) as terminal:
        terminal.wait_for(r"(?s)Solving.*100%.*Playing.*100%.*expert")


def test_saves_export_and_import(tmp_path, store):
    table = table_at(store, "rails", "you,human:Al,easy", share=0.5)
    (listed,) = as_json(tmp_path, "saves")
    expected = {"id": 1, "game": "rails", "seats": ["you", "human:Al", "easy"], "steps": table.saved.cursor}
    assert listed == expected | {"finished": False, "assisted": False, "updated": listed["updated"]}
    exported = run(tmp_path, "export", 1)
    assert "marked assisted" in exported.stderr
    refused = run(tmp_path, "import", "-", input=exported.stdout + "take money\n" * 2)
    assert (refused.returncode, "Nothing was stored" in refused.stderr) == (2, True)
    assert "Imported as game 2" in run(tmp_path, "import", "-", input=exported.stdout).stdout
    assert [(game["id"], game["assisted"]) for game in as_json(tmp_path, "saves")] == [(2, True), (1, True)]
    assert run(tmp_path, "export", 2).stdout == exported.stdout
    assert "the newest are 2, 1" in run(tmp_path, "resume", 7).stderr


@pytest.mark.parametrize(
    ("fault", "advice"), [("newer", "Upgrade tabletui"), ("junk", "move it aside"), ("cut", "move it aside")]
)
def test_a_store_that_cannot_be_used_is_explained_and_left_untouched(tmp_path, store, fault, advice):
    table_at(store, "caboose")
    path = store.database.path
    if fault == "newer":
        with closing(sqlite3.connect(path)) as sql:
            sql.execute("PRAGMA user_version = 99")
    else:
        path.write_bytes(b"junk" * 500 if fault == "junk" else path.read_bytes()[:5000])
    before = path.read_bytes()
    for command in ("saves", "resume"):
        done = run(tmp_path, command)
        assert (done.returncode, advice in done.stderr, done.stderr.count("\n")) == (1, True, 2)
    assert path.read_bytes() == before


def test_where_there_are_no_pseudo_terminals_serve_says_so(tmp_path):
    code = "import os; del os.openpty; from tabletui.cli.main import main; main()"
    line = [sys.executable, "-c", code, "serve"]
    done = subprocess.run(line, env=environment(tmp_path), capture_output=True, text=True, cwd=tmp_path)
    assert (done.returncode, "pseudo-terminals" in done.stderr) == (1, True)
