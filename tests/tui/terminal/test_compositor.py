from textual._compositor import Compositor

from support.games import new_game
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
