"""The installed command on real pseudo-terminals: odd ones, bad input, dropped links and full disks."""

import ctypes
import json
import os
import random
import re
import resource
import signal
import sys
import time

import pytest

from support.games import table_at
from support.startup import with_constant
from support.terminal import DOWN, ENTER, ESCAPE, RIGHT, Terminal, linux_only, run
from tabletui.core.registry import GAMES
from tabletui.saves.store import Store

SOLO = "play", "caboodle", "--seats", "you", "--seed", 1
RESTORED = b"\x1b[?1049l", b"\x1b[?25h", b"\x1b[?1000l"


@pytest.fixture
def home(tmp_path):
    (tmp_path / "settings.toml").write_text('pace = "instant"\nmotion = "off"\n')
    return tmp_path


@pytest.fixture
def rolled(home):
    with Terminal(home, *SOLO) as terminal:
        terminal.wait_for("Roll the dice")
        terminal.press("r", "Roll 1 of 3")
        yield terminal


def steps(home):
    return [game["steps"] for game in json.loads(run(home, "saves", "--json").stdout)]


def obey_permissions():
    """Root may write anywhere, unless it gives that up."""
    if os.geteuid() == 0:
        ctypes.CDLL(None).prctl(24, 1, 0, 0, 0)  # PR_CAPBSET_DROP, CAP_DAC_OVERRIDE


@pytest.mark.parametrize("drop", ["SIGHUP", "end of input", "kill -9"])
def test_after_a_dropped_link_the_process_ends_and_resume_shows_the_half_played_turn(home, drop):
    deaf = (lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN)) if drop == "end of input" else None
    with Terminal(home, *SOLO, before=deaf) as terminal:
        terminal.wait_for("Roll the dice")
        terminal.press("r", "Roll 1 of 3")
        terminal.press("12r", "Roll 2 of 3")
        shown = terminal.redrawn()
        terminal.process.kill() if drop == "kill -9" else terminal.hang_up()
        assert terminal.exit_status() is not None
    with Terminal(home, "resume") as terminal:
        terminal.wait_for_screen(shown)


@pytest.mark.parametrize("seed", range(3))
def test_a_kill_at_a_random_moment_loses_no_move_that_was_shown(home, seed):
    with Terminal(
        home, "play", "caboodle", "--seats", "random,random,random,random", "--seed", seed
    ) as terminal:
        terminal.wait_for(r"Round \d")
        time.sleep(random.Random(seed).random() * 0.6)
        terminal.process.kill()
        terminal.exit_status()
    found = re.search(r"Round (\d+)", terminal.text)
    shown = int(found[1]) if found else 14  # the result has begun to cover the board
    store = Store(home / "games.sqlite")
    *_, timeline = store.load(1, 1)
    assert timeline.state.position.round >= shown


@pytest.mark.parametrize("way_out", ["q", "\x03", "\x11", signal.SIGTERM])
def test_every_way_out_restores_the_terminal_and_keeps_the_game(home, rolled, way_out):
    rolled.send(way_out) if isinstance(way_out, str) else rolled.process.send_signal(way_out)
    assert rolled.exit_status() == 0
    assert all(code in rolled.raw for code in RESTORED)
    assert steps(home) == [1]


def test_bad_bytes_split_sequences_and_old_mouse_reports_do_no_harm(home):
    patient = with_constant(home, "tabletui.tui.terminal.decoder.TAIL_WAIT", 3600)
    with Terminal(home, *SOLO, **patient) as terminal:
        terminal.wait_for("Roll the dice")
        terminal.press("r", "Roll 1 of 3")
        terminal.press(b"\xff\xfe1", "1 kept")
        terminal.press(b"\x1b[M \xf0q\x1b[M#\xf0q2", "2 kept")
        for head, tail in ((b"\x1b[", b"C"), (b"\x1b", b"OR"), (b"\x1b[1;5", b"R")):
            terminal.send(head)
            time.sleep(0.4)
            terminal.send(tail)
        terminal.press("3", "3 kept")
        assert "►1 kept" in terminal.redrawn()
        assert "Resign?" not in terminal.text
    assert steps(home) == [1]


def test_an_unexpected_exception_restores_the_terminal_and_names_the_log(home):
    faulty = (
        "from tabletui.tui.games.caboodle.board import CaboodleBoard as B; B.action_down = lambda _: 1 / 0;"
        "from tabletui.cli.main import main; main()"
    )
    with Terminal(home, "-c", faulty, *SOLO, command=(sys.executable,)) as terminal:
        terminal.wait_for("Roll the dice")
        terminal.press("r", "Roll 1 of 3")
        terminal.send(DOWN)
        assert terminal.exit_status() == 1
    assert all(code in terminal.raw for code in RESTORED)
    last_words = terminal.raw.rpartition(b"\x1b")[2].decode().splitlines()
    assert (len(last_words), last_words[1].split()[-1]) == (2, str(home / "crash.log"))
    assert "ZeroDivisionError" in (home / "crash.log").read_text()
    assert steps(home) == [1]


@pytest.mark.parametrize(
    ("game", "environ"),
    [("caboose", {"LANG": "C"}), ("caboodle", {"LANG": "en_US.ISO-8859-1"}), ("rails", {"TERM": "linux"})],
)
def test_plain_terminals_get_pure_ascii_on_every_screen(home, game, environ):
    store = Store(home / "games.sqlite")
    table_at(store, game, "you,human:Zoë")
    table_at(store, game, share=0.6)
    tour = {
        ENTER: "Leave", "?": "Keys", "qb": "Rules", "qx": "Inspect", "q\x10": "Search", ESCAPE: "Leave",
        "qo": "Glyphs", "qn": "Seat 2", "q\x10Saved\r": "Game 2", "j\r": "Total", "p": "Step 0",
        "qv": "Costliest", "qqq\x10Rec\r": "Next:",
    }  # fmt: skip
    with Terminal(home, **environ) as terminal:
        terminal.wait_for("Continue")
        for keys, phrase in tour.items():
            terminal.send(keys)
            terminal.wait_for(phrase, 90)  # a review takes seconds
            terminal.redrawn()
    assert terminal.raw.isascii()


