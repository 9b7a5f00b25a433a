"""When a screen is drawn. Textual draws the whole of one five times as a dialog opens."""

# pyright: reportPrivateUsage=false

import asyncio
from typing import Any

from textual.screen import Screen
from textual.widget import Widget

from .compositor import SparingCompositor, compositor_of

NEARLY_ALL = 0.8  # of a screen's area
QUIET_PASSES = 2  # of the event loop, after which no more changes are on their way
MOST_PASSES = 50  # a game between bots may never be quiet
TIME_FOR_MESSAGES = 0.002  # seconds, in which one change of a panel leads to the others


class Frames:
    def __init__(self, screen: Screen[Any]) -> None:
        self._screen, self._draw = screen, screen._compositor_refresh
        self._is_checking = self._is_due = False
        self._passes = 0

    def outdate(self, panel: Widget, canvas: object) -> None:
        """As `Widget.refresh`, with none of its messages. Rows that differ from this are repainted."""
        compositor_of(self._screen).outdated[panel].append(canvas)
        if not self._is_due:
            self._is_due = True
            asyncio.get_running_loop().call_later(TIME_FOR_MESSAGES, self._draw_what_is_outdated)

    def _draw_what_is_outdated(self) -> None:
        screen, self._is_due = self._screen, False
        textual_will_draw = screen._layout_required or screen._repaint_required or screen._dirty_widgets
        if screen.is_running and compositor_of(screen).outdated and not textual_will_draw:
            try:
                self.request()
            except Exception as error:
                screen.app._handle_exception(error)  # pyright: ignore[reportUnknownMemberType]

    def request(self) -> None:
        screen, app = self._screen, self._screen.app  # pyright: ignore[reportUnknownMemberType, reportUnknownVariableType]
        compositor = compositor_of(screen)
        if not screen.is_active:
            # Only what has changed behind a dialog. Textual would go on repainting all of it.
            if screen.is_current:
                if changes := compositor.take_changes():
                    app.screen.refresh(*changes)
                screen._dirty_widgets.clear()
        elif sum(region.area for region in compositor._dirty_regions) >= NEARLY_ALL * screen.size.area:
            # The screen is new or laid out afresh, and more changes are on their way.
            screen._dirty_widgets.clear()
            if not self._is_checking:
                self._is_checking = screen.call_later(self._draw_if_settled, 0)
        else:
            self._draw()

    def _draw_if_settled(self, quiet_passes: int) -> None:
        screen, self._is_checking = self._screen, False
        self._passes += 1
        if self._passes < MOST_PASSES:
            if screen._layout_required:
                return  # which will ask for a frame
            widgets = screen.walk_children(Widget, with_self=True)
            is_quiet = all(each.is_mounted and not each.message_queue_size for each in widgets)
            if (quiet_passes := quiet_passes + 1 if is_quiet else 0) < QUIET_PASSES:
                self._is_checking = True
                asyncio.get_running_loop().call_soon(screen.call_later, self._draw_if_settled, quiet_passes)
                return
        self._passes = 0
        # Drawn for the size that the window has just ceased to be, it would spill where nothing repaints.
        if screen.is_active and compositor_of(screen).size == screen.app.size:  # pyright: ignore[reportUnknownMemberType]
            # Take in what waits for Textual's next frame, or it would all be drawn again then.
            compositor_of(screen).update_widgets({screen, *screen._dirty_widgets})
            screen._repaint_required = False
            self._draw()


def draw_sparingly(screen: Screen[Any]) -> Frames:
    """Call this before the screen is first laid out."""
    screen._compositor, frames = SparingCompositor(), Frames(screen)
    screen._compositor_refresh = frames.request
    return frames
