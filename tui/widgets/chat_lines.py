"""The latest of a conversation."""

from collections.abc import Sequence

from ...styles.inks import CURSOR
from .canvas import Canvas, Line, Span, wrap
from .panel import Panel
from .paragraphs import clipped


class ChatLines(Panel[Sequence[Line]]):
    back = 0  # how many rows the reader has scrolled back

    def draw(self, canvas: Canvas, model: Sequence[Line]) -> None:
        canvas.clickable(0, 0, canvas.width, canvas.height, self)
        if canvas.height == 1 and model:
            canvas.line(0, 0, clipped(model[-1], canvas.width))
            return
        for y, row in enumerate(self._rows(canvas.width, canvas.height)):
            canvas.line(0, y, row)
        if self.back:
            canvas.right(canvas.height - 1, [(" ▼", CURSOR)])

    def _rows(self, width: int, height: int) -> list[list[Span]]:
        rows: list[list[Span]] = []
        for line in reversed(self.model or ()):
            if len(rows) >= height + self.back:
                break
            rows[:0] = wrap(line, width)
        self.back = max(0, min(self.back, len(rows) - height))
        return rows[: len(rows) - self.back][-height:]
