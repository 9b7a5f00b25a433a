"""Playing Kit & Caboodle for the win: each ending is worth its chance to finish above every rival."""

from collections import deque
from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import cache, partial
from math import log

import numpy as np

from ....chance import Chance
from ....events import Words
from ....judges import Claim, Line, Master, Reason, Scale, Verdict
from ..moves import Roll, Score
from ..sheet import total
from ..state import Position, View
from .judges import CaboodleJudges
from .reasons import luck, reasons
from .score_distribution import ScoreDistribution, ScoreDistributions, shapes_file
from .solver import Values

NO_CHANCE = 1e-9


class Habit(StrEnum):
    WRONG_CATEGORY = "filling the wrong category"
    STOPPING = "scoring when another roll was better"
    ROLLING_ON = "rolling when the dice were worth scoring"
    KEEPING_TOO_MANY = "keeping too many dice"
    KEEPING_TOO_FEW = "keeping too few dice"
    WRONG_DICE = "keeping the wrong dice"


class CaboodleMaster(Master):
    def __init__(self, judges: CaboodleJudges, fingerprint: str) -> None:
        super().__init__(judges)
        self._judges, self._shapes = judges, shapes_file(fingerprint)
        self.distributions = cache(self._distributions)

    def claim(self, view: View, chance: Chance) -> Claim:
        """The seat's strength: the logarithm of its chance to win, which can be worked out."""
        position, seat = view.position, view.seat or 0
        distributions = self.distributions(position.variant)
        rivals = [_final(distributions, position, other) for other in _others(position, seat)]
        win = _chance_to_win(_final(distributions, position, seat), rivals)
        return Claim(log(win + NO_CHANCE), position.turns_left)

    def weigh(self, view: View, chance: Chance, scale: Scale) -> Iterator[list[Verdict]]:
        """Value each move by its chance to win, if everybody plays perfect solo after this turn."""
        position, seat = view.position, view.position.turn
        distributions, own = self.distributions(position.variant), position.open_categories(seat)
        later = {name: tuple(other for other in own if other != name) for name in own}
        others = _others(position, seat)
        for still_open in (*later.values(), *[tuple(position.open_categories(other)) for other in others]):
            for _ in distributions.prepare(still_open):
                yield []
        rivals = [_final(distributions, position, other) for other in others]
        banked = total(position.sheets[seat])

        def ending(name: str, scored: Values) -> Values:
            points, to_come = scored.astype(int), distributions.of(later[name])
            wins = np.zeros(points.max() + 1)
            for each in np.flatnonzero(np.bincount(points)).tolist():
                wins[each] = _chance_to_win(
                    ScoreDistribution(to_come.points + banked + each, to_come.chances), rivals
                )
            return wins[points]

        wins = self._judges.best_play(view, ending)
        yield []
        verdicts = deque(self._judges.deep(view, chance), maxlen=1)[0]
        points = {verdict.move: verdict.points for verdict in verdicts}
        yield [Verdict(move, points[move], win) for move, win in wins.items()]

    def reasons(self, view: View, better: Line, worse: Line, seen: Sequence[View]) -> list[Reason]:
        return reasons(self._judges, view, better[0], worse[0])

    def luck(self, seen: Sequence[View], moves: Line, ends: Sequence[View]) -> list[Words]:
        return luck(self._judges, seen, moves)

    def kind_of_mistake(self, view: View, played: Line, better: Line) -> str:
        match played[0], better[0]:
            case Score(), Score():
                return Habit.WRONG_CATEGORY
            case Score(), _:
                return Habit.STOPPING
            case Roll(kept), Roll(best) if len(kept) > len(best):
                return Habit.KEEPING_TOO_MANY
            case Roll(kept), Roll(best) if len(kept) < len(best):
                return Habit.KEEPING_TOO_FEW
            case _, Roll():
                return Habit.WRONG_DICE
            case _:
                return Habit.ROLLING_ON

    def _distributions(self, variant: str) -> ScoreDistributions:
        return ScoreDistributions(
            self._judges.worths, partial(self._judges.points_to_come, variant), self._shapes
        )


def _others(position: Position, seat: int) -> list[int]:
    return [other for other in range(len(position.sheets)) if other != seat]


def _final(distributions: ScoreDistributions, position: Position, seat: int) -> ScoreDistribution:
    to_come = distributions.of(tuple(position.open_categories(seat)))
    return ScoreDistribution(to_come.points + total(position.sheets[seat]), to_come.chances)


def _chance_to_win(own: ScoreDistribution, rivals: list[ScoreDistribution]) -> float:
    """The chance to finish above every rival. A tie counts as half."""
    wins = own.chances
    for rival in rivals:
        wins = wins * np.interp(own.points, rival.points, rival.chances.cumsum() - rival.chances / 2, 0, 1)
    return min(1.0, max(0.0, float(wins.sum())))
