"""The best way for each delivery within reach, as far as a fixed amount of search can find them."""

from functools import lru_cache

from msgspec import Struct

from ....budget import Budget
from ..components import Components
from ..state import Player, Position
from . import hauls

# The most work for one position, in the steps that `RailMap.ways` counts.
SEARCH_WORK = 16_000

Trip = tuple[int, int]  # a source and a goal


class BestDeliveries(Struct, frozen=True):
    ways: dict[Trip, hauls.Way]  # the best found, for the trips that were searched at all
    unsure: set[Trip]  # the trips that may have a better way than any found
    work: int

    def way(self, position: Position, source: int, goal: int) -> hauls.Way:
        """The best way found, or the cheapest for a trip that was not searched."""
        if (source, goal) in self.ways:
            return self.ways[source, goal]
        return hauls.way_along(position, position.map.cheapest_way(source, goal))


def best_deliveries(parts: Components, position: Position, points: int) -> BestDeliveries:
    """Search every delivery that so much movement can make."""
    # All else is left out of the position, so that the steps of a turn share one cached search.
    players = tuple([Player((), payout_vp=player.vp) for player in position.players])
    return _searched(
        parts, Position(position.map, position.cubes, (), (), (), (), players, 0, position.turn), points
    )


@lru_cache(maxsize=64)
def _searched(parts: Components, position: Position, points: int) -> BestDeliveries:
    """Search the trips with the largest bonus first. None may take more than half of the work left."""
    bonus = [parts.city[city.name].vp for city in position.map.cities]
    trips = {(source, goal) for _, source, goal, _ in hauls.within(position, points)}
    budget = Budget(SEARCH_WORK)
    ways: dict[Trip, hauls.Way] = {}
    unsure = set(trips)
    for source, goal in sorted(trips, key=lambda trip: (-bonus[trip[1]], trip)):
        if budget.exhausted:
            break
        share = Budget(budget.left / 2)
        ways[source, goal] = hauls.best_way(position, (source,), goal, points, share)
        budget.spend(share.spent)
        if not share.exhausted:
            unsure.remove((source, goal))
    return BestDeliveries(ways, unsure, budget.spent)
