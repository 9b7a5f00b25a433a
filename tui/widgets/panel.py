"""A widget that draws a model on a canvas, and repaints only the cells that changed."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Protocol, TypeVar, cast

from rich.segment import Segment
from textual import events
from textual.content import Content
from textual.filter import ANSIToTruecolor, LineFilter
from textual.geometry import Region
from textual.message import Message
from textual.reactive import var
from textual.strip import Strip
from textual.widget import Widget

from ...styles.inks import PLAIN, Palette
from .canvas import Canvas

T = TypeVar("T")


class HasPalette(Protocol):
    """What a panel needs of its app."""

    @property
    def palette(self) -> Palette: ...


@dataclass
class Clicked(Message):
    """Something that a panel drew as clickable was clicked."""

    target: Any
    right_button: bool


class Panel(Widget, Generic[T]):
    """Set `model` to an immutable value, and `draw` is called if that differs from the last."""

    TITLE: ClassVar[str] = ""
    if TYPE_CHECKING:
        model: T | None  # a checker cannot follow a type variable through a descriptor
    else:
        model = var(None, init=False)

    def __init__(self, model: T | None = None, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self.auto_links = False
        self._canvas: Canvas | None = None
        self._drawing: tuple[Canvas, Palette] | None = None
        self._titles = ("", "")
        self.set_title(self.TITLE)
        self.model = model

    def draw(self, canvas: Canvas, model: T) -> None:
        raise NotImplementedError

    def set_title(self, title: str, subtitle: str = "") -> None:
        # Setting a title repaints the whole widget, so do it only for a change.
        if (title, subtitle) != self._titles:
            self._titles = title, subtitle
            self.border_title, self.border_subtitle = Content(title), Content(subtitle)

    @property
    def canvas(self) -> Canvas:
        if self._canvas is None or (self._canvas.width, self._canvas.height) != self.size:
            self._canvas = Canvas(*self.size)
            if self.model is not None and self.size:
                self.draw(self._canvas, self.model)
        return self._canvas

    def watch_model(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        old, self._canvas = self._canvas, None
        if old is None or (old.width, old.height) != self.size:
            self.refresh()
            return
        new = self.canvas
        changed: list[Region] = []
        for y, rows in enumerate(zip(old.letters, old.inks, new.letters, new.inks, strict=True)):
            if rows[:2] != rows[2:]:
                columns = [x for x, cell in enumerate(zip(*rows, strict=True)) if cell[:2] != cell[2:]]
                changed.append(Region(columns[0], y, min(new.width, columns[-1] + 2) - columns[0], 1))
        if changed:
            self.refresh(*changed)

    def get_line_filters(self) -> Sequence[LineFilter]:
        """The palette has chosen every colour, so none needs converting."""
        return [each for each in super().get_line_filters() if not isinstance(each, ANSIToTruecolor)]

    def render_lines(self, crop: Region) -> list[Strip]:
        # Finding a widget's size or its app is slow, so it is not done for each line.
        self._drawing = self._canvas_and_palette()
        return super().render_lines(crop)

    def _canvas_and_palette(self) -> tuple[Canvas, Palette]:
        return self.canvas, cast(HasPalette, self.app).palette  # pyright: ignore[reportUnknownMemberType]

    def render_line(self, y: int) -> Strip:
        # Textual asks for the line under a click, which may come before the first frame.
        canvas, palette = self._drawing or self._canvas_and_palette()
        if y >= canvas.height:
            return Strip.blank(canvas.width, palette[PLAIN])
        runs = groupby(zip(canvas.inks[y], canvas.letters[y], strict=True), itemgetter(0))
        return Strip(
            [Segment("".join(map(itemgetter(1), run)), palette[ink]) for ink, run in runs], canvas.width
        )

    def on_click(self, event: events.Click) -> None:
        if (offset := event.get_content_offset(self)) is not None:
            for region, target in reversed(self.canvas.targets):
                if region.contains_point(offset):
                    event.stop()
                    self.post_message(Clicked(target, right_button=event.button == 3))
                    return
