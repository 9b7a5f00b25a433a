"""A compositor that asks widgets only for the cells that changed, and are not covered.

Textual's asks every widget on the screen at each update, and repaints each from its left edge.
"""

# pyright: reportPrivateUsage=false

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Protocol, cast

from rich.console import Console, RenderableType
from textual._compositor import ChopsUpdate, Compositor
from textual.geometry import Region, Size
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from .picture import Pens, Picture, row_of
from .screen_diff import Run, ScreenDiff

Areas = dict[Widget, list[Region]]  # on the screen


class Pictured(Protocol):
    """A widget that draws on a canvas."""

    def picture(self, size: Size, pens: Pens) -> Picture | None: ...

    def rows_unlike(self, earlier: Sequence[Any], size: Size) -> Iterable[int]: ...


class HasPens(Protocol):
    @property
    def pens(self) -> Pens | None:
        """None, if cells must be filtered, as into ASCII."""


class Update(ChopsUpdate):
    def __init__(self, runs: list[Run]) -> None:
        super().__init__((), [], [])
        self.runs = runs
        self.terminal = ScreenDiff()  # the app gives it the real one

    def render_segments(self, console: Console) -> str:
        return self.terminal.codes_for(self.runs)


class SparingCompositor(Compositor):
    def __init__(self) -> None:
        super().__init__()
        self.outdated: dict[Widget, list[Any]] = defaultdict(list)  # canvases, since the last frame
        self._uncovered: Areas = {}
        self._uncovered_among: object = None
        self._changed: list[Region] = []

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
        redrawn = self._take_redrawn_rows().values()
        changes = [*self._dirty_regions, *(row for rows in redrawn for row in rows)]
        self._dirty_regions.clear()
        return changes

    def _take_redrawn_rows(self) -> Areas:
        """Have each outdated canvas drawn again, unless it is out of sight."""
        outdated, self.outdated, redrawn = self.outdated, defaultdict(list), Areas()
        for widget, canvases in outdated.items():
            if widget in self.uncovered:
                x, y, width, height = self.visible_widgets[widget][0]
                rows = cast(Pictured, widget).rows_unlike(canvases, Size(width, height))
                redrawn[widget] = [Region(x, y + row, width, 1) for row in rows]
        return redrawn

    def render_update(
        self, full: bool = False, screen_stack: list[Screen[Any]] | None = None, simplify: bool = False
    ) -> RenderableType | None:
        if not full:
            # With these out of its sight, Textual asks for a partial update however much has changed.
            self._changed = list(self._dirty_regions)
            self._dirty_regions.clear()
        return super().render_update(full, screen_stack, simplify)  # pyright: ignore[reportUnknownMemberType]

    def render_partial_update(self) -> Update | None:
        runs, redrawn = list[Run](), self._take_redrawn_rows()
        for widget in self.uncovered if self._changed else redrawn:
            rows = redrawn.get(widget, ())
            areas = [
                area for part in self.uncovered[widget] for area in _to_repaint(part, self._changed, rows)
            ]
            runs += self._runs(widget, areas) if areas else ()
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
        app = widget.app  # pyright: ignore[reportUnknownMemberType, reportUnknownVariableType]
        region, pens = self.visible_widgets[widget][0], cast(HasPens, app).pens
        if (
            pens is not None
            and hasattr(widget, "picture")
            and (picture := cast(Pictured, widget).picture(region.size, pens))
        ):
            for area in areas:
                yield from picture.runs(region, area, pens)
            return
        for area in areas:
            for y, line in enumerate(widget.render_lines(self._local(widget, area)), area.y):
                yield y, area.x, *row_of(line, app.console.color_system)

    def _local(self, widget: Widget, area: Region) -> Region:
        return area.translate(-self.visible_widgets[widget][0].offset)


def _to_repaint(part: Region, changed: Sequence[Region], redrawn: Sequence[Region]) -> list[Region]:
    """Textual's changes may begin in the middle of a wide letter, so they are taken in whole rows."""
    if any(each.contains_region(part) for each in changed):
        return [part]
    if not (hit := _within(changed, part)):
        return _within(redrawn, part)
    span = Region.from_union(hit)
    rows = Region(part.x, span.y, part.width, span.height)
    return [rows, *(cells for cells in _within(redrawn, part) if not rows.contains_region(cells))]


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
