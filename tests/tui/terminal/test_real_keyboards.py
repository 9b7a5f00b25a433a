"""Locks, layouts and odd shells, with the installed command on a real pseudo-terminal."""

import sys

import pytest

from support.processes import stopped
from support.terminal import DOWN, ENTER, TABLETUI, Terminal, linux_only

GAME = "play", "caboodle", "--seats", "you", "--seed", 11
RESTORED = b"\x1b[?1049l", b"\x1b[?25h", b"\x1b[?1000l"
WITH_A_FAULT = """
from tabletui.cli.main import main
from tabletui.tui.terminal import decoder, driver

def in_the_input_thread():
    decoder.plain_key = lambda *_: 1 / 0

def in_the_output_thread():
    write = driver.TerminalDriver.write
    driver.TerminalDriver.write = lambda self, data: (
        self._writer_thread.write(1) if "Roll 1" in data else write(self, data)
    )

{}()
main()
"""


@pytest.fixture
def home(tmp_path):
    (tmp_path / "settings.toml").write_text('pace = "instant"\nmotion = "off"\n')
    return tmp_path


@pytest.fixture
def game(home):
    with Terminal(home, *GAME) as terminal:
        terminal.wait_for("Round 1 of")
        yield terminal


def test_caps_lock_alt_and_a_russian_layout(game):
    game.press("R", "Roll 1 of 3")
    game.press("\x1b\rк", "Roll 2 of 3")
    assert "Round 1 of" in game.text
    game.press("\x07", "Resign\\?")
    assert b"\x1b[>29u" in game.raw
    game.send("\x1b[1089;5u")
    assert game.exit_status() == 0


def test_a_name_takes_the_text_of_each_key_and_survives_alt_backspace(game, home):
    game.press("o\r\x15\x1b[97:65;2;65u\x1b[48;;48u\x1b[1082::114;;1082u\x1b\x7f\r", "Name +A0к")
    game.press("\r\x15👩\u200d🚀\r", "Name +👩")
    assert "👩\u200d🚀" in (home / "settings.toml").read_text("utf-8")


def test_two_quick_enters_roll_and_do_not_score_unseen_dice(game):
    game.press(ENTER * 2, "Roll 1 of 3")
    assert "Round 1 of" in game.redrawn()


def test_keys_in_one_packet_each_reach_the_screen_that_is_then_on_top(game):
    game.press("r", "Roll 1 of 3")
    game.press("1r", "Roll 2 of 3")
    game.press("uy2r", "(?s)Assisted.*Roll 2 of 3")
    game.press("\x10\x1b[6~\x1b[27u\x10redraw\rb", "Rules")


@pytest.mark.parametrize("fault", ["in_the_input_thread", "in_the_output_thread"])
def test_a_thread_that_dies_is_a_crash(home, fault):
    with Terminal(home, "-c", WITH_A_FAULT.format(fault), *GAME, command=(sys.executable,)) as terminal:
        terminal.wait_for("Round 1 of")
        terminal.press("r", "something went wrong")
        assert terminal.exit_status() == 1
    assert all(code in terminal.raw for code in RESTORED)
    assert "Error" in next(home.rglob("*.log")).read_text()


@linux_only
def test_ctrl_z_goes_to_the_shell_and_fg_redraws(home):
    with Terminal(home, "--norc", command=("bash",), PS1="ready> ") as shell:
        # Behind a launcher, as with `uv run`, which must stop too.
        shell.press(f"sh -c '{TABLETUI} {' '.join(map(str, GAME))}; true'\r", "Round 1 of")
        shell.press("\x1a", "Stopped")
        assert all(code in shell.raw for code in RESTORED)
        shell.grid.reset()
        shell.press("fg\r", "Round 1 of")
        shell.press("r", "Roll 1 of 3")
        shell.press("q", "ready> ")


def test_ctrl_z_does_no_harm_where_no_shell_could_resume_it(game):
    game.send("\x1a")
    game.redrawn()
    game.press("r", "Roll 1 of 3")


def test_it_draws_with_stderr_in_a_file_and_in_colour_with_an_empty_no_color(home):
    line = f"exec {TABLETUI} 2>{home}/errors.txt"
    with Terminal(home, "-c", line, command=("sh",), NO_COLOR="") as terminal:
        terminal.wait_for("Quit")
        colours = {cell.fg for row in terminal.grid.buffer.values() for cell in row.values()}
    assert any(colour[:2] != colour[4:] for colour in colours - {"default"})
    assert (home / "errors.txt").read_text() == ""


def rests_on_the_mark(terminal):
    terminal.settle()
    return "►" in terminal.text.split("\n")[terminal.grid.cursor.y]


def test_the_terminals_cursor_rests_on_the_selection(home):
    with Terminal(home) as terminal:
        for keys, row in (("", "Quit"), ("o", "► Name"), (DOWN, "► Theme"), ("q", "Quit")):
            terminal.press(keys, row)
            terminal.until(lambda: rests_on_the_mark(terminal), "the cursor on the selection")


@pytest.mark.parametrize("name", ["❤️ Al", "🏳️‍🌈 Al", "語 Al"])
def test_an_emoji_in_a_name_moves_nothing_else(home, name):
    def borders(name):
        with Terminal(home, "play", "caboodle", "--seats", f"human:{name},human:Bo", "--seed", 1) as terminal:
            terminal.wait_for("Round 1 of")
            assert "Bo" in terminal.redrawn()
            return {(y, x) for y, row in terminal.grid.buffer.items() for x in row if row[x].data == "│"}

    assert borders(name) == borders("xx Al")


@linux_only
def test_after_a_stop_from_outside_keys_work_and_it_can_quit(game):
    for roll in (1, 2, 3):
        game.redrawn()
        with stopped(game.process.pid):
            game.wipe()
        game.until(lambda: game.is_whole, "every cell")
        game.press("r", f"Roll {roll} of 3")
    game.send("q")
    assert game.exit_status() == 0
