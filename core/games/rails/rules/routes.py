"""How much of a Route the map holds."""

from functools import lru_cache
from math import inf

from msgspec import Struct

from ..components import Route
from ..railmap import Path, RailMap


class Stretch(Struct, frozen=True):
    """Linked cities that match a run of a Route's chain, with few enough of other people's."""

    start: int  # where in the chain the run begins
    cities: Path
    foreign: int  # how many of them the seat does not own


def stretches(rail_map: RailMap, route: Route, seat: int, most: float = inf) -> list[Stretch]:
    """Every stretch, or at `most` so many from each place in the chain."""
    starts = reversed(range(len(route.chain)))
    return [stretch for start in starts for stretch in stretches_from(rail_map, route, seat, start, most)]


def stretches_from(
    rail_map: RailMap, route: Route, seat: int, start: int, most: float = inf
) -> list[Stretch]:
    """The stretches that begin at one place in the chain, from the newest city first."""
    chain, cities, links = route.chain, rail_map.cities, rail_map.links
    spare = len(chain) - route.own
    found: list[Stretch] = []
    frontier: list[Stretch] = []
    for city in rail_map.of_colour[chain[start]]:
        frontier.append(Stretch(start, (city,), int(cities[city].owner != seat)))
    while frontier and len(found) < most:
        stretch = frontier.pop()
        if stretch.foreign > spare:
            continue
        found.append(stretch)
        path = stretch.cities
        if (place := start + len(path)) < len(chain):
            for city in links[path[-1]]:
                if cities[city].colour == chain[place] and city not in path:
                    frontier.append(
                        Stretch(start, (*path, city), stretch.foreign + (cities[city].owner != seat))
                    )
    return found


@lru_cache(maxsize=64)
def progress(rail_map: RailMap, route: Route, seat: int) -> Stretch:
    """The longest stretch that could still become the whole Route."""
    best = Stretch(0, (), 0)
    for start in range(len(route.chain)):
        if len(route.chain) - start >= len(best.cities):
            found = [*stretches_from(rail_map, route, seat, start), best]
            best = max(found, key=lambda stretch: (len(stretch.cities), -stretch.foreign))
    return best


def is_met(rail_map: RailMap, route: Route, seat: int) -> bool:
    found = stretches_from(rail_map, route, seat, start=0)
    return any(len(stretch.cities) == len(route.chain) for stretch in found)
