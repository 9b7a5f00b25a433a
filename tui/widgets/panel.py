"""A widget that draws a model on a canvas, and repaints only the cells that changed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Protocol, TypeVar, cast

from rich.segment import Segment
from textual import events
from textual.color import TRANSPARENT
from textual.content import Content
from textual.filter import ANSIToTruecolor, LineFilter
from textual.geometry import Offset, Region, Size, Spacing
from textual.message import Message
from textual.reactive import Reactive, var
from textual.strip import Strip
from textual.widget import Widget

from ...styles.inks import Palette
from ..terminal.frames import Frames
from ..terminal.picture import Border, Pens, Picture, row_of
from .canvas import Canvas

T = TypeVar("T")


class HasPalette(Protocol):
    """What a panel needs of its app."""

    @property
    def palette(self) -> Palette: ...


class HasFrames(Protocol):
    """What a panel needs of its screen."""

    frames: Frames


@dataclass(eq=False, repr=False)
class Clicked(Message):
    """Something that a panel drew as clickable was clicked."""

    target: Any
    right_button: bool


def unscrolled_size() -> Reactive[Size]:
    """A `virtual_size` for a widget that never scrolls. Textual's own asks for a second layout."""
    return var(Size(0, 0), init=False)


class Panel(Widget, Generic[T]):
    """Set `model` to an immutable value. If it differs from the last, `draw` is called for the next frame."""

    TITLE: ClassVar[str] = ""
    virtual_size = unscrolled_size()
    if TYPE_CHECKING:
        model: T | None  # a checker cannot follow a type variable through a descriptor
    else:
        model = var(None, init=False)

    def __init__(self, model: T | None = None, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self.auto_links = False
        self._canvas: Canvas | None = None
        self._border: tuple[Size, Pens, Border] | None = None
        self._titles = ("", "")
        self.set_title(self.TITLE)
        self.model = model

    def draw(self, canvas: Canvas, model: T) -> None:
        raise NotImplementedError

    def set_title(self, title: str, subtitle: str = "") -> None:
        # Setting a title repaints the whole widget, so do it only for a change.
        if (title, subtitle) != self._titles:
            self._titles, self._border = (title, subtitle), None
            self.border_title, self.border_subtitle = Content(title), Content(subtitle)

    @property
    def canvas(self) -> Canvas:
        return self._canvas_of(self.size)

    def _canvas_of(self, size: Size) -> Canvas:
        if self._canvas is None or (self._canvas.width, self._canvas.height) != size:
            self._canvas = Canvas(*size)
            if self.model is not None and size:
                self.draw(self._canvas, self.model)
        return self._canvas

    @property
    def selection(self) -> Offset | None:
        """Where on the screen its cursor was last drawn."""
        return (
            self.content_region.offset + self._canvas.cursor if self._canvas and self._canvas.cursor else None
        )

    @property
    def content_region(self) -> Region:
        return self.region.shrink(self._margins[0])

    @cached_property
    def _margins(self) -> tuple[Spacing, Spacing]:
        """The border and padding; and those with any outline, which covers the canvas's edge.

        Textual works the first out afresh whenever a size is asked for, and that is slow.
        """
        gutter = self.styles.gutter
        return gutter, gutter.grow_maximum(self.styles.outline.spacing)

    def notify_style_update(self) -> None:
        super().notify_style_update()
        vars(self).pop("_margins", None)
        self._border = None

    @cached_property
    def _frames(self) -> Frames:
        return cast(HasFrames, self.screen).frames  # pyright: ignore[reportUnknownMemberType]

    def watch_model(self) -> None:
        self.redraw()

    def watch_has_focus(self, _has_focus: bool) -> None:
        """No style depends on it, and Textual would restyle the panel."""

    def redraw(self) -> None:
        self.clear_cached_dimensions()
        # A closing screen loses its widgets before its last messages are handled.
        if self._canvas is not None and self.is_attached:
            self._frames.outdate(self, self._canvas)
            self._canvas = None

    def rows_unlike(self, earlier: Sequence[Canvas], size: Size) -> Iterable[int]:
        """For the compositor: the rows in which the panel, at this size, differs from any of these."""
        gutter = self._margins[0]
        canvas = self._canvas_of(size.region.shrink(gutter).size)
        return {gutter.top + y for each in earlier for y in canvas.rows_unlike(each)}

    def get_line_filters(self) -> Sequence[LineFilter]:
        """The palette has chosen every colour, so none needs converting."""
        return [each for each in super().get_line_filters() if not isinstance(each, ANSIToTruecolor)]

    def picture(self, size: Size, pens: Pens) -> Picture | None:
        """For the compositor. None, if the border leaves no room."""
        gutter, frame = self._margins
        if size.width <= frame.width or size.height <= frame.height:
            return None
        if self._border is None or self._border[0] != size or self._border[1] is not pens:
            self._border = size, pens, self._drawn_border(size, pens.colours)
        canvas = self._canvas_of(size.region.shrink(gutter).size)
        return Picture(canvas.letters, canvas.inks, gutter, self._border[2])

    def _drawn_border(self, size: Size, colours: str | None) -> Border:
        """Textual is slow to draw a line, so it is asked for only one of those that are alike."""
        frame = self._margins[1]
        if not any(frame):
            return Border((), ([], []), (), frame)
        lines = super().render_lines(Region(0, 0, size.width, frame.top + 1))
        if frame.bottom:
            lines += super().render_lines(Region(0, size.height - frame.bottom, size.width, frame.bottom))
        rows = [row_of(line, colours) for line in lines]
        return Border(rows[: frame.top], rows[frame.top], rows[frame.top + 1 :], frame)

    @property
    def _palette(self) -> Palette:
        return cast(HasPalette, self.app).palette  # pyright: ignore[reportUnknownMemberType]

    def render_line(self, y: int) -> Strip:
        """Textual draws only the frame, around blank lines."""
        return Strip([], 0)

    def render_lines(self, crop: Region) -> list[Strip]:
        gutter, frame = self._margins
        inside = self.region.reset_offset.shrink(frame).intersection(crop)
        if not inside.area:
            return super().render_lines(crop)
        strips = self._strips(inside.translate((-gutter.left, -gutter.top)))
        if inside == crop:
            return strips
        lines, start, stop = super().render_lines(crop), inside.x - crop.x, inside.right - crop.x
        for row, strip in enumerate(strips, start=inside.y - crop.y):
            lines[row] = Strip.join([lines[row].crop(0, start), strip, lines[row].crop(stop)])
        return lines

    def _strips(self, area: Region) -> list[Strip]:
        """Part of the canvas, in the theme's colours."""
        canvas, filters, palette = self.canvas, self.get_line_filters(), self._palette
        strips: list[Strip] = []
        for y in area.line_range:
            segments = [Segment(text, palette[ink]) for text, ink in canvas.spans(y, area.x, area.right)]
            for each in filters:
                segments = each.apply(segments, TRANSPARENT)
            strips.append(Strip(segments, area.width))
        return strips

    def on_click(self, event: events.Click) -> None:
        if (offset := event.get_content_offset(self)) is not None:
            for region, target in reversed(self.canvas.targets):
                if region.contains_point(offset):
                    event.stop()
                    self.post_message(Clicked(target, right_button=event.button == 3))
                    return
