"""Which part of the table is in sight, and how large its cards are."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region, Size, clamp

from .....core.games.caboose.track import Track
from .....core.grid import Cell, beside
from ..cards import Box

# A close zoom must leave room for this many rows of cards, or the next curve would lead out of sight.
FEWEST_ROWS = 3


class Camera(NamedTuple):
    card: Size  # in the terminal's cells, as is the window
    window: Region
    turn: int  # in which the zoom was chosen

    def box(self, cell: Cell) -> Box:
        width, height = self.card
        return cell[0] * width - self.window.x, cell[1] * height - self.window.y, width, height

    def glimpses(self, cell: Cell) -> bool:
        """Say whether any part of a cell is in sight."""
        x, y, width, height = self.box(cell)
        return -width < x < self.window.width and -height < y < self.window.height

    def shows(self, cells: Sequence[Cell]) -> bool:
        return self.window.contains_region(_bounds(cells, self.card))


def aimed(camera: Camera | None, track: Track, turn: int, window: Size, zooms: Sequence[Size]) -> Camera:
    """Zoom only between turns, and pan only when something that matters would be out of sight."""
    cells = [*(piece.cell for piece in track.pieces), track.end[0]]
    # A note that comes or goes changes only the window's height, and that is no reason to zoom.
    if camera and (camera.card not in zooms or camera.window.width != window.width):
        camera = None
    if camera and camera.turn == turn and camera.card.height <= window.height:
        card = camera.card
    else:
        card = _zoom(cells, track.caboose, window, zooms, camera.card if camera else None)
    needed = cells if _fits(cells, card, window) else _front_part(cells[track.caboose :], card, window)
    if camera and camera.card == card:
        # A note takes its rows from the top, so keeping the bottom edge keeps the picture still.
        kept = Camera(card, Region(camera.window.x, camera.window.bottom - window.height, *window), turn)
        if kept.shows(needed):
            return kept
    # If there is room, looking one card further ahead saves panning again at the next.
    if _fits(further := [*cells[-len(needed) - 1 :], beside(*track.end)], card, window):
        needed = further
    middles = ([*cells[first:], *needed] for first in reversed(range(len(cells))))
    choices = (
        Camera(card, _centred(_bounds(each, card), _bounds(needed, card), window), turn) for each in middles
    )
    return max(choices, key=lambda choice: sum(choice.shows([cell]) for cell in cells))


def _centred(middle: Region, needed: Region, window: Size) -> Region:
    """A window as nearly centred on one region as it can be while it holds another."""
    left = clamp(middle.x + (middle.width - window.width) // 2, needed.right - window.width, needed.x)
    top = clamp(middle.y + (middle.height - window.height) // 2, needed.bottom - window.height, needed.y)
    return Region(left, top, *window)


def _zoom(
    cells: Sequence[Cell], caboose: int, window: Size, zooms: Sequence[Size], last: Size | None
) -> Size:
    """The largest cards that show all ahead of the caboose. The very largest must show the whole track."""
    for card in zooms:
        room = window
        if last and card.width > last.width:  # zooming in takes a card to spare, so that it does not waver
            room = Size(window.width - card.width, window.height - card.height)
        wanted = cells if card == zooms[0] else cells[caboose:]
        rows = 1 if card in zooms[-2:] else FEWEST_ROWS
        if rows * card.height <= window.height and _fits(wanted, card, room):
            return card
    return zooms[-1]


def _front_part(cells: Sequence[Cell], card: Size, window: Size) -> Sequence[Cell]:
    """As many of the last cells as fit together."""
    parts = (cells[first:] for first in range(len(cells)))
    return next((part for part in parts if _fits(part, card, window)), cells[-1:])


def _fits(cells: Sequence[Cell], card: Size, window: Size) -> bool:
    bounds = _bounds(cells, card)
    return bounds.width <= window.width and bounds.height <= window.height


def _bounds(cells: Sequence[Cell], card: Size) -> Region:
    columns, rows = zip(*cells, strict=True)
    return Region.from_corners(
        min(columns) * card.width,
        min(rows) * card.height,
        (max(columns) + 1) * card.width,
        (max(rows) + 1) * card.height,
    )