def test_a_flag_gets_pure_ascii_on_any_terminal(home):
    table_at(Store(home / "games.sqlite"), "rails", share=0.6)
    with Terminal(home, "--ascii") as terminal:
        terminal.wait_for("Continue")
        terminal.press(ENTER, "Leave")
        assert "Cities left" in terminal.redrawn()
    assert terminal.raw.isascii()


@pytest.mark.parametrize("environ", [{"TERM": "unheard-of"}, {"TERM": "xterm"}, {"NO_COLOR": "1"}])
def test_with_few_colours_or_none_the_cursor_and_kept_dice_show_by_shape(home, environ):
    with Terminal(home, *SOLO, **environ) as terminal:
        terminal.wait_for("Roll the dice")
        terminal.press("r", "►[A-Z]")
        terminal.press("1" + RIGHT + RIGHT, "┏1 kept.*►2")
    assert b"38;2;" not in terminal.raw


@pytest.mark.parametrize("game", GAMES)
def test_boards_paint_their_own_background_and_use_no_emoji_or_block_borders(home, game):
    table_at(Store(home / "games.sqlite"), game, share=0.5)
    with Terminal(home, "resume", COLORTERM="truecolor") as terminal:
        terminal.wait_for("Leave")
        assert not set(terminal.redrawn()) & {*"▔▁▊▎█▶◀", *map(chr, range(0x1F000, 0x1FB00))}
        assert "default" not in {cell.bg for row in terminal.grid.buffer.values() for cell in row.values()}


def test_a_tiny_window_asks_for_room_and_then_the_game_is_back(rolled):
    rolled.press("1", "1 kept")
    before = rolled.redrawn()
    rolled.resize(20, 5)
    rolled.wait_for("More room")
    rolled.press(ENTER, "More room")
    assert "More room" in rolled.redrawn()
    rolled.resize(80, 24)
    rolled.wait_for_screen(before)


def test_with_no_terminal_one_line_says_to_use_ssh_t(home):
    for arguments in ((), SOLO):
        done = run(home, *arguments)
        assert (done.returncode, done.stderr.count("\n"), "ssh -t" in done.stderr) == (2, 1, True)
    assert steps(home) == []


def test_a_burst_of_enters_never_plays_a_turn_that_was_not_looked_at(home, rolled):
    rolled.press(ENTER * 40, "Round 2")
    assert "Roll the dice" in rolled.redrawn()
    assert steps(home) == [2]
    rolled.press(ENTER, "Roll 1 of 3")


def test_names_are_shown_as_typed_in_straight_columns(home):
    with Terminal(
        home, "play", "caboose", "--seats", "human:[red]Al[/],human:Zoë,human:李雷", "--seed", 1
    ) as terminal:
        terminal.wait_for(r"(?s)\[red\]Al\[/\].*Zoë.*李雷")
        assert terminal.redrawn().count("0 pts│") == 3
        assert {terminal.grid.buffer[y][79].data for y in range(2, 8)} == {"│"}


@linux_only
def test_on_a_full_disk_the_move_is_not_made_and_the_same_key_tries_again(home, rolled):
    unlimited = resource.prlimit(rolled.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(rolled.process.pid, resource.RLIMIT_FSIZE, (0, unlimited[1]))
    rolled.press("r", "(?s)disk is full.*Free some space")
    assert (steps(home), "Roll 1 of 3" in rolled.text) == ([1], True)
    resource.prlimit(rolled.process.pid, resource.RLIMIT_FSIZE, unlimited)
    rolled.press("r", "Roll 2 of 3")


@pytest.mark.parametrize("has_store", [False, True])
def test_in_a_read_only_directory_one_may_play_in_memory(home, has_store):
    if has_store:
        Store(home / "games.sqlite")
    home.chmod(0o500)
    with Terminal(home, *SOLO, before=obey_permissions) as terminal:
        terminal.wait_for(r"(?s)read-only.*writable")
        terminal.press("y", "Round 1 of 14 · Not saved")
        terminal.press("r", "Roll 1 of 3")
    home.chmod(0o700)


def test_two_terminals_play_different_games_at_once(home, rolled):
    with Terminal(home, *SOLO) as other:
        other.wait_for("Roll the dice")
        other.settle()
        for terminal in (rolled, other):
            terminal.send("r")
        rolled.wait_for("Roll 2 of 3")
        other.wait_for("Roll 1 of 3")
    assert sorted(steps(home)) == [1, 2]


def test_of_two_terminals_at_one_game_neither_overwrites_the_other(home, rolled):
    with Terminal(home, "resume") as other:
        other.wait_for("Roll 1 of 3")
        other.settle()
        rolled.send("1r")
        other.send("2r")
        for terminal in (rolled, other):
            terminal.wait_for("Roll [23] of 3")
            terminal.redrawn()
        moves = run(home, "export", 1).stdout.split("\n\n")[1].splitlines()
        assert len(moves) == len(set(moves)) == steps(home)[0]
        for terminal in (rolled, other):
            terminal.wait_for(f"Roll {len(moves)} of 3")
