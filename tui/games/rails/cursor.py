"""The cursor over a step's menu: a row, and for every row a place and a way."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from ....core.games.rails.choices.rows import Menu, Option, Row
from ....core.games.rails.moves import Buy, Choose, Discard, Done, Move, Take, Track
from ....core.grid import Cell
from ....core.tuples import put


class Cursor(Struct, frozen=True):
    rows: Sequence[Row]
    row: int
    picks: tuple[tuple[int, int], ...]  # each row's place, and its way there

    @classmethod
    def first(cls, menu: Menu) -> "Cursor":
        return cls(menu.rows, menu.default, ((0, 0),) * len(menu.rows))

    @property
    def option(self) -> Option:
        return self.option_of(self.row)

    @property
    def places(self) -> Sequence[Sequence[Option]]:
        return self.rows[self.row].places

    @property
    def place(self) -> int:
        return self.picks[self.row][0]

    @property
    def ways(self) -> Sequence[Option]:
        return self.places[self.place]

    def option_of(self, row: int) -> Option:
        place, way = self.picks[row]
        return self.rows[row].places[place][way]

    def on_row(self, row: int) -> "Cursor":
        return replace(self, row=row % len(self.rows))

    def next_place(self, by: int) -> "Cursor":
        return self._on(self.row, (self.place + by) % len(self.places), 0)

    def next_way(self) -> "Cursor":
        return self._on(self.row, self.place, (self.picks[self.row][1] + 1) % len(self.ways))

    def on_cell(self, cell: Cell) -> "Cursor":
        """Take every row that can go to this cell there, so that the cities can be compared in it."""
        picks = list(self.picks)
        for index, row in enumerate(self.rows):
            cells = [ways[0].cell for ways in row.places]
            if cell in cells and self.option_of(index).cell != cell:
                picks[index] = cells.index(cell), 0
        return replace(self, picks=tuple(picks))

    def on_plan(self, plan: Sequence[Move]) -> "Cursor":
        """Go to the option that makes most of these moves. It may boost with other cards to the same end."""
        if discards := sorted(takewhile(lambda move: isinstance(move, Discard), plan), key=str):
            plan = [Discard()] if Discard() in discards else [*discards, Done()]

        def likeness(there: Cursor) -> tuple[bool, int, bool]:
            moves = there.option.moves
            alike = len(moves) <= len(plan) and moves[1:] == tuple(plan[1 : len(moves)])
            exact = alike and moves[0] == plan[0]
            return exact or (alike and _same_but_for_cards(moves, plan[0])), len(moves), exact

        best = max((there for there in self._everywhere() if there.option.moves), key=likeness)
        # No option discards the whole hand a card at a time, and the first discards it at once.
        return best if likeness(best)[0] else self.on_row(0 if discards else self.row)

    def _on(self, row: int, place: int, way: int) -> "Cursor":
        return replace(self, row=row, picks=put(self.picks, row, (place, way)))

    def _everywhere(self) -> Iterator["Cursor"]:
        for index, row in enumerate(self.rows):
            for place, ways in enumerate(row.places):
                yield from (self._on(index, place, way) for way in range(len(ways)))


def _same_but_for_cards(moves: Sequence[Move], first: Move) -> bool:
    """Whether an option gets as much from a Role as a plan that begins with another boost."""
    match moves, first:
        case [Choose(role, boost), *_, last], Choose() if role == first.role:
            return isinstance(last, Buy) or (boost < first.boost and not isinstance(last, Take | Track))
        case _:
            return False
