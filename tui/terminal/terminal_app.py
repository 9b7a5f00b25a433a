"""The part of the app that reaches into Textual."""

import sys

from textual import events
from textual._styles_cache import StylesCache
from textual.app import App
from textual.driver import Driver
from textual.worker import WorkerFailed

if sys.platform == "win32":
    DRIVER: type[Driver] | None = None
else:
    from .driver import TerminalDriver as DRIVER


class TerminalApp(App[str], inherit_bindings=False):
    def __init__(self) -> None:
        super().__init__(driver_class=DRIVER)
        self.failure: BaseException | None = None

    async def on_event(self, event: events.Event) -> None:
        outside = isinstance(event, events.MouseEvent) and not self.size.contains_point(event.screen_offset)
        # Either would take the focus from the board, and with it the keys.
        if outside or isinstance(event, events.AppBlur):
            return
        if isinstance(event, events.Resize):
            self.action_redraw()
        await super().on_event(event)

    def action_redraw(self) -> None:
        if screen_diff := getattr(self._driver, "screen_diff", None):
            screen_diff.forget()
        if self.screen_stack:
            self.screen.refresh()

    def _handle_exception(self, error: Exception) -> None:
        self.failure = self.failure or (error.error if isinstance(error, WorkerFailed) else error)
        super()._handle_exception(error)

    def _print_error_renderables(self) -> None:
        """Textual would print a traceback with every local variable, the seed among them."""


def release_closed_screens() -> None:
    """A cache on one of Textual's methods keeps a thousand closed widgets' pictures alive."""
    StylesCache.get_inner_outer.cache_clear()
