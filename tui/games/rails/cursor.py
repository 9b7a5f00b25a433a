"""The cursor over the legal moves: a row, and a variant of each row."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from ....core.grid import STEPS, Cell
from ....core.rails.moves import Move
from ....core.tuples import put
from ...widgets.choices import cycle
from .options import ON_THE_MAP, Row


class Cursor(Struct, frozen=True):
    rows: Sequence[Row] = ()
    variants: tuple[int, ...] = ()
    row: int = 0

    @property
    def move(self) -> Move | None:
        return self.move_in(self.row) if self.rows else None

    @property
    def alternatives(self) -> tuple[Move, ...]:
        return self.rows[self.row].moves

    def move_in(self, row: int) -> Move | None:
        moves = self.rows[row].moves
        return moves[self.variants[row]] if moves else None

    def on(self, move: Move) -> "Cursor":
        row = next(index for index, each in enumerate(self.rows) if move in each.moves)
        return Cursor(self.rows, put(self.variants, row, self.rows[row].moves.index(move)), row)

    def on_cell(self, cell: object) -> "Cursor | None":
        """Go to a move in this cell, of the same kind as now if there is one."""
        moves = (move for row in (self.rows[self.row], *self.rows) for move in row.moves)
        return next(
            (self.on(move) for move in moves if isinstance(move, ON_THE_MAP) and move.cell == cell), None
        )

    def stepped(self, by: int) -> "Cursor":
        return replace(
            self, row=cycle([index for index, row in enumerate(self.rows) if row.moves], self.row, by)
        )

    def varied(self, by: int) -> "Cursor":
        return self.on(cycle(self.alternatives, self.move, by))

    def steered(self, here: Cell, side: int) -> "Cursor | None":
        """Go to the nearest legal cell that way, where straight ahead counts as nearer."""
        across, down = STEPS[side]
        distances: dict[Move, int] = {}
        for move in self.alternatives:
            assert isinstance(move, ON_THE_MAP)
            x, y = move.cell[0] - here[0], move.cell[1] - here[1]
            if (ahead := x * across + y * down) > 0:
                distances[move] = ahead + 2 * abs(x * down + y * across)
        return self.on(min(distances, key=distances.__getitem__)) if distances else None
