"""Opinions of Loose Caboose moves.

A turn is a plan: some cards of one number, then a roll. A move is worth the best plan that it begins.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import exp, sqrt
from pathlib import Path
from statistics import fmean

from msgspec.structs import replace

from ....bots.forecast import Forecast, lead
from ....budget import Budget
from ....chance import Chance
from ....judges import Verdict
from ....tuples import put
from ....wording import count
from .. import rules
from .. import view as views
from ..components import Components, points
from ..moves import Lay, Move, Pass, Roll
from ..odds import Odds, summary, wheel_chances
from ..state import State, View
from .features import seat_features
from .turn_search import Plan, plans

# How far each turn still to come can move the gap between two scores, in points.
SWING_A_TURN = 1.3
# For the quick judge's blind draws, in the steps that `Odds` counts.
ODDS_WORK = 20_000
# The deep judge imagines fewer deals when each has too many ways for the turn to end.
DEEP_WORK = 36_000


class CabooseJudges:
    slip = 16.0
    imagined_deals = 16

    def __init__(self, components: Components) -> None:
        self._components = components
        self.forecast = Forecast(Path(__file__).with_name("forecast.json"), seat_features)

    def quick(self, view: View) -> dict[Move, float]:
        """The expected cost of this turn, less a credit for the cards that it takes out of the hand."""
        gain = self._gain(view)
        return {move: max(map(gain, plans(view, move))) for move in views.legal_moves(view)}

    def deep(self, view: View, chance: Chance) -> Iterator[list[Verdict]]:
        """Roll every total for every plan, in imagined deals, and forecast the game from there."""
        choices = {move: plans(view, move) for move in views.legal_moves(view)}
        different = {plan.gist: plan for options in choices.values() for plan in options}
        sums = dict.fromkeys(different, (0.0, 0.0))
        for deals in range(1, self._affordable_deals(view, different.values()) + 1):
            state = views.imagine(self._components, view, chance.fork("deal", deals))
            for gist, plan in different.items():
                win, margin = sums[gist]
                for after, likelihood in self._endings(state, plan):
                    scores = [self.forecast.final_score(after, seat) for seat in range(len(after.hands))]
                    win += likelihood * _win_chance(after, scores, state.turn)
                    margin -= likelihood * lead(scores, state.turn)
                sums[gist] = win, margin
            verdicts: list[Verdict] = []
            for move, options in choices.items():
                best = max(options, key=lambda plan: sums[plan.gist])
                win, margin = sums[best.gist]
                verdicts.append(Verdict(move, margin / deals, win / deals, then=best.moves[1:]))
            yield verdicts

    def explain(self, view: View, move: Move) -> str:
        return in_words(self._components, view, max(plans(view, move), key=self._gain(view)).moves)

    def outlook(self, view: View, chance: Chance) -> float:
        state = views.imagine(self._components, view, chance)
        return self.forecast.final_score(state, view.seat or 0)

    def _affordable_deals(self, view: View, options: Iterable[Plan]) -> int:
        """Each ending takes a step for each wheel, and one for each seat's forecast."""
        totals = [wheels for plan in options for wheels in wheel_chances(self._components.die, plan.dice)]
        work = sum(totals) + len(totals) * len(view.piles)
        return max(1, min(self.imagined_deals, DEEP_WORK // work))

    def _gain(self, view: View) -> Callable[[Plan], float]:
        odds = Odds(self._components, view, Budget(ODDS_WORK))
        known: dict[object, float] = {}
        # A card kept now may still be laid later, so laying it is worth its full points only at the end.
        credit = 1 / (view.draw_pile // len(view.piles) + 1) ** 0.5

        def gain(plan: Plan) -> float:
            if (gist := plan.gist) not in known:
                cost = odds.cost_of_roll(plan.track, plan.dice) if plan.dice else odds.of_pass().cost
                known[gist] = credit * (points(view.hand) - points(plan.hand)) - cost
            return known[gist]

        return gain

    def _endings(self, state: State, plan: Plan) -> Iterator[tuple[State, float]]:
        if not plan.dice:
            yield rules.pass_turn(state)[0], 1.0
            return
        state = replace(state, track=plan.track, hands=put(state.hands, state.turn, plan.hand))
        for wheels, likelihood in wheel_chances(self._components.die, plan.dice).items():
            yield rules.run_caboose(state, (wheels,))[0], likelihood


def in_words(components: Components, view: View, moves: Sequence[Move]) -> str:
    """Say what these moves of one turn do, with the odds that they face."""
    odds, plan = Odds(components, view), Plan(view.track, view.hand, view.laid)
    if isinstance(moves[0], Pass):
        return f"Pass: your pile {odds.of_pass()}, and your hand stays as it is"
    for move in moves:
        if isinstance(move, Lay):
            plan = plan.after(move)
    outcome = summary(odds.of_roll(plan.track, plan.dice))
    if not plan.laid:
        spare = any(card.number == view.laid for card in view.hand)
        return f"Roll now, saving a {view.laid} for later: {outcome}" if spare else f"Roll now: {outcome}"
    first, *more = plan.laid
    laying = f"Lay a {first.card.name}" + (f" and {count(len(more), 'more card')}" if more else "")
    if not isinstance(moves[-1], Roll):  # they resigned
        return laying
    return f"{laying}, then roll {count(plan.dice, 'die', 'dice')}: {outcome}"


def _win_chance(state: State, scores: list[float], seat: int) -> float:
    if state.over:
        winners = views.standing(views.view(state, None)).winners
        return (seat in winners) / len(winners)
    swing = SWING_A_TURN * sqrt((len(state.draw_pile) + 1) * 2 / len(scores))
    middle = fmean(scores)
    claims = [exp((middle - score) / swing) for score in scores]
    return claims[seat] / sum(claims)
