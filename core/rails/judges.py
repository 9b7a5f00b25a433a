"""Opinions of rail moves: by rules of thumb, or by playing out the turn and forecasting the rest."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from ..bots.forecast import Forecast, lead
from ..chance import Chance
from ..game import Verdict
from . import rules
from . import view as views
from .components import Components
from .instinct import Instinct
from .moves import Done, Move
from .previews import preview
from .prospects import prospects
from .state import State, View, Working

# How many of the quick judge's favourites are played out.
CANDIDATES = 6


class RailsJudges:
    slip = 1.0
    imagined_deals = 3
    # The forecast alone chases its own errors, so the rules of thumb keep a say.
    trust_in_instinct = 0.7

    def __init__(self, components: Components) -> None:
        self._parts = components
        self.forecast = Forecast(Path(__file__).with_name("forecast.json"), partial(prospects, components))

    def quick(self, view: View) -> dict[Move, float]:
        return Instinct(self._parts, view).values()

    def deep(self, view: View, chance: Chance) -> Iterator[list[Verdict]]:
        instinct = self.quick(view)
        order = sorted(instinct, key=instinct.__getitem__, reverse=True)
        # The forecast's noise must not talk anyone into wasting an Action or a Role that they have begun.
        wasteful = [Done()] if isinstance(view.position.task, Working) and order[0] != Done() else []
        sums = dict.fromkeys([move for move in order if move not in wasteful][:CANDIDATES], 0.0)
        opinion = [Verdict(move, value) for move, value in instinct.items()]
        for deals in range(1, self.imagined_deals + 1):
            state = views.imagine(self._parts, view, chance.fork("deal", deals))
            for move in sums:
                after, _ = rules.carry_out(self._parts, state, move)
                while after.position.turns_played == view.turns_played:
                    yield opinion  # nothing new, but a chance for the caller to stop or pause
                    after = self._by_instinct(after)
                scores: list[float] = []
                for seat in range(len(after.hands)):
                    yield opinion
                    scores.append(self.forecast.final_score(after, seat))
                sums[move] += lead(scores, view.position.turn)
            points = {
                move: total / deals + self.trust_in_instinct * (instinct[move] - instinct[order[0]])
                for move, total in sums.items()
            }
            # The rest are worth as much less than a tried move as the rules of thumb say.
            anchor = list(sums)[-1]
            for move in order:
                points.setdefault(move, points[anchor] - max(0, instinct[anchor] - instinct[move]) - 0.01)
            opinion = [Verdict(move, value) for move, value in points.items()]
        yield opinion

    def explain(self, view: View, move: Move) -> str:
        return preview(self._parts, view, move)

    def outlook(self, view: View, chance: Chance) -> float:
        return self.forecast.final_score(views.imagine(self._parts, view, chance), view.seat or 0)

    def _by_instinct(self, state: State) -> State:
        values = self.quick(views.view(state, state.position.turn))
        return rules.carry_out(self._parts, state, max(values, key=values.__getitem__))[0]
