"""What a new city would be worth in each cell, in VP, to a bot's rules of thumb."""

from functools import lru_cache

from msgspec import Struct

from ..grid import Cell
from .components import Colour, Route
from .railmap import RailMap
from .routes import Stretch, stretches

# The share of a Route's VP that is as good as won, by how many cities it still lacks.
ROUTE_SHARE = (1.0, 0.5, 0.25, 0.12, 0.05, 0.02, 0.0)
# Only a map of very few colours has more from one place in a chain. A plan then looks at its newest part.
MOST_STRETCHES = 80


class RoutePlan(Struct, frozen=True):
    lacking: int
    # How many cities the Route would lack with one of the seat's own, of this colour, in this cell.
    lacking_after: dict[tuple[Cell, Colour], int]


@lru_cache(maxsize=512)
def route_plan(rail_map: RailMap, route: Route, seat: int) -> RoutePlan:
    length, spare = len(route.chain), len(route.chain) - route.own
    ending: dict[tuple[int, int], list[Stretch]] = {}
    starting: dict[tuple[int, int], list[Stretch]] = {}
    longest = 0
    for stretch in stretches(rail_map, route, seat, MOST_STRETCHES):
        longest = max(longest, len(stretch.cities))
        ending.setdefault((stretch.cities[-1], stretch.start + len(stretch.cities)), []).append(stretch)
        starting.setdefault((stretch.cities[0], stretch.start - 1), []).append(stretch)
    lacking_after: dict[tuple[Cell, Colour], int] = {}
    nothing = [Stretch(0, (), 0)]
    # The places in the chain that could be filled next to each city.
    places: dict[int, list[int]] = {}
    for city, place in [*ending, *starting]:
        if 0 <= place < length:
            places.setdefault(city, []).append(place)
    for cell, facings in rail_map.sites.items() if longest < length else ():
        adjoining = {place for facing in facings for place in places.get(facing.city, ())}
        for place in adjoining if longest else range(length):
            colour = route.chain[place]
            befores = [each for facing in facings for each in ending.get((facing.city, place), ())]
            afters = [each for facing in facings for each in starting.get((facing.city, place), ())]
            joined = max(
                len(before.cities) + 1 + len(after.cities)
                for before in befores + nothing
                for after in afters + nothing
                if before.foreign + after.foreign <= spare and set(before.cities).isdisjoint(after.cities)
            )
            if joined > longest:
                lacking_after[cell, colour] = min(length - joined, lacking_after.get((cell, colour), length))
    return RoutePlan(length - longest, lacking_after)


def route_gains(
    rail_map: RailMap, routes: list[Route], seat: int, hope: float
) -> dict[tuple[Cell, Colour], float]:
    """What a city of each colour would add to these Routes. `hope` scales the unfinished ones."""
    gains: dict[tuple[Cell, Colour], float] = {}
    for route in routes:
        plan = route_plan(rail_map, route, seat)
        for spot, lacking in plan.lacking_after.items():
            share = (ROUTE_SHARE[lacking] * hope if lacking else 1.0) - ROUTE_SHARE[plan.lacking] * hope
            gains[spot] = gains.get(spot, 0) + route.vp * share
    return gains
