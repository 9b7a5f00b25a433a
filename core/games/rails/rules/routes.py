"""How much of a Route the map holds."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from msgspec import Struct

from ..components import Route
from ..railmap import Path, RailMap


class Stretch(Struct, frozen=True):
    """Linked cities that match a run of a Route's chain, with few enough of other people's."""

    start: int  # where in the chain the run begins
    cities: Path
    foreign: int  # how many of them the seat does not own


def stretches(rail_map: RailMap, route: Route, seat: int, most: int | None = None) -> Iterator[Stretch]:
    """Every stretch, or at `most` so many from each place in the chain."""
    for start in reversed(range(len(route.chain))):
        yield from islice(stretches_from(rail_map, route, seat, start), most)


def stretches_from(rail_map: RailMap, route: Route, seat: int, start: int) -> Iterator[Stretch]:
    """The stretches that begin at one place in the chain, from the newest city first."""
    spare, cities = len(route.chain) - route.own, rail_map.cities
    frontier = [
        Stretch(start, (index,), int(cities[index].owner != seat))
        for index in rail_map.of_colour[route.chain[start]]
    ]
    while frontier:
        stretch = frontier.pop()
        if stretch.foreign > spare:
            continue
        yield stretch
        if (place := stretch.start + len(stretch.cities)) < len(route.chain):
            frontier += [
                Stretch(
                    stretch.start, (*stretch.cities, city), stretch.foreign + (cities[city].owner != seat)
                )
                for city in rail_map.links[stretch.cities[-1]]
                if cities[city].colour == route.chain[place] and city not in stretch.cities
            ]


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
