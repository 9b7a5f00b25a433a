"""Opinions of rail moves: by rules of thumb, or by what the learned judge makes of each whole choice."""

from collections.abc import Iterator, Sequence

from ....budget import Budget
from ....chance import Chance
from ....judges import Line, Verdict
from .. import view as views
from ..components import Components
from ..moves import Move
from ..rules.legal import legal_moves
from ..state import View
from ..words import plans
from ..words.previews import preview
from .appraiser import Appraiser
from .network_inputs import turns_left
from .quick_judge import QuickJudge, Style

WIDTH = 2  # about how many choices of each kind are weighed
# A move that begins no choice worth weighing is put this many VP below the worst that does.
UNWEIGHED = 1.0
# The network is asked only about leads. This is the rest of a final score.
VP_A_TURN = 2.6


class RailsJudges:
    slip = 1.0

    def __init__(self, components: Components, style: Style | None = None) -> None:
        self._parts, self._style = components, style or Style()
        self.appraiser = Appraiser(components, self._style)

    def quick(self, view: View) -> dict[Move, float]:
        return QuickJudge(self._parts, view, self._style).values()

    def deep(self, view: View, chance: Chance) -> Iterator[list[Verdict]]:
        state, budget = views.imagine(self._parts, view, chance), Budget()
        lines = self.appraiser.lines(state, WIDTH, budget)
        leads: list[float] = self.appraiser.weigh(state, lines, budget).mean(axis=1).tolist()
        verdicts = [Verdict(line[0], lead, then=line[1:]) for line, lead in zip(lines, leads, strict=True)]
        yield self.with_other_moves(view, verdicts)

    def explain(self, view: View, move: Move) -> str:
        return preview(self._parts, view, move)

    def outlook(self, view: View, chance: Chance) -> float:
        seat, scores = view.seat or 0, views.standing(self._parts, view).scores
        if view.turn is None:
            return scores[seat].total
        usual = sum(score.total for score in scores) / len(scores) + VP_A_TURN * turns_left(view, seat)
        return usual + self.appraiser.strength(view)

    def plan(self, view: View, begun: Line) -> tuple[Line, str]:
        """These moves, and the deep judge's way on from them, with their words."""

        def go_on(now: View) -> Line:
            return self.appraiser.best(views.imagine(self._parts, now, Chance("unseen")), WIDTH, Budget())

        return plans.plan(self._parts, view, begun, go_on)

    def with_other_moves(self, view: View, verdicts: Sequence[Verdict]) -> list[Verdict]:
        """Add a verdict for each legal move that has none."""
        worst, weighed = min(verdicts, key=lambda each: each.points), {each.move for each in verdicts}
        others = [move for move in legal_moves(self._parts, view.position, view.hand) if move not in weighed]
        return [*verdicts, *[Verdict(move, worst.points - UNWEIGHED, worst.win) for move in others]]
