"""One decision, as the win judge sees it. Reviews and puzzles share this."""

from collections.abc import Generator
from itertools import islice
from statistics import fmean
from typing import Any, TypeVar

from ..base import Move
from ..game import AnyGame
from ..judges import Verdict, ranked
from ..wording import percent
from .win_chance import win_judge

T = TypeVar("T")

# A smaller gain in points is not worth a word.
FEW_POINTS = 0.05
# When this many moves come to the same thing, none stands out.
MOST_ALIKE = 8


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
        reason = self.reason(self.best)
        others = (move for move in islice(self._verdicts, 1, MOST_ALIKE) if self.reason(move) != reason)
        return self.cost(next(others, self.best))

    def reason(self, move: Move) -> str:
        return self._judge.explain(self._view, move)

    def gain_over(self, move: Move) -> str:
        """Say in one sentence what the best move does, and what it gains over this one."""
        best, played = self._verdicts[self.best], self._verdicts[move]
        points = best.points - played.points
        if best.win is None or played.win is None:
            return f"{self.reason(self.best)}; that was worth {points:.1f} points more."
        gain = f"a chance to win of {percent(best.win)} in place of {percent(played.win)}"
        if points >= FEW_POINTS:
            gain = f"{points:.1f} points, and {gain}"
        return f"{self.reason(self.best)}; that was worth {gain}."

    def kind_of_mistake(self, move: Move) -> str:
        return self._judge.master.kind_of_mistake(self._view, move, self.best)


def weighed(game: AnyGame, view: Any, meanwhile: T) -> Generator[T, None, Decision]:
    """Yield `meanwhile` every few milliseconds, so that the caller can pause or stop."""
    thoughts = win_judge(game).weigh(view)
    while not (verdicts := next(thoughts)):
        yield meanwhile
    return Decision(game, view, verdicts)
