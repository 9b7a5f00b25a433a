"""A compositor that asks widgets only for the cells that changed, and are not covered.

Textual's asks every widget on the screen at each update, and repaints each from its left edge.
"""

# pyright: reportPrivateUsage=false

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from rich.console import Console, RenderableType
from rich.style import Style
from textual._compositor import ChopsUpdate, Compositor
from textual.geometry import Offset, Region, Size
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from .cells import cells_between, cells_of
from .screen_diff import Pen, Run, ScreenDiff, pen_of

Areas = dict[Widget, list[Region]]  # on the screen


class Picture(NamedTuple):
    """A widget's cells, if it has a method `picture`. Reading them is far quicker than asking for lines."""

    letters: Sequence[list[str]]
    inks: Sequence[Sequence[Hashable]]
    styles: Mapping[Any, Style]  # of the inks
    origin: Offset  # on the screen
    shown: Region  # the part of the screen that it has, inside any frame


class Update(ChopsUpdate):
    def __init__(self, runs: list[Run]) -> None:
        super().__init__((), [], [])
        self.runs = runs
        self.terminal = ScreenDiff()  # the app gives it the real one

    def render_segments(self, console: Console) -> str:
        return self.terminal.codes_for(self.runs)


class _Pens(dict[Hashable, Pen]):
    """The pen of each ink."""

    def __init__(self, styles: Mapping[Any, Style], colours: str | None) -> None:
        self.styles, self._colours = styles, colours

    def __missing__(self, ink: Hashable) -> Pen:
        self[ink] = pen = pen_of(self.styles[ink], self._colours)
        return pen


class SparingCompositor(Compositor):
    def __init__(self) -> None:
        super().__init__()
        self.touched: Areas = defaultdict(list)  # cells to repaint, beside those that Textual knows of
        self._uncovered: Areas = {}
        self._uncovered_among: object = None
        self._changed: list[Region] = []
        self._pens = _Pens({}, None)

    @property
    def uncovered(self) -> Areas:
        """The parts of each widget that show. Together they tile the screen."""
        if self._uncovered_among is not (widgets := self.visible_widgets):
            self._uncovered, self._uncovered_among, left = {}, widgets, [self.size.region]
            for widget, (region, clip) in widgets.items():  # from the front to the back
                shown = region.intersection(clip)
                if parts := _within(left, shown):
                    self._uncovered[widget] = parts
                    left = [piece for each in left for piece in _without(each, shown)]
        return self._uncovered

    def update_widgets(self, widgets: set[Widget]) -> None:
        """A container that its panels cover asks to be repainted when it gains or loses the focus."""
        covered = self.visible_widgets.keys() - self.uncovered.keys() - {self.root}
        super().update_widgets(widgets - covered)

    def take_changes(self) -> list[Region]:
        changes = [*self._dirty_regions, *(cells for each in self.touched.values() for cells in each)]
        self._dirty_regions.clear()
        self.touched.clear()
        return changes

    def render_update(
        self, full: bool = False, screen_stack: list[Screen[Any]] | None = None, simplify: bool = False
    ) -> RenderableType | None:
        if not full:
            # With these out of its sight, Textual asks for a partial update however much has changed.
            self._changed = list(self._dirty_regions)
            self._dirty_regions.clear()
        return super().render_update(full, screen_stack, simplify)  # pyright: ignore[reportUnknownMemberType]

    def render_partial_update(self) -> Update | None:
        runs: list[Run] = []
        for widget, parts in self.uncovered.items():
            touched = self.touched.get(widget, ())
            if touched or self._changed:
                areas = [area for part in parts for area in _to_repaint(part, self._changed, touched)]
                runs += self._runs(widget, areas) if areas else ()
        self.touched.clear()
        return Update(runs) if runs else None

    def render_strips(self, size: Size | None = None) -> list[Strip]:
        return self.lines((size or self.size).region)

    def lines(self, crop: Region) -> list[Strip]:
        rows: dict[int, dict[int, Strip]] = {y: {} for y in crop.line_range}
        for widget, parts in self.uncovered.items():
            for area in _within(parts, crop):
                for y, strip in enumerate(widget.render_lines(self._local(widget, area)), area.y):
                    rows[y][area.x] = strip
        return [Strip.join(strip for _, strip in sorted(row.items())) for row in rows.values()]

    def _runs(self, widget: Widget, areas: Sequence[Region]) -> Iterator[Run]:
        if (behind := getattr(widget, "screen_showing_through", None)) is not None:
            compositor = compositor_of(behind)
            for each, parts in compositor.uncovered.items():
                if seen := [part for area in areas for part in _within(parts, area)]:
                    yield from compositor._runs(each, seen)
            return
        colours: str | None = widget.app.console.color_system  # pyright: ignore[reportUnknownMemberType]
        picture: Picture | None = getattr(widget, "picture", None)
        for area in areas:
            if picture is None:
                yield from _runs_of_lines(widget.render_lines(self._local(widget, area)), area, colours)
                continue
            if not picture.shown.contains_region(area):
                frame = Widget.render_lines(widget, self._local(widget, area))
                yield from _around(picture.shown, _runs_of_lines(frame, area, colours))
            if self._pens.styles is not picture.styles:
                self._pens = _Pens(picture.styles, colours)
            for part in _within([area], picture.shown):
                yield from _runs_of_picture(picture, part, self._pens)

    def _local(self, widget: Widget, area: Region) -> Region:
        return area.translate(-self.visible_widgets[widget][0].offset)


