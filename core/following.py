"""Finding the choice that follows a plan, such as a hint's or a lesson's."""

from collections.abc import Sequence
from itertools import combinations

from .base import Move
from .description import Choice, Group, Pick

MOST_PICKED_FROM = 10  # items, beyond which no set of them is tried against a plan


def moves_followed(entry: Choice | Pick | Group, plan: Sequence[Move]) -> int:
    """How many of a plan's first moves an entry can make, with no others."""
    if isinstance(entry, Group):
        return max((moves_followed(each, plan) for each in entry.choices()), default=0)
    if isinstance(entry, Pick):
        places = planned_pick(entry, plan)
        return 0 if places is None else moves_followed(entry.choice(places), plan)
    return len(entry.moves) if entry.moves == tuple(plan[: len(entry.moves)]) else 0


def planned_pick(pick: Pick, plan: Sequence[Move]) -> frozenset[int] | None:
    places = range(len(pick.items))
    if not plan or len(places) > MOST_PICKED_FROM:
        return None
    sets = (frozenset(each) for size in range(len(places) + 1) for each in combinations(places, size))
    best = max(sets, key=lambda picked: moves_followed(pick.choice(picked), plan))
    return best if moves_followed(pick.choice(best), plan) else None
