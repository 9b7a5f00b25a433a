"""What a new city would be worth in each cell, in VP, to a bot's rules of thumb."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product

from msgspec import Struct

from ....grid import Cell
from ..components import Colour, Route
from ..railmap import RailMap
from ..rules.routes import Stretch, stretches

# The share of a Route's VP that is as good as won, by how many cities it still lacks.
ROUTE_SHARE = (1.0, 0.55, 0.31, 0.19, 0.08, 0.03, 0.0)
# Only a map of very few colours has more from one place in a chain. A plan then looks at its newest part.
MOST_STRETCHES = 80

# How long a stretch would be with a new city, that city's cell, and its place in the chain.
Growth = tuple[int, Cell, int]


class RoutePlan(Struct, frozen=True):
    lacking: int
    # How many cities the Route would lack with one of the seat's own, of this colour, in this cell.
    lacking_after: dict[tuple[Cell, Colour], int]


def route_plan(rail_map: RailMap, route: Route, seat: int) -> RoutePlan:
    return _plan(rail_map.layout, route, seat)


@lru_cache(maxsize=512)
def _plan(rail_map: RailMap, route: Route, seat: int) -> RoutePlan:
    length, found = len(route.chain), stretches(rail_map, route, seat, MOST_STRETCHES)
    longest = max([len(stretch.cities) for stretch in found], default=0)
    lacking_after: dict[tuple[Cell, Colour], int] = {}
    if longest == 0:
        lacking_after = dict.fromkeys(product(rail_map.sites, route.chain), length - 1)
    elif longest < length:
        joins = [join for join in _joins(rail_map, route, found) if join[0] > longest]
        for joined, cell, place in [*_extensions(rail_map, route, found, longest), *sorted(joins)]:
            lacking_after[cell, route.chain[place]] = length - joined
    return RoutePlan(length - longest, lacking_after)


def _extensions(rail_map: RailMap, route: Route, found: list[Stretch], longest: int) -> Iterator[Growth]:
    """A new city at either end of a longest stretch."""
    for stretch in found:
        if len(stretch.cities) == longest:
            for city, place in (
                (stretch.cities[0], stretch.start - 1),
                (stretch.cities[-1], stretch.start + longest),
            ):
                if 0 <= place < len(route.chain):
                    for cell in rail_map.sites_beside[city]:
                        yield longest + 1, cell, place


def _joins(rail_map: RailMap, route: Route, found: list[Stretch]) -> Iterator[Growth]:
    """A new city between two stretches."""
    spare, beside = len(route.chain) - route.own, rail_map.sites_beside
    following: dict[tuple[Cell, int], list[Stretch]] = {}
    for after in found:
        for cell in beside[after.cities[0]] if after.start > 1 else ():
            following.setdefault((cell, after.start - 1), []).append(after)
    for before in found:
        place = before.start + len(before.cities)
        for cell in beside[before.cities[-1]]:
            for after in following.get((cell, place), ()):
                if before.foreign + after.foreign <= spare and set(before.cities).isdisjoint(after.cities):
                    yield len(before.cities) + 1 + len(after.cities), cell, place


def route_gains(
    rail_map: RailMap, routes: Iterable[Route], seat: int, hope: float
) -> dict[tuple[Cell, Colour], float]:
    """What a city of each colour would add to these Routes. `hope` scales the unfinished ones."""
    gains: dict[tuple[Cell, Colour], float] = {}
    shares = [1.0, *[share * hope for share in ROUTE_SHARE[1:]]]
    for route in routes:
        plan = route_plan(rail_map, route, seat)
        for spot, lacking in plan.lacking_after.items():
            gains[spot] = gains.get(spot, 0) + route.vp * (shares[lacking] - shares[plan.lacking])
    return gains
