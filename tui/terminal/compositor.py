"""A compositor that asks widgets only for the lines that changed, and are not covered.

Textual's asks every widget on the screen at each update, which is a third of the cost of a cursor key.
"""

from collections.abc import Iterable
from typing import Any

from textual._compositor import ChopsUpdate, Compositor
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip


class SparingCompositor(Compositor):
    _changed: list[Region] | None = None  # during a partial update

    def render_partial_update(self) -> ChopsUpdate | None:
        self._changed = list(self._dirty_regions)
        try:
            return super().render_partial_update()
        finally:
            self._changed = None

    def lines(self, crop: Region) -> list[Strip]:
        self._changed = [crop]
        try:
            chops = self._render_chops(crop, crop.line_range.__contains__)
        finally:
            self._changed = None
        return [Strip.join(chops[y].values()) for y in crop.line_range]

    def _get_renders(self, crop: Region | None = None) -> Iterable[tuple[Region, Region, list[Strip]]]:
        undrawn = [self.size.region] if self._changed is None else self._changed
        for widget, (region, clip) in self.visible_widgets.items():  # from the front to the back
            shown = region.intersection(clip)
            if shown.area and (wanted := [each for each in undrawn if shown.overlaps(each)]):
                span = Region.from_union(wanted)
                rows = shown.intersection(Region(shown.x, span.y, shown.width, span.height))
                yield region, rows, widget.render_lines(rows.translate(-region.offset))
                undrawn = [piece for each in undrawn for piece in _without(each, shown)]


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


def lines_of(screen: Screen[Any], crop: Region) -> list[Strip]:
    """What a screen shows in some whole rows, on top or not. Nothing until it has been laid out."""
    compositor = screen._compositor  # pyright: ignore[reportPrivateUsage]
    assert isinstance(compositor, SparingCompositor)
    return compositor.lines(crop) if compositor.size == screen.size else []
