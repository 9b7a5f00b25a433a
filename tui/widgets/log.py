"""What happened, in plain sentences."""

from collections.abc import Sequence

from textual import events

from ...styles.inks import CURSOR, DIM, FAINT, PLAIN, Ink, seat_colour
from .canvas import Canvas, Span, wrap
from .panel import Panel
from .scene import Entry


class LogPanel(Panel[Sequence[Entry]]):
    TITLE = "What happened"
    _back = 0  # how many entries the reader has scrolled back

    def watch_model(self) -> None:
        self._back = 0
        self.redraw()

    def scroll_back(self, entries: int) -> None:
        self._back = max(0, min(self._back + entries, len(self.model or ()) - 1))
        self.redraw()

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.scroll_back(1)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.scroll_back(-1)

    def draw(self, canvas: Canvas, model: Sequence[Entry]) -> None:
        draw_log(canvas, model[: len(model) - self._back])
        if self._back:
            canvas.right(canvas.height - 1, [(" ▼", CURSOR)])


def draw_log(canvas: Canvas, entries: Sequence[Entry]) -> None:
    """Draw the newest entries that fit. The last round's have a bullet, in their seat's colour."""
    rows: list[list[Span]] = []
    for entry in reversed(entries):
        if len(rows) >= canvas.height:
            break
        first, *rest = wrap([(entry.sentence, PLAIN if entry.recent else DIM)], canvas.width - 2)
        bullet = ("• ", Ink(seat_colour(entry.seat))) if entry.recent else ("· ", FAINT)
        rows[:0] = [[bullet, *first], *([("  ", PLAIN), *row] for row in rest)]
    for y, row in enumerate(rows[-canvas.height :]):
        canvas.line(0, y, row)
