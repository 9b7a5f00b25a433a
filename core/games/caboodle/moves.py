"""The moves, and their text: `roll`, `keep 1 2 5` (and roll the rest), `score wings`."""

import re
from itertools import combinations
from typing import ClassVar

from ... import base, game
from .components import DICE
from .sheet import CATEGORIES


class Roll(base.Move, frozen=True):
    is_roll: ClassVar[bool] = True
    keep: tuple[int, ...] = ()  # positions from 0, in order

    def __str__(self) -> str:
        return f"keep {' '.join(str(place + 1) for place in self.keep)}" if self.keep else "roll"


class Score(base.Move, frozen=True):
    category: str

    def __str__(self) -> str:
        return f"score {self.category}"


Move = Roll | Score

EVERY_ROLL = tuple(Roll(keep) for kept in range(DICE) for keep in combinations(range(DICE), kept))


def parse(text: str) -> Move:
    match text.lower().split():
        case ["roll"]:
            return Roll()
        case ["keep", *places] if places and all(re.fullmatch("[1-6]", place) for place in places):
            return Roll(tuple(sorted({int(place) - 1 for place in places})))
        case ["score", category] if category in CATEGORIES:
            return Score(category)
        case ["score", *_]:
            raise game.IllegalMove(f"That is not a category. They are: {', '.join(CATEGORIES)}.")
        case _:
            raise game.IllegalMove("That is not a move. Moves look like: roll, keep 1 2 5, score wings.")
