"""One decision, as the win judge sees it. Reviews and puzzles share this."""

from collections.abc import Generator
from statistics import fmean
from typing import Any, TypeVar

from ..chance import Chance
from ..game import AnyGame, Move, Verdict
from ..wording import percent
from .levels import ranked
from .winning import win_judge

T = TypeVar("T")

# A smaller gain in points is not worth a word.
FEW_POINTS = 0.05


def worth(verdict: Verdict) -> float:
    """The chance to win, or in a solo game the points."""
    return verdict.points if verdict.win is None else verdict.win


class Decision:
    def __init__(self, game: AnyGame, view: Any, chance: Chance, verdicts: list[Verdict]) -> None:
        self._judge, self._view, self._chance = win_judge(game), view, chance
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
        return next((self.cost(move) for move in self._verdicts if self.reason(move) != reason), 0.0)

    def reason(self, move: Move) -> str:
        return self._judge.explain(self._view, move, self._chance)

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


def weighed(game: AnyGame, view: Any, chance: Chance, meanwhile: T) -> Generator[T, None, Decision]:
    """Yield `meanwhile` every few milliseconds, so that the caller can pause or stop."""
    verdicts: list[Verdict] = []
    for verdicts in win_judge(game).weigh(view, chance):  # noqa: B007
        yield meanwhile
    return Decision(game, view, chance, verdicts)
