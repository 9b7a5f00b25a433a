from msgspec.structs import replace
from textual._compositor import Compositor

from support.clocks import jump_ahead
from support.games import new_game
from support.terminal import Terminal
from support.ui import playing
from tabletui.tui.screens.rules import RulesScreen
from tabletui.tui.terminal.compositor import SparingCompositor, lines_of


def laid_out(kind, screen):
    compositor = kind()
    compositor.reflow(screen, screen.size)
    return compositor


async def test_an_update_is_what_textual_would_send_and_asks_only_the_widgets_that_changed(
    session, monkeypatch
):
    async with playing(session, new_game("caboodle", "you")) as player:
        await player.press("r", "Roll 1 of 3")
        board = player.screen.board
        # One inside the dice, and one across the edge between the log and the sheet.
        changed = (
            board.query_one("#dice").region.shrink((3, 3, 3, 3)),
            board.log_panel.region.grow((0, 4, 0, 0)),
        )
        textuals, ours = (laid_out(kind, player.screen) for kind in (Compositor, SparingCompositor))
        for compositor in (textuals, ours):
            compositor.render_full_update()

        def update(compositor):
            board.refresh(*(region.translate(-board.region.offset) for region in changed))
            compositor.update_widgets({board})
            return compositor.render_partial_update().render_segments(player.app.console)

        expected = update(textuals)
        with monkeypatch.context() as unchanged:
            unchanged.setattr(board.prompt_line, "render_lines", None)
            assert update(ours) == expected
        assert "What happened" in expected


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
