"""What the app opens with."""

from typing import Literal

from msgspec import Struct

from .table.new_game import NewGame
from .table.table import Table


class Puzzles(Struct, frozen=True):
    """The puzzles that are due, in one game or in all."""

    game: str | None = None


class Invitation(Struct, frozen=True):
    """A shared table, by its code."""

    code: str


Opening = Table | NewGame | Invitation | Puzzles | Literal["daily"] | None  # None is the menu


class ToLines(Struct, frozen=True):
    """The player has asked to carry on in plain lines."""

    opening: Opening
