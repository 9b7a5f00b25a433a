"""Opinions of Kit & Caboodle moves: chase one set at a time, or play perfectly."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache

import numpy as np

from ....chance import Chance
from ....judges import Verdict
from ....wording import percent
from ..components import DICE, Components
from ..moves import Move, Roll, Score
from ..rules import pictures
from ..scoring import Scorer
from ..sheet import CATEGORIES, CLASSES, KITS, TITLES, VARIANTS, total
from ..state import ROLLS, Position, View
from ..view import legal_moves
from .solver import Values, Worths, after_keeping, with_a_reroll

# What ending the turn in a category is worth, given the points scored there.
Ending = Callable[[str, Values], Values]


class CaboodleJudges:
    slip = 9.0

    def __init__(self, components: Components, solution: Callable[[str], bytes | None]) -> None:
        self._components = components
        self._scorer = Scorer(components)
        self._solution = solution
        self.worths = Worths(components)
        self._chase = cache(self._chased)
        self._par = cache(self._usual_points)

    def quick(self, view: View) -> dict[Move, float]:
        """A move is worth the points in the one open category that it does most for, a roll ahead."""
        position = view.position
        if not position.rolls:
            return {Roll(): 0.0}
        chased = np.max(list(self._chases(position, rerolls=0).values()), axis=0)
        return {
            move: float(chased[_choice(move)])
            if isinstance(move, Roll)
            # Between equal scores, fill the category that is harder to make.
            else self._scorer.score(move.category, position.dice) - self._par(move.category) / 1000
            for move in legal_moves(view)
        }

    def deep(self, view: View, chance: Chance) -> Iterator[list[Verdict]]:
        """The exact expected final score, and on the game's very last turn the exact chance to win."""
        position = view.position
        seat = position.turn
        banked = total(position.sheets[seat])
        points = self.best_play(
            view, lambda name, scored: banked + scored + self._future(position, seat, name)
        )
        wins: dict[Move, float] = {}
        if position.turns_left == 1 and len(position.sheets) > 1:
            others = [total(sheet) for other, sheet in enumerate(position.sheets) if other != seat]
            needed, sharers = max(others) - banked, others.count(max(others)) + 1
            wins = self.best_play(view, lambda _, scored: (scored > needed) + (scored == needed) / sharers)
        yield [Verdict(move, value, wins.get(move), exact=True) for move, value in points.items()]

    def explain(self, view: View, move: Move) -> str:
        position = view.position
        if isinstance(move, Score):
            points = self._scorer.score(move.category, position.dice)
            usual = f"a turn spent on it averages {self._par(move.category):.1f}"
            return f"{f'Score {points}' if points else 'Take a zero'} in {TITLES[move.category]}: {usual}"
        if not position.rolls:
            return "Roll all six dice"
        chases = self.prospects(view, move)
        aim = max(chases, key=lambda name: (chases[name] > 0, chases[name] - self._par(name)))
        kept = (
            f"Keep {pictures([position.dice[n] for n in move.keep])}" if move.keep else "Roll all six again"
        )
        if aim in KITS + CLASSES:
            return f"{kept}: about {chases[aim]:.1f} in {TITLES[aim]}"
        return f"{kept}: {percent(chases[aim] / max(1, self._scorer.worth(aim)))} for {TITLES[aim]}"

    def prospects(self, view: View, move: Move) -> dict[str, float]:
        """The points that a move scores, or can expect in each open category if it then chases that one."""
        position = view.position
        if isinstance(move, Score):
            return {move.category: self._scorer.score(move.category, position.dice)}
        chases = self._chases(position, ROLLS - position.rolls - 1)
        return {name: float(kept[_choice(move)]) for name, kept in chases.items()}

    def outlook(self, view: View, chance: Chance) -> float:
        seat = view.seat or 0
        return total(view.position.sheets[seat]) + self._future(view.position, seat)

    def _chased(self, category: str, rerolls: int) -> Values:
        """What each roll is worth to someone who wants this category alone."""
        if rerolls:
            return with_a_reroll(self._chase(category, rerolls - 1)).copy()
        return self.worths.rows[:, CATEGORIES.index(category)].astype(np.float32)[self.worths.index]

    def _usual_points(self, category: str) -> float:
        return float(self._chase(category, ROLLS - 1).mean())

    def _chases(self, position: Position, rerolls: int) -> dict[str, Values]:
        """The average points in each open category, for each choice of dice to keep."""
        return {
            name: after_keeping(self._chase(name, rerolls), self._showing(position))
            for name in position.open_categories(position.turn)
        }

    def best_play(self, view: View, ending: Ending) -> dict[Move, float]:
        """Value every move by the endings that it leads to, with the best re-rolls on the way."""
        position = view.position
        endings = {
            name: ending(name, self.worths.rows[:, CATEGORIES.index(name)])
            for name in position.open_categories(position.turn)
        }
        values: Values = np.max(list(endings.values()), axis=0)[self.worths.index]
        for _ in range(ROLLS - position.rolls - 1):
            values = with_a_reroll(values)
        if not position.rolls:
            return {Roll(): float(values.mean())}
        showing = self._showing(position)
        kept, row = after_keeping(values, showing), self.worths.index[showing]
        return {
            move: float(kept[_choice(move)] if isinstance(move, Roll) else endings[move.category][row])
            for move in legal_moves(view)
        }

    def points_to_come(self, variant: str, still_open: Iterable[str]) -> float:
        """What perfect solo play makes of these categories."""
        solution = self._solution(variant)
        assert solution is not None, "solve these components first"
        mask = sum(1 << VARIANTS[variant].index(name) for name in still_open)
        return float(np.frombuffer(solution, dtype="<f8")[mask])

    def _future(self, position: Position, seat: int, filled: str = "") -> float:
        """The points still to come on a seat's sheet, once `filled` is closed too."""
        return self.points_to_come(position.variant, set(position.open_categories(seat)) - {filled})

    def _showing(self, position: Position) -> tuple[int, ...]:
        return tuple(die.index(face) for die, face in zip(self._components.dice, position.dice, strict=True))


def _choice(move: Roll) -> tuple[int, ...]:
    return tuple([int(place in move.keep) for place in range(DICE)])
