"""The ways to finish a turn: some cards of one number, then a roll."""

from collections import deque

from msgspec import Struct

from ....budget import Budget
from ....tuples import without
from ..components import Cards
from ..moves import Lay, Move, Pass, Roll, lays
from ..state import View
from ..track import Track

# A large hand has too many plans to list. The kinds of card that can start one share these limits.
MOST_PLANS = 160
PLANNING_WORK = 50_000
# To extend a plan takes this much work, and a step for each card in the hand and on the track.
STEP_WORK = 50


class Plan(Struct, frozen=True):
    """The position just before the roll. With no dice, it is a pass."""

    track: Track
    hand: Cards
    dice: int
    broken: tuple[bool, ...] = ()  # for each card that the plan lays
    laid: tuple[Lay, ...] = ()

    @property
    def gist(self) -> tuple[int, tuple[bool, ...]]:
        """All that decides the cost. Which way the track bends does not."""
        return self.dice, self.broken

    @property
    def moves(self) -> tuple[Move, ...]:
        return (*self.laid, Roll()) if self.dice else (Pass(),)

    def after(self, move: Lay) -> "Plan":
        card = move.card
        track = self.track.extended(card, move.way)
        hand = without(self.hand, card)
        return Plan(track, hand, card.number, (*self.broken, card.broken), (*self.laid, move))


def plans(view: View, move: Move) -> list[Plan]:
    """Every different way to finish the turn that starts with this move, or the shortest of too many."""
    now = Plan(view.track, view.hand, view.laid)
    if not isinstance(move, Lay):
        return [now]
    kinds = len({(card.number, card.broken) for card in view.hand if view.laid in (0, card.number)})
    budget = Budget(PLANNING_WORK / kinds)
    first = now.after(move)
    found, seen = {first.gist: first}, set[object]()
    # A plan with a known gist waits. It matters only if its bends let through a card that others block.
    frontier, waiting = deque([first]), list[Plan]()
    while (frontier or waiting) and len(found) < MOST_PLANS / kinds and not budget.exhausted:
        plan = frontier.popleft() if frontier else waiting.pop()
        budget.spend(STEP_WORK + len(plan.hand) + len(plan.track.pieces))
        for longer in map(plan.after, lays(plan.track, plan.hand, plan.dice)):
            key = longer.gist, longer.hand, longer.track.end
            if key in seen:
                continue
            seen.add(key)
            if longer.gist in found:
                waiting.append(longer)
            else:
                found[longer.gist] = longer
                frontier.append(longer)
    return list(found.values())
