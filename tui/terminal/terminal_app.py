"""The part of the app that reaches into Textual."""

import asyncio
import os
import sys
from collections.abc import Generator
from contextlib import contextmanager
from typing import Self

from rich.console import RenderableType
from textual import events
from textual._styles_cache import StylesCache
from textual.app import App
from textual.driver import Driver
from textual.screen import Screen
from textual.worker import WorkerFailed

from .compositor import Update
from .screen_diff import ScreenDiff

if sys.platform == "win32":
    DRIVER: type[Driver] | None = None
else:
    from .driver import TerminalDriver as DRIVER
    from .driver import stop_until_resumed


class TerminalApp(App[str], inherit_bindings=False):
    def __init__(self) -> None:
        # By the convention an empty one means nothing, but Textual obeys it.
        if os.environ.get("NO_COLOR") == "":
            del os.environ["NO_COLOR"]
        super().__init__(driver_class=DRIVER)
        self._terminal = ScreenDiff()
        self.failure: BaseException | None = None
        self._disable_tooltips = True  # we have none, and each screen would mount a widget for them

    def on_load(self) -> None:
        # From Python 3.12 on, Textual starts tasks eagerly. A screen is then built before its CSS is read.
        asyncio.get_running_loop().set_task_factory(None)

    def place_cursor(self) -> None:
        """Set `cursor_position`. This is called before each update of the terminal."""

    def crash(self, error: BaseException) -> None:
        """End the app for an error in another thread."""
        self.failure = self.failure or error
        self.call_later(self.exit)

    def action_suspend(self) -> None:
        if sys.platform != "win32" and not self.is_headless:
            with self.suspend():
                stop_until_resumed()

    async def on_event(self, event: events.Event) -> None:
        outside = isinstance(event, events.MouseEvent) and not self.size.contains_point(event.screen_offset)
        # Either would take the focus from the board, and with it the keys.
        if outside or isinstance(event, events.AppBlur):
            return
        if isinstance(event, events.Resize):
            self.action_redraw()
        await super().on_event(event)

    def action_redraw(self) -> None:
        self._terminal.forget()
        if self.screen_stack:
            self.screen.refresh()

    def refresh(self, *, repaint: bool = True, layout: bool = False, recompose: bool = False) -> Self:
        """Textual asks for a layout when a screen has been removed, which moves nothing on any other."""
        if not layout:
            return super().refresh(repaint=repaint, recompose=recompose)
        # A node keeps its last message, which would keep alive the screen that sent it.
        for node in (self, *self.screen_stack):
            node.check_idle()
        return self

    @contextmanager
    def batch_update(self) -> Generator[None]:
        """Textual drops any frame that is drawn during a batch."""
        with super().batch_update():
            yield
        if self.screen_stack:
            self.screen.refresh()

    @property
    def _background_screens(self) -> list[Screen[object]]:
        """Textual counts the one behind an opaque screen too, and repaints everything for its changes."""
        if self.screen_stack and self.screen.styles.background.a < 1:
            return super()._background_screens  # pyright: ignore[reportUnknownMemberType, reportUnknownVariableType]
        return []

    def _display(self, screen: Screen[object], renderable: RenderableType | None) -> None:
        if renderable is not None and not self.is_headless:
            self.place_cursor()
            if isinstance(renderable, Update):
                renderable.terminal = self._terminal
            else:
                self._terminal.forget()  # Textual's own blank screen is sent as it is
        super()._display(screen, renderable)  # pyright: ignore[reportUnknownMemberType]

    def _handle_exception(self, error: Exception) -> None:
        self.failure = self.failure or (error.error if isinstance(error, WorkerFailed) else error)
        super()._handle_exception(error)

    def _print_error_renderables(self) -> None:
        """Textual would print a traceback with every local variable, the seed among them."""


def release_closed_screens() -> None:
    """A cache on one of Textual's methods keeps a thousand closed widgets' pictures alive."""
    StylesCache.get_inner_outer.cache_clear()
