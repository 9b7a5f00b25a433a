"""What a player can pick. One option may be several moves, when the later ones need no thought."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ....core.games.rails.moves import Buy, Deliver, Move, Place
from ....core.games.rails.rules.hauls import Way
from ...widgets.canvas import Line

NUMBERED_ROWS = 5  # a small window shows no more, and a number must not pick what is out of sight


class Option(Struct, frozen=True):
    label: Line
    moves: tuple[Move, ...] = ()  # none if it is out of reach
    objection: str = ""  # why it is out of reach, or else a warning to give first
    number: int | None = None  # the key that picks it
    way: Way | None = None

    @property
    def is_delivery(self) -> bool:
        """Whether it sets a cube on its way, and then goes the best one."""
        return any(isinstance(move, Deliver) for move in self.moves)

    @property
    def is_shown_first(self) -> bool:
        """A city or an Upgrade is bought for good, and its label does not say all that it does."""
        return any(isinstance(move, Place | Buy) for move in self.moves)

    @property
    def place(self) -> Place | None:
        last = self.moves[-1] if self.moves else None
        return last if isinstance(last, Place) else None


class Row(Struct, frozen=True):
    """Options of one kind. Those of a city are its turnings."""

    options: Sequence[Option]
    head: Line = ()
    start: int = 0  # the option that the cursor starts on
    city: str = ""

    @property
    def usable(self) -> list[int]:
        return [index for index, option in enumerate(self.options) if option.moves]


def numbered(options: Sequence[Option], numbers: Iterable[int]) -> list[Option]:
    first = [replace(option, number=number) for option, number in zip(options, numbers, strict=False)]
    return [*first, *options[len(first) :]]


def numbered_rows(rows: Sequence[Row]) -> list[Row]:
    first = enumerate(rows[:NUMBERED_ROWS], start=1)
    return [*(replace(row, options=numbered(row.options, [n])) for n, row in first), *rows[NUMBERED_ROWS:]]
