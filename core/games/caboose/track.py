"""The track on its grid, and the caboose on the track."""

from typing import Literal

from msgspec import Struct

from ...grid import EAST, Cell, beside
from .components import Card

Way = Literal["straight", "left", "right"]
TURNS: dict[Way, int] = {"straight": 0, "left": -1, "right": 1}


class Piece(Struct, frozen=True, array_like=True):
    """A card on the table."""

    card: Card
    cell: Cell
    heading_in: int
    heading_out: int


class Track(Struct, frozen=True):
    pieces: tuple[Piece, ...] = ()  # back to front
    caboose: int = 0

    @property
    def room(self) -> int:
        """How many steps the caboose can take without derailing."""
        return len(self.pieces) - 1 - self.caboose

    @property
    def end(self) -> tuple[Cell, int]:
        """The cell where the next card goes, and the heading on which the track enters it."""
        if not self.pieces:
            return (0, 0), EAST
        front = self.pieces[-1]
        return beside(front.cell, front.heading_out), front.heading_out

    def extended(self, card: Card, way: Way) -> "Track":
        cell, heading = self.end
        return Track((*self.pieces, Piece(card, cell, heading, (heading + TURNS[way]) % 4)), self.caboose)

    def open_ways(self) -> list[Way]:
        """The ways that the next card may go, and still leave the track a way to go on."""
        cell, heading = self.end
        taken = {cell, *[piece.cell for piece in self.pieces]}
        return [way for way, turn in TURNS.items() if _escapes(cell, (heading + turn) % 4, taken)]

    def advanced(self, steps: int) -> tuple["Track", int, int]:
        """Move the caboose. Also return the broken cards it entered, and the steps it fell short."""
        made = min(steps, self.room)
        entered = self.pieces[self.caboose + 1 : self.caboose + 1 + made]
        broken = sum([piece.card.broken for piece in entered])
        return Track(self.pieces, self.caboose + made), broken, steps - made

    def shortened(self) -> tuple["Track", Card]:
        """Take up the back card, which must not be the caboose's."""
        return Track(self.pieces[1:], self.caboose - 1), self.pieces[0].card


def _escapes(cell: Cell, heading: int, taken: set[Cell]) -> bool:
    """Say whether empty cells lead out of the track's bounding rectangle, on leaving its front `cell`.

    As in a maze, keep one hand on the wall. The track is one wall, so the walk either gets out or comes
    back to its start, and its length depends on the cards and not on the area that they enclose.
    """
    here = beside(cell, heading)
    if here in taken:
        return False
    columns, rows = zip(*taken, strict=True)
    west, east, north, south = min(columns), max(columns), min(rows), max(rows)
    heading = (heading + TURNS["left"]) % 4  # which puts the front card on the left
    start = here, heading
    while west < here[0] < east and north < here[1] < south:
        ahead, left = beside(here, heading), (heading + TURNS["left"]) % 4
        if ahead in taken:
            heading = (heading + TURNS["right"]) % 4
        elif beside(ahead, left) in taken:
            here = ahead
        else:
            here, heading = beside(ahead, left), left
        if (here, heading) == start:
            return False
    return True
