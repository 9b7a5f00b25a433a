"""A compositor that asks only the widgets that changed for their lines.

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

    def _get_renders(self, crop: Region | None = None) -> Iterable[tuple[Region, Region, list[Strip]]]:
        if (undrawn := self._changed) is None:
            yield from super()._get_renders(crop)
            return
        for widget, (region, clip) in self.visible_widgets.items():  # from the front to the back
            shown = region.intersection(clip)
            if shown.area and any(map(shown.overlaps, undrawn)):
                yield region, clip, widget.render_lines(shown.translate(-region.offset))
                undrawn = [each for each in undrawn if not shown.contains_region(each)]


def draw_sparingly(screen: Screen[Any]) -> None:
    """Call this before the screen is first laid out."""
    screen._compositor = SparingCompositor()  # pyright: ignore[reportPrivateUsage]
