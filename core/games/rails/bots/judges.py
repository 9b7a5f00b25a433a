"""Opinions of rail moves: by rules of thumb, or by playing out the turn and forecasting the rest."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from pathlib import Path

from ....bots.forecast import Forecast, lead
from ....budget import Budget
from ....chance import Chance
from ....judges import Verdict
from .. import view as views
from ..components import Components
from ..moves import Accept, Done, Move
from ..rules import referee
from ..rules.hauls import best_way
from ..state import Hauling, State, View, Working
from ..words.previews import preview
from .features import seat_features
from .quick_judge import QuickJudge
from .valuations import WAY_WORK

# How many of the quick judge's favourites are played out.
CANDIDATES = 6
# Heavy components get fewer deals, then fewer candidates. Work is in the steps that `RailMap.ways` counts.
DEEP_WORK = 600_000
OPTION_WORK = 50  # to value one move or one empty cell
REMEMBERED_VIEWS = 512


class RailsJudges:
    slip = 1.0
    imagined_deals = 3
    # The forecast alone chases its own errors, so the rules of thumb keep a say.
    trust_in_quick = 1.0

    def __init__(
        self, components: Components, judge: Callable[[Components, View], QuickJudge] = QuickJudge
    ) -> None:
        self._judge = judge
        self._parts = components
        # The imagined deals differ only in secrets, so they meet the same views again, as do a turn's steps.
        self._weighed = lru_cache(maxsize=REMEMBERED_VIEWS)(self._weigh)
        self.forecast = Forecast(
            Path(__file__).with_name("forecast.json"), partial(seat_features, components)
        )

    def quick(self, view: View) -> dict[Move, float]:
        return self._judge(self._parts, view).values()

    def deep(self, view: View, chance: Chance) -> Iterator[list[Verdict]]:
        quick = self.quick(view)
        order = sorted(quick, key=quick.__getitem__, reverse=True)
        # The forecast's noise must not talk anyone into wasting an Action or a Role that they have begun.
        wasteful = [Done()] if isinstance(view.position.task, Working) and order[0] != Done() else []
        candidates = [move for move in order if move not in wasteful][:CANDIDATES]
        sums: dict[Move, float] = {}
        opinion = [Verdict(move, value) for move, value in quick.items()]
        budget = Budget(DEEP_WORK)
        for deals in range(1, self.imagined_deals + 1):
            state = views.imagine(self._parts, view, chance.fork("deal", deals))
            for move in candidates:
                after = self.after(state, move, budget)
                while after.position.turns_played == view.turns_played and not budget.exhausted:
                    yield opinion  # nothing new, but a chance for the caller to stop or pause
                    after = self.after_quick_move(after, budget)
                if budget.exhausted and sums:
                    break
                scores: list[float] = []
                for seat in range(len(after.hands)):
                    yield opinion
                    scores.append(self.forecast.final_score(after, seat))
                sums[move] = sums.get(move, 0.0) + lead(scores, view.position.turn)
            # A deal that was cut short is better than none, but would be unfair to some moves in an average.
            if deals == 1 or not budget.exhausted:
                opinion = self._blended({move: total / deals for move, total in sums.items()}, quick, order)
            if budget.exhausted:
                break
        yield opinion

    def explain(self, view: View, move: Move) -> str:
        return preview(self._parts, view, move)

    def outlook(self, view: View, chance: Chance) -> float:
        if view.turn is None:
            return views.standing(self._parts, view).scores[view.seat or 0].total
        return self.forecast.final_score(views.imagine(self._parts, view, chance), view.seat or 0)

    def _blended(
        self, leads: dict[Move, float], quick: dict[Move, float], order: list[Move]
    ) -> list[Verdict]:
        points = {
            move: ahead + self.trust_in_quick * (quick[move] - quick[order[0]])
            for move, ahead in leads.items()
        }
        # The rest are worth as much less than a tried move as the rules of thumb say.
        anchor = list(leads)[-1]
        for move in order:
            points.setdefault(move, points[anchor] - max(0, quick[anchor] - quick[move]) - 0.01)
        return [Verdict(move, value) for move, value in points.items()]

    def after_quick_move(self, state: State, budget: Budget) -> State:
        move, work = self._weighed(views.view(state, state.position.turn))
        budget.spend(work)
        return self.after(state, move, budget)

    def _weigh(self, view: View) -> tuple[Move, int]:
        """The quick judge's move, and the work that it takes to find, whether or not it is remembered."""
        judge = self._judge(self._parts, view)
        values = judge.values()
        work = judge.searched + OPTION_WORK * (len(values) + len(view.position.map.sites))
        return max(values, key=values.__getitem__), work

    def after(self, state: State, move: Move, budget: Budget) -> State:
        """Make an imagined move. The rules' own search for the best way is too long to repeat for each."""
        moves: Sequence[Move] = [move]
        if isinstance(move, Accept) and isinstance(task := state.position.task, Hauling):
            search = Budget(WAY_WORK)
            moves = best_way(state.position, task.path, task.goal, task.points, search).crossings
            budget.spend(search.spent)
        for each in moves:
            state, _ = referee.carry_out(self._parts, state, each)
        return state
