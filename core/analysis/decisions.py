"""One decision, as the win judge sees it. Reviews and puzzles share this."""

from collections.abc import Generator
from itertools import islice
from statistics import fmean
from typing import Any, TypeVar

from msgspec import Struct

from ..base import Move
from ..game import AnyGame
from ..judges import Verdict, ranked
from ..timeline import Timeline
from .plans import Plan
from .win_chance import win_judge

T = TypeVar("T")

# When this many moves come to the same thing, none stands out.
MOST_ALIKE = 8


class Gain(Struct, frozen=True):
    """What the best move has over another."""

    worth: float  # in the chance to win, or in a solo game in points
    points: float
    chance: float | None  # to win, after the best move. A solo game has none


def worth(verdict: Verdict) -> float:
    """The chance to win, or in a solo game the points."""
    return verdict.points if verdict.win is None else verdict.win


class Decision:
    def __init__(self, game: AnyGame, view: Any, verdicts: list[Verdict]) -> None:
        self._judge, self._view = win_judge(game), view
        self._verdicts = {verdict.move: verdict for verdict in ranked(verdicts)}
        self.best = next(iter(self._verdicts))

    def cost(self, move: Move) -> float:
        return max(0.0, worth(self._verdicts[self.best]) - worth(self._verdicts[move]))

    @property
    def stake(self) -> float:
        """What a move at random would cost."""
        return fmean(map(self.cost, self._verdicts))

    @property
    def margin(self) -> float:
        """How far the best move is above every other that does not come to the same thing."""
        reason = self._reason(self.best)
        others = (move for move in islice(self._verdicts, 1, MOST_ALIKE) if self._reason(move) != reason)
        return self.cost(next(others, self.best))

    def gain_over(self, move: Move) -> Gain:
        best = self._verdicts[self.best]
        return Gain(self.cost(move), best.points - self._verdicts[move].points, best.win)

    def best_plan(self) -> Plan:
        return self._judge.plan(self._view, self.best)

    def kind_of_mistake(self, move: Move) -> str:
        return self._judge.master.kind_of_mistake(self._view, move, self.best)

    def _reason(self, move: Move) -> str:
        return self._judge.explain(self._view, move)


def weighed(game: AnyGame, view: Any, meanwhile: T) -> Generator[T, None, Decision]:
    """Yield `meanwhile` every few milliseconds, so that the caller can pause or stop."""
    thoughts = win_judge(game).weigh(view)
    while not (verdicts := next(thoughts)):
        yield meanwhile
    return Decision(game, view, verdicts)


def advised(timeline: Timeline, move: str) -> Plan:
    """The plan that begins with this move, at the timeline's cursor."""
    game = timeline.game
    return win_judge(game).plan(game.view(timeline.state, timeline.turn), game.parse(move))


def as_played(timeline: Timeline, cursor: int) -> Plan:
    """What the mover really did from this position to the end of the turn, read from the stored steps."""
    game, steps = timeline.game, timeline.played[cursor:]
    views = [game.view(steps[0].state, steps[1].seat)]
    moves: list[Move] = []
    for step in steps[1:]:
        if (views[-1].turn, views[-1].turns_played) != (views[0].turn, views[0].turns_played):
            break
        moves.append(game.parse(step.move))
        views.append(game.view(step.state, step.seat))
    return Plan(moves, win_judge(game).recount(views, moves))
