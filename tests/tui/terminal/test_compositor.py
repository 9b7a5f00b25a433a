from textual._compositor import Compositor

from support.games import new_game
from support.terminal import Terminal
from support.ui import playing
from tabletui.tui.terminal.compositor import SparingCompositor


async def test_an_update_is_what_textual_would_send_and_asks_only_the_widgets_that_changed(
    session, monkeypatch
):
    async with playing(session, new_game("caboodle", "you")) as player:
        await player.press("r", "Roll 1 of 3")
        compositor, board = player.screen._compositor, player.screen.board
        assert isinstance(compositor, SparingCompositor)
        # One inside the dice, and one across the edge between the log and the sheet.
        changed = {
            board.query_one("#dice").region.shrink((3, 3, 3, 3)),
            board.log_panel.region.grow((0, 4, 0, 0)),
        }

        def update(render):
            compositor._dirty_regions = set(changed)
            with player.app._context():
                return render(compositor).render_segments(player.app.console)

        expected = update(Compositor.render_partial_update)
        monkeypatch.setattr(board.prompt_line, "render_lines", None)
        assert update(SparingCompositor.render_partial_update) == expected
        assert "What happened" in expected


async def test_covered_widgets_are_not_asked_and_a_whole_screen_is_what_textual_would_send(
    session, monkeypatch
):
    async with playing(session, new_game("caboose")) as player:
        await player.sees("Track")
        compositor = player.screen._compositor
        with player.app._context():
            with monkeypatch.context() as textuals:
                textuals.setattr(SparingCompositor, "_get_renders", Compositor._get_renders)
                expected = compositor.render_strips()
            monkeypatch.setattr(player.screen.parts[0], "render_lines", None)
            assert compositor.render_strips() == expected


async def test_the_screen_behind_an_opaque_one_is_not_drawn(session):
    async with playing(session) as player:
        menu = player.screen
        await player.press("ctrl+p", "Search all")
        assert menu.is_current
        await player.press("escape o", "Bot pace")
        assert not menu.is_current


def test_over_ssh_a_dialog_sends_only_itself_and_leaves_the_screen_as_it_was(tmp_path):
    with Terminal(tmp_path, "play", "caboose", "--seats", "you,normal", SSH_TTY="/dev/pts/0") as terminal:
        terminal.wait_for("Lay a card")
        terminal.settle(0.6)
        text, top = terminal.text, dict(terminal.grid.buffer[1])
        terminal.press("\x07", "Resign\\?")
        assert dict(terminal.grid.buffer[1]) == top
        terminal.press("n", "Leave")
        terminal.settle(0.6)
        assert terminal.text == text
