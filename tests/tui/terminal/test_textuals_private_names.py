"""Each private name of Textual's that `tui/terminal/` leans on, so that a change to one fails here."""

import asyncio
import re

import pytest
from textual._styles_cache import StylesCache
from textual.app import App
from textual.drivers.linux_driver import LinuxDriver

from support.games import new_game
from support.terminal import Terminal
from support.ui import playing
from tabletui.tui.app import Tabletui
from tabletui.tui.terminal.terminal_app import release_closed_screens


async def test_closed_screens_can_be_dropped_from_the_styles_cache(session):
    async with playing(session, new_game("caboose")) as player:
        await player.sees("Track")
        assert StylesCache.get_inner_outer.cache_info().currsize
        release_closed_screens()
        assert not StylesCache.get_inner_outer.cache_info().currsize


@pytest.mark.parametrize("in_a_worker", [False, True])
def test_handle_exception_gets_every_crash_and_no_traceback_is_printed(session, capfd, in_a_worker):
    async def crash():
        raise ZeroDivisionError

    async def script(pilot):
        (app.run_worker if in_a_worker else app.call_later)(crash)

    app = Tabletui(session)
    app.run(headless=True, auto_pilot=script)
    assert isinstance(app.failure, ZeroDivisionError)
    assert "ZeroDivisionError" not in "".join(capfd.readouterr())


def test_the_driver_asks_for_no_mouse_movements_and_the_app_can_have_it_redraw(tmp_path):
    with Terminal(tmp_path) as terminal:
        terminal.wait_for("Quit")
        screen = terminal.redrawn()
        assert b"\x1b[?1000h" in terminal.raw
        assert b"\x1b[?1003h" not in terminal.raw
        assert re.search("(?s)Tabletop games.*New game", screen)


def test_tasks_start_in_the_same_order_on_every_python(session, monkeypatch):
    """With Python 3.12's eager tasks, a board came out with none of its styles."""

    def eager(loop, coroutine, **options):
        return asyncio.Task(coroutine, loop=loop, **options)

    async def script(pilot):
        factories.append(asyncio.get_running_loop().get_task_factory())
        pilot.app.exit()

    factories = []
    monkeypatch.setattr(asyncio, "eager_task_factory", eager, raising=False)
    Tabletui(session).run(headless=True, auto_pilot=script)
    assert factories == [None]


def test_what_we_replace_is_still_there_to_be_replaced():
    """If Textual renamed one, ours would silently do nothing."""
    app = App()
    assert all(name in dir(app) for name in ("_disable_tooltips", "_background_screens", "_display"))
    assert "_sigcont_application" in dir(LinuxDriver)
