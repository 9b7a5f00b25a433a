"""The options of a step, laid out in rows, with the numbers that pick them."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from ....core.games.rails.choices.cells import CellOptions
from ....core.games.rails.choices.option import Option
from ....core.games.rails.choices.steps import shifting, shifts_by_cube, step_options
from ....core.games.rails.choices.turn import TurnOptions
from ....core.games.rails.components import ROLES, Components
from ....core.games.rails.moves import Done
from ....core.games.rails.state import View, Working
from ....core.grid import Cell
from ....styles.inks import BOLD, DIM, bold
from ...widgets.canvas import Line
from .marks import ROLE_HUES, cube_mark

NUMBERED_ROWS = 5  # a small window shows no more, and a number must not pick what is out of sight
LAST_NUMBER = 9


class Row(Struct, frozen=True):
    """Options of one kind. Those of a city are its turnings."""

    options: Sequence[Option]
    numbers: Sequence[int | None] = ()  # the keys that pick its first options
    head: Line = ()
    start: int = 0  # the option that the cursor starts on
    city: str = ""

    @property
    def usable(self) -> list[int]:
        return [index for index, option in enumerate(self.options) if option.moves]

    def number(self, column: int) -> int | None:
        return self.numbers[column] if column < len(self.numbers) else None


def turn_rows(parts: Components, view: View) -> list[Row]:
    """A row for each role, and in the Action one for the Engine."""
    turn, acting = TurnOptions(parts, view), view.position.phase == "action"
    rows: list[Row] = []
    for place, role in enumerate(ROLES):
        options = turn.actions(role) if acting else turn.roles(role)
        rows.append(Row([*options], (2 * place + 1, 2 * place + 2), [(role.title(), bold(ROLE_HUES[role]))]))
    return [*rows, Row([*turn.engine()], (9, 0), [("Engine", BOLD)])] if acting else rows


def first_turn_row(rows: Sequence[Row]) -> int:
    """Start on a delivery if there is one, and else on the first thing that achieves something."""
    deliver = ROLES.index("deliver")
    best = rows[deliver].options[0]
    if len(best.moves) > 1 and not best.objection:
        return deliver
    usable = [index for index, row in enumerate(rows) if row.usable]
    # A stray Enter should neither spend money nor shift a cube to no end.
    doubtful = deliver, ROLES.index("upgrade")
    return min(usable, key=lambda index: (index in doubtful, bool(rows[index].options[0].objection)))


def step_rows(parts: Components, view: View, pictures: bool) -> list[Row]:
    """A row for each option, and in a Deliver Action for each cube."""
    position, rows = view.position, list[Row]()
    if position.task == Working("deliver", 0):
        for shifts in shifts_by_cube(parts, position):
            head = [cube_mark(shifts[0].colour, pictures), f" {shifts[0].source.title()}"]
            rows.append(Row([_without_cube(shifting(parts, position, shift)) for shift in shifts], head=head))
    rows += [Row([option]) for option in step_options(parts, view)]
    return [replace(row, numbers=(n,)) if n <= NUMBERED_ROWS else row for n, row in enumerate(rows, start=1)]


def _without_cube(shift: Option) -> Option:
    """A shift for a row whose head shows the cube, so that an arrow to its city will do."""
    _, to_city, *gains = shift.short
    return replace(shift, short=(str(to_city).replace(" to ", "→ "), *gains))


def cell_rows(cells: CellOptions, cell: Cell) -> list[Row]:
    """A row for each city of the pool, and one for the tokens and whatever needs no cell."""
    rows = [
        Row(city.options, [number] * len(city.options), start=city.cheapest, city=city.city)
        for number, city in enumerate(cells.cities(cell), start=1)
    ]
    tokens, laying = cells.tokens(cell)[:LAST_NUMBER], cell in cells.laying
    if laying:
        tokens = [replace(option, short=("╪" * laid,)) for laid, option in enumerate(tokens, start=1)]
    if not (options := [*tokens, *cells.others()]):
        return rows
    # Beside cities, tokens have no numbers: one that is not their count would mislead.
    numbers = [
        0 if option.ends_in(Done) else None if rows and laying else number
        for number, option in enumerate(options, start=len(rows) + 1)
    ]
    if laying:
        return [*rows, Row(options, numbers, [("Lay track", DIM)], cells.enough(cell, tokens))]
    return [*rows, Row(options, numbers)]


def first_cell_row(cells: CellOptions, cell: Cell, rows: Sequence[Row]) -> int:
    """Start on the city that does most for the Routes, if one can go here."""
    usable = [index for index, row in enumerate(rows) if row.usable]
    cities = [index for index in usable if rows[index].city]
    return max(cities, key=lambda index: cells.gain(cell, rows[index].city), default=usable[0])
