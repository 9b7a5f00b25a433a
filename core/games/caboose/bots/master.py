"""Playing Loose Caboose for the win: every way that each plan can end is put to a learned network."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from pathlib import Path
from statistics import fmean

import numpy as np

from .... import judges
from ....bots.forecast import lead
from ....bots.network import Matrix, Network
from ....chance import Chance
from ....events import Words
from ....judges import Claim, Line, Master, Reason, Scale, Verdict
from ..components import Components
from ..moves import Lay, Move, Pass, Roll
from ..state import View
from ..view import legal_moves
from .judges import CabooseJudges, in_words
from .network_inputs import features
from .reasons import luck, reasons
from .sketch import Sketch, blind_draws, endings, sketch
from .turn_search import Plan, plans

# Orders of the draw pile to try, when penalties would come from it.
DEALS = 16
# Heavy components get fewer of them.
MOST_ENDINGS = 6000


class Habit(StrEnum):
    PASSING = "passing when track was worth laying"
    NOT_PASSING = "laying track when a pass was cheaper"
    TOO_MANY_DICE = "laying a number that rolls too many dice"
    TOO_FEW_DICE = "holding on to a high card"
    ROLLING_EARLY = "rolling with more track to lay"
    LAYING_ON = "laying a card that was better kept"
    WRONG_CARD = "laying the wrong card of a number"


def final_scores(network: Network, sketches: Sequence[Sketch]) -> Matrix:
    """For each sketch, what each seat will score. They are right only as gaps."""
    changes = network([features(each) for each in sketches])[:, : len(sketches[0].piles)]
    return changes + np.array([each.scores for each in sketches], dtype=np.float32)


class CabooseMaster(Master):
    def __init__(self, components: Components, deep: CabooseJudges) -> None:
        super().__init__(deep)
        self._components = components
        self._network = Network.load(Path(__file__).with_name("network.npz"))

    def claim(self, view: View, chance: Chance) -> Claim:
        now = sketch(self._components, view)
        scores: list[float] = final_scores(self._network, [now])[0].tolist()
        return Claim(fmean(scores) - scores[0], now.turns_left)

    def weigh(self, view: View, chance: Chance, scale: Scale) -> Iterator[list[Verdict]]:
        choices: dict[Move, list[Plan]] = {}
        for move in legal_moves(view):
            yield []
            choices[move] = plans(view, move)
        different = list({plan.gist: plan for options in choices.values() for plan in options}.values())
        worths: dict[object, tuple[float, float]] = {}
        for plan, worth in zip(different, self._worths(view, different, chance, scale), strict=True):
            worths[plan.gist] = worth
            yield []
        best = {move: max(worths[plan.gist] for plan in options) for move, options in choices.items()}
        yield [Verdict(move, points, win) for move, (win, points) in best.items()]

    def plan(self, view: View, begun: Line, chance: Chance, scale: Scale) -> judges.Plan:
        options = [plan for plan in plans(view, begun[0]) if plan.moves[: len(begun)] == begun]
        worths = list(self._worths(view, options, chance, scale))
        moves = options[worths.index(max(worths))].moves
        return judges.Plan(moves, in_words(self._components, view, moves))

    def reasons(self, view: View, better: Line, worse: Line, seen: Sequence[View]) -> list[Reason]:
        return reasons(self._components, view, better, worse)

    def luck(self, seen: Sequence[View], moves: Line, ends: Sequence[View]) -> list[Words]:
        return luck(self._components, seen, moves)

    def recount(self, views: Sequence[View], moves: Sequence[Move]) -> str:
        return in_words(self._components, views[0], moves)

    def kind_of_mistake(self, view: View, played: Line, better: Line) -> str:
        match played[0], better[0]:
            case Pass(), _:
                return Habit.PASSING
            case _, Pass():
                return Habit.NOT_PASSING
            case Roll(), _:
                return Habit.ROLLING_EARLY
            case Lay(mine), Lay(best) if mine.number > best.number:
                return Habit.TOO_MANY_DICE
            case Lay(mine), Lay(best) if mine.number < best.number:
                return Habit.TOO_FEW_DICE
            case _, Lay():
                return Habit.WRONG_CARD
            case _:
                return Habit.LAYING_ON

    def _worths(
        self, view: View, options: Sequence[Plan], chance: Chance, scale: Scale
    ) -> Iterator[tuple[float, float]]:
        """Each plan's chance to win, and its expected lead at the end."""
        now, die = sketch(self._components, view), self._components.die
        totals = sum(1 + plan.dice * max(die) for plan in options)
        draws = blind_draws(now, view.discards, max(1, min(DEALS, MOST_ENDINGS // totals)), chance)
        for plan in options:
            sketches, likelihoods = zip(*endings(now, plan, die, draws), strict=True)
            strengths: list[list[float]] = (-final_scores(self._network, sketches)).tolist()
            win = ahead = 0.0
            for after, likelihood, each in zip(sketches, likelihoods, strengths, strict=True):
                # Even at the end, the other hands are still to be shown.
                win += likelihood * scale.chances(each, max(1, after.turns_left))[0]
                ahead += likelihood * lead(each, 0)
            yield win, ahead
