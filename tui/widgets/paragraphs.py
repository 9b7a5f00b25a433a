"""Panels of plain prose."""

from collections.abc import Sequence

from textual import events
from textual.geometry import Size

from ...styles.inks import CURSOR, DIM, FAINT
from ..keys.bindings import bindings
from .canvas import Canvas, Line, width_of, wrap
from .panel import Panel


class Paragraphs(Panel[Sequence[Line]]):
    """Paragraphs, wrapped to fit."""

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return sum(len(wrap(paragraph, width)) for paragraph in self.model or ())

    def watch_model(self) -> None:
        self.redraw()
        fits_its_text = self.styles.height is not None and self.styles.height.is_auto
        size = self.size
        if fits_its_text and (not size or self.get_content_height(size, size, size.width) != size.height):
            self.refresh(layout=True)

    def draw(self, canvas: Canvas, model: Sequence[Line]) -> None:
        for y, row in enumerate(row for paragraph in model for row in wrap(paragraph, canvas.width)):
            canvas.line(0, y, row)


class ScrollingParagraphs(Paragraphs, can_focus=True):
    BINDINGS = bindings("up down")
    _top = 0

    @property
    def hidden_rows(self) -> int:
        return max(0, self.get_content_height(self.size, self.size, self.size.width) - self.size.height)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return super().get_content_height(container, viewport, width - 1)

    def draw(self, canvas: Canvas, model: Sequence[Line]) -> None:
        self._top = max(0, min(self._top, self.hidden_rows))
        rows = [row for paragraph in model for row in wrap(paragraph, canvas.width - 1)]
        for y, row in enumerate(rows[self._top :]):
            canvas.line(0, y, row)
        if self._top:
            canvas.right(0, [("▲", CURSOR)])
        if self._top < self.hidden_rows:
            canvas.right(canvas.height - 1, [("▼", CURSOR)])

    def action_up(self) -> None:
        self.action_down(-2)

    def action_down(self, by: int = 2) -> None:
        self._top = max(0, min(self._top + by, self.hidden_rows))
        self.redraw()

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.action_up()

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.action_down()


def clipped(line: Line, width: int) -> Line:
    """As much of a line as fits, ending between two words."""
    return line if width_of(line) <= width else [*wrap(line, width - 1)[0], ("…", DIM)]


def bar(done: float) -> Line:
    """A line, so that it can stand in a note. Textual's ProgressBar redraws on a timer of its own."""
    filled = round(done * 24)
    return [("━" * filled, CURSOR), ("─" * (24 - filled), FAINT)]


def progress_bar(label: str, done: float) -> Line:
    return [f"{label} ", *bar(done), f" {done:.0%}"]
