"""A game of Kit & Caboodle. Only the seed is secret."""

from msgspec import Struct

from ... import base
from .sheet import VARIANTS, BoodleSheet

ROLLS = 3


class Position(Struct, frozen=True):
    variant: str
    sheets: tuple[BoodleSheet, ...]
    first: int
    turns_played: int = 0
    rolls: int = 0  # made this turn
    dice: tuple[str, ...] = ()  # before a turn's first roll, what the turn before scored with
    kept: tuple[int, ...] = ()  # the dice that sat out the last roll

    @property
    def categories(self) -> tuple[str, ...]:
        return VARIANTS[self.variant]

    @property
    def turns_left(self) -> int:
        return len(self.sheets) * len(self.sheets[0]) - self.turns_played

    @property
    def round(self) -> int:
        return self.turns_played // len(self.sheets) + 1

    @property
    def turn(self) -> int:
        return (self.first + self.turns_played) % len(self.sheets)

    def open_categories(self, seat: int) -> list[str]:
        return [
            name for name, points in zip(self.categories, self.sheets[seat], strict=True) if points is None
        ]


class State(Struct, frozen=True):
    seed: str
    position: Position


class View(base.View, frozen=True):
    position: Position
