"""The rail city map: which cells are in sight, and at what zoom."""

from typing import NamedTuple

from ....core.grid import Cell
from ....core.rails.components import Components
from ....core.rails.state import Position
from ....styles.inks import Ink
from ...widgets.canvas import Canvas
from ...widgets.panel import Panel
from .city_tiles import Highlights, Tiles

# A cell's width and height. The first two have room for station numbers.
CLOSE_UP = ((15, 5), (12, 4))
FROM_AFAR = (
    *((width, 3) for width in (11, 10, 9)),
    *((width, 2) for width in (11, 10, 9, 8, 7, 6)),
    *((width, 1) for width in (11, 9, 8, 7, 6, 5)),
)


class MapModel(NamedTuple):
    position: Position
    highlights: Highlights
    focus: Cell | None  # what must stay in sight
    close_up: bool


class CityMap(Panel[MapModel]):
    def __init__(self, parts: Components, *, id: str, classes: str) -> None:
        super().__init__(id=id, classes=classes)
        self._parts = parts
        self._corner = (0, 0)  # of the window, in cells from the map's own

    def draw(self, canvas: Canvas, model: MapModel) -> None:
        position, marks = model.position, model.highlights
        cells = [city.cell for city in position.map.cities]
        cells += [cell for player in position.players for cell in player.tokens]
        cells += [cell for cell, _ in marks.sites]
        columns, rows = (sorted(axis) for axis in zip(*cells, strict=True))
        span = columns[-1] - columns[0] + 1, rows[-1] - rows[0] + 1
        sizes = CLOSE_UP if model.close_up else CLOSE_UP + FROM_AFAR
        fitting = [(w, h) for w, h in sizes if span[0] * w <= canvas.width and span[1] * h <= canvas.height]
        width, height = fitting[0] if fitting else sizes[-1]
        focus = model.focus or position.map.cities[-1].cell
        centred = marks.ghost is not None
        left = self._scrolled(0, (columns[0], columns[-1], focus[0]), width, canvas.width, centred)
        top = self._scrolled(1, (rows[0], rows[-1], focus[1]), height, canvas.height, centred)
        self._corner = left, top
        Tiles(canvas, self._parts, position, marks, (left, top), (width, height)).draw()
        if not fitting:
            corner = columns[0] * width - left, rows[0] * height - top
            _draw_edges(canvas, corner, (span[0] * width, span[1] * height))

    def _scrolled(self, axis: int, cells: tuple[int, int, int], size: int, window: int, centred: bool) -> int:
        """Where the window starts on one axis. It moves only when the focus would leave it."""
        low, high, focus = cells[0] * size, (cells[1] + 1) * size, cells[2] * size
        if high - low <= window:
            return (low + high - window) // 2
        start = self._corner[axis]
        if centred or not start <= focus <= start + window - size:
            start = focus + (size - window) // 2
        return max(low, min(start, high - window))


def _draw_edges(canvas: Canvas, corner: tuple[int, int], size: tuple[int, int]) -> None:
    """Point the way to whatever is out of sight."""
    across, down = canvas.width // 2, canvas.height // 2
    for hidden, x, y, arrow in (
        (corner[0] < 0, 0, down, "◄"),
        (corner[1] < 0, across, 0, "▲"),
        (corner[0] + size[0] > canvas.width, canvas.width - 1, down, "►"),
        (corner[1] + size[1] > canvas.height, across, canvas.height - 1, "▼"),
    ):
        if hidden:
            canvas.write(x, y, arrow, Ink("dim", reverse=True))
