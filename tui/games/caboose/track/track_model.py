"""All that is drawn on the table, whether in pictures or in lines."""

from typing import NamedTuple

from .....core.games.caboose.components import Card
from .....core.games.caboose.track import Piece, Track
from .....core.grid import EAST
from ..stills import Flight


class TrackModel(NamedTuple):
    track: Track
    aim: Track  # what the camera looks at, which stays put through an animation
    turn: int
    pictures: bool
    fresh: int = 0  # how many of the front cards were laid in the last round
    ghost: Piece | None = None  # the card that the cursor would lay
    doomed: int = 0  # how many of the back cards the cursor's pass would take
    stop: Piece | None = None  # where that pass would move the caboose
    onward: float = 0.0  # how far the caboose is from its card to the next
    tipped_by: str = ""  # the name of whoever has just derailed the caboose
    flights: tuple[Flight, ...] = ()
    pile_row: int = 0  # where they are bound

    def is_fresh(self, index: int) -> bool:
        return index >= len(self.track.pieces) - self.fresh

    def unrolled(self) -> "TrackModel":
        """The same cards in one row, for a window too low for bends. Only the ghost still turns."""
        cells = {piece.cell: (place, 0) for place, piece in enumerate(self.aim.pieces)}

        def straight(piece: Piece) -> Piece:
            return Piece(Card(piece.card.number, broken=piece.card.broken), cells[piece.cell], EAST, EAST)

        ghost = self.ghost
        if ghost:
            ghost = Piece(
                ghost.card, (len(cells), 0), EAST, (EAST + ghost.heading_out - ghost.heading_in) % 4
            )
        return self._replace(
            track=Track(tuple(map(straight, self.track.pieces)), self.track.caboose),
            aim=Track(tuple(map(straight, self.aim.pieces)), self.aim.caboose),
            ghost=ghost,
            stop=self.stop and straight(self.stop),
            flights=tuple(each._replace(source=each.source and cells[each.source]) for each in self.flights),
        )
