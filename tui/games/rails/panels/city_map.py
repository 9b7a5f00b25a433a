"""The map's panel: which cells are in sight, and at what size."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from .....core.games.rails.components import Components
from .....core.games.rails.railmap import RailMap
from .....core.games.rails.state import Position
from .....core.grid import Cell
from .....styles.inks import Ink
from ....widgets.canvas import LOWER, UPPER, Canvas
from ....widgets.panel import Panel
from ..highlights import Highlights
from ..pictures.map_drawing import MapDrawing
from ..pictures.tiles import Size

CLOSE_UP, FROM_AFAR = Size(13, 3, 2, 1, 1), Size(8, 2, 0, 1, 0)
SIZES = (
    Size(29, 7, 4, 3, 2),
    Size(21, 5, 4, 2, 2),
    Size(21, 3, 3, 2, 1),
    Size(17, 5, 3, 1, 1),
    Size(15, 3, 3, 1, 1),
    CLOSE_UP,
    Size(11, 3, 2, 1, 1),
    Size(13, 5, 1, 1, 1),
    Size(11, 3, 1, 1, 1),
    Size(11, 5, 0, 1, 1),
    Size(11, 3, 0, 1, 1),
    Size(9, 3, 0, 1, 1),
    Size(8, 7, 0, 1, 0),
    Size(8, 5, 0, 1, 0),
    Size(8, 3, 0, 1, 0),
    FROM_AFAR,
)
LINE_SIZES = tuple(size for size in SIZES if size.yard == 1 and size.skyline <= 2)


class MapModel(NamedTuple):
    position: Position
    highlights: Highlights
    fresh: frozenset[Cell]  # what changed in the last round
    zoomed: bool
    starred: bool
    pictures: bool


def span_of(rail_map: RailMap) -> tuple[range, range]:
    """The columns and the rows that have cities."""
    columns, rows = zip(*(city.cell for city in rail_map.cities), strict=True)
    return range(min(columns), max(columns) + 1), range(min(rows), max(rows) + 1)


def overflows(rail_map: RailMap, width: int) -> bool:
    return len(span_of(rail_map)[0]) * FROM_AFAR.pitch[0] - FROM_AFAR.gap > width


class CityMap(Panel[MapModel]):
    def __init__(self, parts: Components, *, id: str, classes: str) -> None:
        super().__init__(id=id, classes=classes)
        self._parts = parts
        self._corner = (0, 0)  # of the window, from the first city's
        self._spans = range(0), range(0)  # as this turn began, so that the scale holds still within it
        self._turn: int | None = None
        self._layout_for: object = None
        self._land_for: object = None
        self._land = Canvas(0, 0)

    def draw(self, canvas: Canvas, model: MapModel) -> None:
        position, marks, window = model.position, model.highlights, (canvas.width, canvas.height)
        spans = span_of(position.map)
        if self._turn != position.turns_played:
            self._turn, self._spans = position.turns_played, spans
        size = _size_for(self._spans, window, model.pictures)
        if model.zoomed:
            size = CLOSE_UP if size.skyline < CLOSE_UP.skyline else FROM_AFAR
        # The window stays where it is until the map or the size changes, or the focus would leave it.
        recentre, self._layout_for = self._layout_for != (spans, size, window), (spans, size, window)
        left, top = (
            self._scrolled(axis, spans[axis], window[axis], size, marks, recentre) for axis in (0, 1)
        )
        self._corner = left, top
        land_for = position, size, window, self._corner, model.fresh, marks.route, model.pictures
        if land_for != self._land_for:
            self._land_for, self._land = land_for, Canvas(*window)
            land = MapDrawing(self._land, self._parts, position, size, self._corner, model.pictures)
            land.land(model.fresh, marks.route)
        canvas.letters = [row[:] for row in self._land.letters]
        canvas.inks = [row[:] for row in self._land.inks]
        canvas.targets = self._land.targets[:]
        MapDrawing(canvas, self._parts, position, size, self._corner, model.pictures).marks(
            marks, model.starred
        )
        _point_beyond(canvas, spans, size, self._corner)

    def _scrolled(
        self, axis: int, span: range, room: int, size: Size, marks: Highlights, recentre: bool
    ) -> int:
        """Where the window starts on one axis."""
        pitch, body = size.pitch[axis], (size.width, size.height)[axis]
        low, high = span[0] * pitch, span[-1] * pitch + body
        at_rest = not marks.focus and high - low <= room
        start = (low + high - room) // 2 if recentre or at_rest else self._corner[axis]
        if high - low <= room:
            start = max(min(start, low), high - room)  # no city is out of sight for longer than need be
        elif axis == 0 and not size.gap_below:
            body = pitch  # the cubes may lie in the gap
        for cell in marks.focus:
            start = max(min(start, cell[axis] * pitch), cell[axis] * pitch + body - room)
        return start


@lru_cache(maxsize=8)
def _size_for(spans: tuple[range, range], window: Cell, pictures: bool) -> Size:
    """The largest size that shows every city with room to try one more, or else the one that hides least."""

    def overflow(size: Size) -> float:
        hidden = 0.0
        for axis, gap in enumerate((size.gap, size.gap_below)):
            needed = (len(spans[axis]) + 1) * size.pitch[axis] - gap
            hidden += max(0, needed - window[axis]) / FROM_AFAR.pitch[axis]
        return hidden

    return min(SIZES if pictures else LINE_SIZES, key=overflow)


def _point_beyond(canvas: Canvas, spans: tuple[range, range], size: Size, corner: Cell) -> None:
    """Point the way to cities that are out of sight."""
    (across, down), (left, top), (columns, rows) = size.pitch, corner, spans
    right, bottom, xs, ys = canvas.width - 1, canvas.height - 1, range(canvas.width), range(canvas.height)
    if columns[0] * across < left:
        _draw_arrow(canvas, "←", [(0, y) for y in ys])
    if rows[0] * down + size.skyline < top:
        _draw_arrow(canvas, "↑", [(x, 0) for x in xs])
    if columns[-1] * across + size.width > left + canvas.width:
        _draw_arrow(canvas, "→", [(right, y) for y in ys])
    if rows[-1] * down + size.height > top + canvas.height:
        _draw_arrow(canvas, "↓", [(x, bottom) for x in xs])


def _draw_arrow(canvas: Canvas, arrow: str, edge: Sequence[Cell]) -> None:
    """Draw an arrow as near the middle of an edge as it can be without spoiling a name or a number."""

    def harm(place: int) -> tuple[int, int]:
        x, y = edge[place]
        near = canvas.letters[y][max(0, x - 1) : x + 2]
        return sum(letter not in (" ", UPPER, LOWER) for letter in near), abs(place - len(edge) // 2)

    canvas.write(*edge[min(range(len(edge)), key=harm)], arrow, Ink("dim", reverse=True))