def _runs_of_lines(lines: Iterable[Strip], area: Region, colours: str | None) -> Iterator[Run]:
    for y, line in enumerate(lines, area.y):
        letters: list[str] = []
        pens: list[Pen] = []
        for text, style, _ in line:
            letters += cells_of(text)
            pens += [pen_of(style, colours)] * (len(letters) - len(pens))
        yield y, area.x, letters, pens


def _runs_of_picture(picture: Picture, area: Region, pens: _Pens) -> Iterator[Run]:
    (x, y, width, height), (left, top) = area, picture.origin
    start, stop = x - left, x - left + width
    for row in range(y - top, y - top + height):
        letters = cells_between(picture.letters[row], start, stop)
        yield top + row, x, letters, [*map(pens.__getitem__, picture.inks[row][start:stop])]


def _around(hole: Region, runs: Iterable[Run]) -> Iterator[Run]:
    for y, x, letters, pens in runs:
        if y not in hole.line_range:
            yield y, x, letters, pens
            continue
        if (before := hole.x - x) > 0:
            yield y, x, letters[:before], pens[:before]
        if (after := max(0, hole.right - x)) < len(letters):
            yield y, x + after, letters[after:], pens[after:]


def _to_repaint(part: Region, changed: Iterable[Region], touched: Sequence[Region]) -> list[Region]:
    """Textual's changes may begin in the middle of a wide letter, so they are taken in whole rows."""
    if not (hit := _within(changed, part)):
        return _within(touched, part)
    span = Region.from_union(hit)
    rows = Region(part.x, span.y, part.width, span.height)
    return [rows, *(cells for cells in _within(touched, part) if not rows.contains_region(cells))]


def _within(regions: Iterable[Region], area: Region) -> list[Region]:
    return [each.intersection(area) for each in regions if area.area and area.overlaps(each)]


def _without(region: Region, hole: Region) -> list[Region]:
    if not (hole := region.intersection(hole)).area:
        return [region]
    pieces = (
        Region.from_corners(region.x, region.y, region.right, hole.y),
        Region.from_corners(region.x, hole.bottom, region.right, region.bottom),
        Region.from_corners(region.x, hole.y, hole.x, hole.bottom),
        Region.from_corners(hole.right, hole.y, region.right, hole.bottom),
    )
    return [piece for piece in pieces if piece.area]


def compositor_of(screen: Screen[Any]) -> SparingCompositor:
    assert isinstance(screen._compositor, SparingCompositor)
    return screen._compositor


def lines_of(screen: Screen[Any], crop: Region) -> list[Strip]:
    """What a screen shows in a region, on top or not. Nothing until it has been laid out."""
    compositor = compositor_of(screen)
    return compositor.lines(crop) if compositor.size == screen.size else []


def repaint_cells(widget: Widget, rows: Iterable[Region]) -> None:
    """As `Widget.refresh`, for parts of single rows of the screen, and with none of its messages."""
    screen: Screen[Any] = widget.screen  # pyright: ignore[reportUnknownMemberType]
    touched = compositor_of(screen).touched
    by_row = {cells.y: cells for cells in touched[widget]}
    for cells in rows:
        by_row[cells.y] = cells.union(by_row[cells.y]) if cells.y in by_row else cells
    touched[widget] = [*by_row.values()]
    screen._dirty_widgets.add(widget)
    screen.check_idle()
