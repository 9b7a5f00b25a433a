"""The two things that every game extends: a move, and what a seat sees when it makes one."""

from typing import ClassVar, TypeVar

from msgspec import Struct

from .notation import spelt


class Move(Struct, frozen=True, tag=True):
    """One small step. `str(move)` is the text that `Game.parse` reads."""

    # People make their own rolls even when nothing else is possible.
    is_roll: ClassVar[bool] = False

    def __str__(self) -> str:
        return spelt(self)


class View(Struct, frozen=True):
    """What one seat may know. Each game adds its own fields."""

    seat: int | None  # None for a spectator
    turn: int | None  # whose turn it is, or None once the game is over
    turns_played: int

    @property
    def is_my_turn(self) -> bool:
        return self.turn is not None and self.turn == self.seat


V = TypeVar("V", bound=View)
M = TypeVar("M", bound=Move)
