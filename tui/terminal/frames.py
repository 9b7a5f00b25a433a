"""When a screen is drawn. Textual draws the whole of one five times as a dialog opens."""

# pyright: reportPrivateUsage=false

import asyncio
from typing import Any

from textual.screen import Screen

from .compositor import SparingCompositor

WAIT = 0.006  # seconds: longer than one of Textual's frames, in which more changes would show themselves
MOST_WAITS = 6
MOST = 0.8  # of a screen


class Frames:
    def __init__(self, screen: Screen[Any]) -> None:
        self._screen, self._draw = screen, screen._compositor_refresh
        self._timer: asyncio.TimerHandle | None = None
        self._asked_again = False
        self._waits = 0

    def request(self) -> None:
        screen, app = self._screen, self._screen.app  # pyright: ignore[reportUnknownMemberType, reportUnknownVariableType]
        changed = screen._compositor._dirty_regions
        if not screen.is_active:
            # Only what has changed behind a dialog. Textual would go on repainting all of it.
            if changed and screen.is_current:
                app.screen.refresh(*changed)
                changed.clear()
                screen._dirty_widgets.clear()
        elif self._timer:
            self._asked_again = True
            screen._dirty_widgets.clear()
        elif sum(region.area for region in changed) >= MOST * screen.size.area and not app.is_headless:
            # The screen is new or laid out afresh, and more changes are on their way.
            self._waits = 0
            self._wait()
            screen._dirty_widgets.clear()
        else:
            self._draw()

    def _wait(self) -> None:
        self._asked_again, self._waits = False, self._waits + 1
        self._timer = asyncio.get_running_loop().call_later(
            WAIT, self._screen.call_later, self._draw_if_settled
        )

    def _draw_if_settled(self) -> None:
        screen, self._timer = self._screen, None
        unsettled = self._asked_again or screen._layout_required or screen._repaint_required
        if unsettled and self._waits < MOST_WAITS:
            self._wait()
        elif screen.is_active:
            pending = set(screen._dirty_widgets)  # which drawing would forget
            self._draw()
            screen._dirty_widgets |= pending


def draw_sparingly(screen: Screen[Any]) -> None:
    """Call this before the screen is first laid out."""
    screen._compositor = SparingCompositor()
    screen._compositor_refresh = Frames(screen).request
