"""Panels of plain prose."""

from collections.abc import Iterable, Sequence

from textual.geometry import Size

from ...styles.inks import CURSOR, DIM, FAINT
from ..keys.bindings import bindings
from .canvas import Canvas, Line, width_of, wrap
from .panel import Panel, T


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


class Scrolling(Panel[T], can_focus=True):
    """Rows of text, of which there may be more than fit."""

    BINDINGS = bindings("up down earlier later first last")
    _top = 0
    _wrapped: tuple[object, int, list[Line]] = None, 0, []  # a model, a width, and their rows

    def rows_of(self, model: T, width: int) -> Iterable[Line]:
        raise NotImplementedError

    def watch_model(self) -> None:
        self.redraw()
        self.refresh(layout=True)

    def _rows(self, width: int) -> list[Line]:
        """The last column is kept for the arrows."""
        if self.model is not None and self._wrapped[:2] != (self.model, width):
            self._wrapped = self.model, width, [*self.rows_of(self.model, width - 1)]
        return self._wrapped[2]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._rows(width))

    def draw(self, canvas: Canvas, model: T) -> None:
        rows = self._rows(canvas.width)
        hidden = max(0, len(rows) - canvas.height)
        self._top = min(self._top, hidden)
        for y, row in enumerate(rows[self._top : self._top + canvas.height]):
            canvas.line(0, y, row)
        if self._top:
            canvas.right(0, [("▲", CURSOR)])
        if self._top < hidden:
            canvas.right(canvas.height - 1, [("▼", CURSOR)])

    def _go_to(self, top: int) -> None:
        self._top = max(0, min(top, len(self._rows(self.size.width)) - self.size.height))
        self.redraw()

    def action_up(self) -> None:
        self._go_to(self._top - 2)

    def action_down(self) -> None:
        self._go_to(self._top + 2)

    def action_earlier(self) -> None:
        self._go_to(self._top - self.size.height + 1)

    def action_later(self) -> None:
        self._go_to(self._top + self.size.height - 1)

    def action_first(self) -> None:
        self._go_to(0)

    def action_last(self) -> None:
        self._go_to(len(self._rows(self.size.width)))

    def on_mouse_scroll_up(self) -> None:
        self.action_up()

    def on_mouse_scroll_down(self) -> None:
        self.action_down()


class ScrollingParagraphs(Scrolling[Sequence[Line]]):
    def rows_of(self, model: Sequence[Line], width: int) -> Iterable[Line]:
        return (row for paragraph in model for row in wrap(paragraph, width))


def clipped(line: Line, width: int) -> Line:
    """As much of a line as fits, ending between two words."""
    return line if width_of(line) <= width else [*wrap(line, width - 1)[0], ("…", DIM)]


def bar(done: float) -> Line:
    """A line, so that it can stand in a note. Textual's ProgressBar redraws on a timer of its own."""
    filled = round(done * 24)
    return [("━" * filled, CURSOR), ("─" * (24 - filled), FAINT)]


def progress_bar(label: str, done: float) -> Line:
    return [f"{label} ", *bar(done), f" {done:.0%}"]
