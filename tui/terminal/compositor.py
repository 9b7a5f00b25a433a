"""A compositor that asks widgets only for the cells that changed, and are not covered.

Textual's asks every widget on the screen at each update, and repaints each from its left edge.
"""

# pyright: reportPrivateUsage=false

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from rich.console import RenderableType
from textual._compositor import ChopsUpdate, Compositor
from textual.geometry import Region, Size
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

Areas = dict[Widget, list[Region]]  # on the screen
Rows = list[dict[int, Strip]]  # for each row of the screen, some strips by the columns where they begin


class SparingCompositor(Compositor):
    def __init__(self) -> None:
        super().__init__()
        self.touched: Areas = defaultdict(list)  # cells to repaint, beside those that Textual knows of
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

    def render_partial_update(self) -> ChopsUpdate | None:
        wanted: Areas = {}
        for widget, parts in self.uncovered.items():
            touched = self.touched.get(widget, ())
            if touched or self._changed:
                wanted[widget] = [
                    cells for part in parts for cells in _to_repaint(part, self._changed, touched)
                ]
        self.touched.clear()
        rows = [dict(sorted(row.items())) for row in self._rows(wanted)]
        spans = [(y, 0, self.size.width) for y, row in enumerate(rows) if row]
        ends = [[x + strip.cell_length for x, strip in row.items()] for row in rows]
        return ChopsUpdate(rows, spans, ends) if spans else None

    def render_strips(self, size: Size | None = None) -> list[Strip]:
        return self.lines((size or self.size).region)

    def lines(self, crop: Region) -> list[Strip]:
        rows = self._rows({widget: _within(parts, crop) for widget, parts in self.uncovered.items()})
        return [Strip.join(strip for _, strip in sorted(row.items())) for row in rows[crop.y : crop.bottom]]

    def _rows(self, wanted: Areas) -> Rows:
        rows: Rows = [{} for _ in range(self.size.height)]
        for widget, parts in wanted.items():
            (left, top, _, _), _ = self.visible_widgets[widget]
            for x, y, width, height in parts:
                for row, strip in enumerate(widget.render_lines(Region(x - left, y - top, width, height)), y):
                    rows[row][x] = strip
        return rows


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
