"""Panels of plain prose."""

from collections.abc import Sequence

from textual.geometry import Size

from ...styles.inks import CURSOR, FAINT
from .canvas import Canvas, Line, wrap
from .panel import Panel


class Paragraphs(Panel[Sequence[Line]]):
    """Paragraphs, wrapped to fit."""

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return sum(len(wrap(paragraph, width)) for paragraph in self.model or ())

    def watch_model(self) -> None:
        self.redraw()
        if self.styles.height is not None and self.styles.height.is_auto:
            self.refresh(layout=True)

    def draw(self, canvas: Canvas, model: Sequence[Line]) -> None:
        for y, row in enumerate(row for paragraph in model for row in wrap(paragraph, canvas.width)):
            canvas.line(0, y, row)


def progress_bar(label: str, done: float) -> Line:
    """A line, so that it can stand in a note. Textual's ProgressBar redraws on a timer of its own."""
    filled = round(done * 24)
    return [f"{label} ", ("━" * filled, CURSOR), ("─" * (24 - filled), FAINT), f" {done:.0%}"]
