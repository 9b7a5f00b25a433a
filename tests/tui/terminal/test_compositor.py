import re

import pyte
import pytest
from msgspec.structs import replace
from rich.color import ColorSystem
from textual._compositor import Compositor
from textual.events import Key
from textual.strip import Strip

from support.clocks import jump_ahead
from support.games import new_game
from support.terminal import RIGHT, Terminal
from support.ui import playing
from tabletui.tui.screens.rules import RulesScreen
from tabletui.tui.terminal.compositor import SparingCompositor, lines_of
from tabletui.tui.terminal.screen_diff import ScreenDiff
from tabletui.tui.widgets.panel import Panel


def laid_out(kind, screen):
    compositor = kind()
    compositor.reflow(screen, screen.size)
    return compositor


def drawn_by_textual(screen):
    """In 256 colours. Its own update would use the codes that a style has kept from an earlier test."""
    for row, strip in enumerate(laid_out(Compositor, screen).render_strips(), start=1):
        yield f"\x1b[{row};1H"
        for text, style, _ in strip:
            yield f"\x1b[0;{Strip.render_ansi(style, ColorSystem.EIGHT_BIT)}m{text}"


def shown(*updates):
    terminal = pyte.Screen(80, 24)
    pyte.Stream(terminal).feed("".join(updates))
    cells = [terminal.buffer[y][x] for y in range(24) for x in range(80)]
    return [cell.bg if cell.data == " " and not cell.reverse else cell for cell in cells]


@pytest.mark.parametrize(
    ("game", "keys"),
    [
        ("caboodle", "r 1 2 right down r x down"),
        ("caboose", "right left enter w q question_mark"),
        ("rails", "down down enter right"),
    ],
)
async def test_the_updates_add_up_to_the_whole_screen_as_textual_would_draw_it(
    session, monkeypatch, game, keys
):
    session.terminal = replace(session.terminal, animations="none", remote=True)
    # In 256 colours, since a true colour may be sent as one that only looks the same.
    monkeypatch.setattr("textual.constants.COLOR_SYSTEM", "256")
    monkeypatch.setattr("textual.screen.UPDATE_PERIOD", 0.05)  # so that our frames come before these
    sent, terminal, render = [], ScreenDiff(), SparingCompositor.render_partial_update

    def noted(compositor):
        update = render(compositor)
        sent.append(terminal.codes_for(update.runs) if update else "")
        return update

    monkeypatch.setattr(SparingCompositor, "render_partial_update", noted)
    async with playing(session, new_game(game, "you,human:李雷李雷")) as player:
        for key in keys.split():
            await player.press(key)
            await player.until(lambda: shown(*sent) == shown(*drawn_by_textual(player.screen)), every=0.05)


async def test_a_cursor_key_asks_only_the_panels_that_changed(session, monkeypatch):
    async with playing(session, new_game("caboodle", "you")) as player:
        await player.press("r", "Roll 1 of 3")
        await player.until(lambda: not player.screen.board.frame)
        await player.settle()
        asked, picture = set(), Panel.picture
        monkeypatch.setattr(Panel, "picture", lambda it, *more: asked.add(it.id) or picture(it, *more))
        player.app.post_message(Key("right", None))
        await player.until(lambda: asked)
        assert "dice" in asked and "log" not in asked


async def test_covered_widgets_are_not_asked_and_a_whole_screen_is_what_textual_would_send(
    session, monkeypatch
):
    async with playing(session, new_game("caboose")) as player:
        await player.sees("Track")
        screen = player.screen
        expected = laid_out(Compositor, screen).render_strips()
        with monkeypatch.context() as covered:
            covered.setattr(screen.parts[0], "render_lines", None)
            assert laid_out(SparingCompositor, screen).render_strips() == expected
            assert lines_of(screen, screen.region) == expected


async def test_an_idle_screen_draws_nothing_however_long_it_is_left(session, monkeypatch):
    async with playing(session, new_game("caboodle", "you")) as player:
        await player.press("r", "Roll 1 of 3")
        await player.settle()
        frames = []
        monkeypatch.setattr(player.app, "post_display_hook", lambda: frames.append(player.text))
        for _ in range(5):
            jump_ahead(monkeypatch, 60)
            await player.settle()
        await player.press("1", "1 kept")
        await player.until(lambda: frames)
        assert "1 kept" in frames[0]


async def test_the_screen_behind_an_opaque_one_is_not_drawn(session):
    async with playing(session) as player:
        menu = player.screen
        await player.press("ctrl+p", "Search all")
        assert menu.is_current
        await player.press("escape o", "Bot pace")
        assert not menu.is_current


def test_over_ssh_a_dialog_sends_only_itself_and_leaves_the_screen_as_it_was(tmp_path):
    # With this seed the player goes first, so that no bot moves behind the dialog.
    with Terminal(tmp_path, "play", "caboose", "--seed", 3, SSH_TTY="/dev/pts/0") as terminal:
        terminal.wait_for("You +Lay a card")
        text, top = terminal.redrawn(), dict(terminal.grid.buffer[1])
        terminal.press("\x07", "Resign\\?")
        assert dict(terminal.grid.buffer[1]) == top
        terminal.press("n", "Leave")
        terminal.wait_for_screen(text)


async def test_over_ssh_a_dialog_can_be_drawn_before_the_screen_behind_it_is_laid_out(session):
    session.terminal = replace(session.terminal, remote=True)
    async with playing(session) as player:
        app = player.app
        app.push_screen(RulesScreen("caboose", pictures=False))
        app.tell("Your pass", "Write it down.")
        assert len(app.screen.render_lines(app.size.region)) == app.size.height
        await player.sees("Write it down.", "Loose Caboose")


def test_nothing_is_drawn_for_the_old_size_once_the_window_has_shrunk(tmp_path):
    with Terminal(tmp_path, size=(120, 40)) as terminal:
        terminal.wait_for("Quit")
        # The answer to a key comes after every earlier frame, and ends by placing the cursor.
        terminal.press(RIGHT, "► +Kit & Caboodle")
        while not re.search(rb"\x1b\[0m\x1b\[\d+;\d+H\Z", terminal.raw):
            assert terminal.read(10)
        before = len(terminal.raw)
        terminal.resize(60, 20)
        terminal.wait_for("More room")
        rows = [int(row) for row in re.findall(rb"\x1b\[(\d+);\d+H", terminal.raw[before:])]
        assert max(rows) <= 20
