"""The two things that every game extends: a move, and what a seat sees when it makes one."""

from typing import ClassVar, TypeVar

from msgspec import Struct


class Move(Struct, frozen=True, tag=True):
    """One small step. `str(move)` is the text that `Game.parse` reads."""

    # People make their own rolls even when nothing else is possible.
    is_roll: ClassVar[bool] = False


class View(Struct, frozen=True):
    """What one seat may know. Each game adds its own fields."""

    seat: int | None  # None for a spectator
    turn: int | None  # whose turn it is, or None once the game is over
    turns_played: int


V = TypeVar("V", bound=View)
M = TypeVar("M", bound=Move)
