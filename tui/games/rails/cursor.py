"""The cursor over a step's options: a row, an option of each row, and on the map a cell."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from ....core.games.rails.choices.cells import CellOptions
from ....core.games.rails.choices.option import Option
from ....core.games.rails.components import Components
from ....core.games.rails.moves import Buy, Lift, Move, Place, Site, Track
from ....core.games.rails.state import Placing, View, Working
from ....core.grid import STEPS, Cell
from ....core.tuples import put
from ...widgets.choices import cycle
from .rows import Row, cell_rows, first_cell_row, first_turn_row, step_rows, turn_rows


class Cursor(Struct, frozen=True):
    rows: Sequence[Row]
    columns: tuple[int, ...]  # the option that each row is on
    row: int
    cells: CellOptions | None = None
    cell: Cell | None = None

    @classmethod
    def first(cls, parts: Components, view: View, pictures: bool) -> "Cursor":
        """The cursor for any step but clean-up."""
        match view.position.task:
            case None:
                rows = turn_rows(parts, view)
                return cls._over(rows, first_turn_row(rows))
            case Placing() | Working("build" | "fund") if (cells := CellOptions(parts, view)).cells:
                return cls._at(cells, cells.first_cell())
            case _:
                return cls._over(step_rows(parts, view, pictures), 0)

    @classmethod
    def _over(cls, rows: Sequence[Row], row: int) -> "Cursor":
        return cls(rows, tuple(each.start for each in rows), row)

    @classmethod
    def _at(cls, cells: CellOptions, cell: Cell) -> "Cursor":
        rows = cell_rows(cells, cell)
        return replace(cls._over(rows, first_cell_row(cells, cell, rows)), cells=cells, cell=cell)

    @property
    def option(self) -> Option:
        return self.rows[self.row].options[self.columns[self.row]]

    @property
    def moves(self) -> tuple[Move, ...]:
        return self.option.moves

    @property
    def on_the_map(self) -> bool:
        return any(isinstance(move, Site | Track | Lift) for move in self.moves)

    @property
    def is_shown_first(self) -> bool:
        """Whether a number only goes here. A city's or an Upgrade's label does not say all that it does."""
        return self.option.ends_in(Place, Buy)

    def on(self, row: int, column: int) -> "Cursor":
        return replace(self, row=row, columns=put(self.columns, row, column))

    def on_cell(self, cell: Cell) -> "Cursor":
        """Stay with the same city, if it can go there."""
        if self.cells is None or cell not in self.cells.cells or (cell == self.cell and self.on_the_map):
            return self
        there, city = self._at(self.cells, cell), self.rows[self.row].city
        same = (index for index, row in enumerate(there.rows) if city and row.city == city and row.usable)
        return replace(there, row=next(same, there.row))

    def on_number(self, number: int) -> "Cursor | None":
        for index, row in enumerate(self.rows):
            for column in (self.columns[index], *range(len(row.options))):
                if row.number(column) == number:
                    return self.on(index, column)
        return None

    def on_plan(self, plan: Sequence[Move]) -> "Cursor":
        """Go to the option that makes most of these moves. It may boost with fewer cards to the same end."""
        here = self.on_cell(plan[0].cell) if isinstance(plan[0], Site | Track | Lift) else self

        def likeness(there: Cursor) -> tuple[bool, int]:
            same = [one == other for one, other in zip(there.moves, plan, strict=False)]
            return same.count(True) == len(there.moves), same.count(True)

        spots = [here.on(index, column) for index, row in enumerate(here.rows) for column in row.usable]
        return max(spots, key=likeness)

    def moved(self, side: int) -> "Cursor":
        """On the map, go to another cell. In a list, go to another row, or along this one."""
        across, down = STEPS[side]
        if self.cells and self.cell is not None and self.on_the_map:
            return self.on_cell(_nearest(self.cell, self.cells.cells, side))
        return self.varied(across) if across else self._stepped_row(down)

    def stepped(self, by: int) -> "Cursor":
        """In a list, go to the next row. On the map, where the arrows are busy, go along a row first."""
        row, column = self.rows[self.row], self.columns[self.row]
        if not self.cells:
            return self._stepped_row(by)
        if not row.city and column + by in row.usable:
            return self.on(self.row, column + by)
        there = self._stepped_row(by)
        entered = there.rows[there.row]
        return there if entered.city else there.on(there.row, entered.usable[0 if by > 0 else -1])

    def varied(self, by: int) -> "Cursor":
        return self.on(self.row, cycle(self.rows[self.row].usable, self.columns[self.row], by))

    def _stepped_row(self, by: int) -> "Cursor":
        """A row that is left goes back to its start, but a city stays as it was turned."""
        left, usable = self.rows[self.row], [index for index, row in enumerate(self.rows) if row.usable]
        here = self if left.city or len(usable) == 1 else self.on(self.row, left.start)
        return replace(here, row=cycle(usable, self.row, by))


def _nearest(here: Cell, cells: Sequence[Cell], side: int) -> Cell:
    """The nearest cell that way, where straight ahead counts as nearer."""
    across, down = STEPS[side]
    distances: dict[Cell, int] = {}
    for cell in cells:
        x, y = cell[0] - here[0], cell[1] - here[1]
        if (ahead := x * across + y * down) > 0:
            distances[cell] = ahead + 2 * abs(x * down + y * across)
    return min(distances, key=distances.__getitem__, default=here)
