"""What happened, a turn at a time."""

from collections.abc import Sequence
from functools import lru_cache

from textual import events
from textual.geometry import Size

from ...styles.inks import CURSOR, DIM, FAINT, PLAIN, Ink, seat_colour
from .canvas import Canvas, Span, wrap
from .panel import Panel
from .scene import LogEntry


class LogPanel(Panel[Sequence[LogEntry]]):
    TITLE = "What happened"
    _back = 0  # how many rows the reader has scrolled back

    def watch_model(self) -> None:
        self._back = 0
        self.redraw()

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        """No more entries can show than the window has rows."""
        return _height((self.model or ())[-viewport.height :], width)

    def scroll_back(self, rows: int) -> None:
        hidden = _height(self.model or (), self.size.width) - self.size.height
        self._back = max(0, min(self._back + rows, hidden))
        self.redraw()

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.scroll_back(1)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.scroll_back(-1)

    def draw(self, canvas: Canvas, model: Sequence[LogEntry]) -> None:
        draw_log(canvas, model, self._back)
        if self._back:
            canvas.right(canvas.height - 1, [(" ▼", CURSOR)])


def draw_log(canvas: Canvas, entries: Sequence[LogEntry], back: int = 0) -> None:
    """Draw the newest entries that fit, or those so many rows back."""
    rows: list[list[Span]] = []
    for entry in reversed(entries):
        if len(rows) >= canvas.height + back:
            break
        rows[:0] = _rows(entry, canvas.width)
    shown = rows[: len(rows) - back][-canvas.height :]
    for y, row in enumerate(shown):
        canvas.line(0, y, row)
    if shown:
        bullet, ink = shown[0][0]
        if bullet.isspace():
            canvas.write(0, 0, "…", ink)  # the entry began higher up


def _height(entries: Sequence[LogEntry], width: int) -> int:
    return sum(len(_rows(entry, width)) for entry in entries)


@lru_cache(maxsize=128)
def _rows(entry: LogEntry, width: int) -> list[list[Span]]:
    """The last round's entries have a bullet in their seat's colour."""
    first, *rest = wrap([(entry.sentence, PLAIN if entry.recent else DIM)], width - 2)
    bullet, ink = ("• ", Ink(seat_colour(entry.seat))) if entry.recent else ("· ", FAINT)
    return [[(bullet, ink), *first], *([("  ", ink), *row] for row in rest)]
