"""What really differs between two ways to play a turn of Loose Caboose, and what was luck."""

from collections.abc import Sequence
from typing import NamedTuple

from ....events import Words
from ....judges import Line, Reason
from ....wording import count, percent_in_words
from ..components import Components, points
from ..moves import Lay, Pass
from ..odds import Odds, wheel_chances
from ..state import View
from .turn_search import Plan

# A smaller gap in expected points is not worth a word.
FEW_POINTS = 0.1
# Roughly what each of these is worth, in points. They only decide which reason comes first.
POINT_LAID = 0.5
CARD_KEPT = 0.4
WHEEL_DENIED = 0.3


class Prospect(NamedTuple):
    """What a turn's moves come to, before the dice are seen."""

    plan: Plan
    cost: float
    safe: float
    track_left: float  # for the next player, on average


def reasons(components: Components, view: View, better: Line, worse: Line) -> list[Reason]:
    best, other = (_prospect(components, view, moves) for moves in (better, worse))
    found: list[tuple[float, Reason]] = []
    if (saved := other.cost - best.cost) >= FEW_POINTS:
        words = f"costs {saved:.1f} points more this turn, on average"
        if round(100 * best.safe) > round(100 * other.safe):
            words += f", as it is {percent_in_words(other.safe)} safe and not {percent_in_words(best.safe)}"
        found.append((saved, Reason(False, (words,))))
    if (laid := points(other.plan.hand) - points(best.plan.hand)) > 0:
        found.append(
            (POINT_LAID * laid, Reason(True, (f"gets {count(laid, 'more point')} out of your hand",)))
        )
    if kept := {card.number for card in best.plan.hand} - {card.number for card in other.plan.hand}:
        found.append((CARD_KEPT, Reason(True, (f"keeps a {min(kept)} in your hand for a later turn",))))
    if (denied := other.track_left - best.track_left) >= FEW_POINTS:
        following = ((view.turn or 0) + 1) % len(view.piles)
        words = ("leaves ", following, f" {denied:.1f} more pieces of track to run on, on average")
        found.append((WHEEL_DENIED * denied, Reason(False, words)))
    return [reason for _, reason in sorted(found, key=lambda each: -each[0])]


def luck(components: Components, seen: Sequence[View], moves: Line) -> list[Words]:
    if isinstance(moves[0], Pass):
        return [(seen[0].turn or 0, " passed, so the luck was in the cards that were drawn.")]
    roll = _prospect(components, seen[0], moves)
    cost = f"{'cost' if roll.cost >= 0 else 'gain'} {abs(roll.cost):.1f} points"
    return [(f"The roll was {percent_in_words(roll.safe)} safe, and would {cost} on average.",)]


def _prospect(components: Components, view: View, moves: Line) -> Prospect:
    odds, plan = Odds(components, view), Plan(view.track, view.hand, view.laid)
    for move in moves:
        if isinstance(move, Lay):
            plan = plan.after(move)
    passed = isinstance(moves[0], Pass)
    chances = {odds.of_pass(): 1.0} if passed else odds.of_roll(plan.track, plan.dice)
    wheels = {1: 1.0} if passed else wheel_chances(components.die, plan.dice)
    return Prospect(
        plan,
        sum(penalty.cost * chance for penalty, chance in chances.items()),
        sum(chance for penalty, chance in chances.items() if penalty.harmless),
        sum(max(0, plan.track.room - total) * chance for total, chance in wheels.items()),
    )
