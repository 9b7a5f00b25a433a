"""How much of a Route the map holds."""

from collections.abc import Iterator

from msgspec import Struct

from .components import Route
from .railmap import Path, RailMap


class Stretch(Struct, frozen=True):
    """Linked cities that match a run of a Route's chain, with few enough of other people's."""

    start: int  # where in the chain the run begins
    cities: Path
    foreign: int  # how many of them the seat does not own


def stretches(rail_map: RailMap, route: Route, seat: int) -> Iterator[Stretch]:
    spare, cities = len(route.chain) - route.own, rail_map.cities
    frontier = [
        Stretch(start, (index,), int(city.owner != seat))
        for start, colour in enumerate(route.chain)
        for index, city in enumerate(cities)
        if city.colour == colour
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


def progress(rail_map: RailMap, route: Route, seat: int) -> Stretch:
    """The longest stretch that could still become the whole Route."""
    return max(
        stretches(rail_map, route, seat),
        key=lambda stretch: (len(stretch.cities), -stretch.foreign),
        default=Stretch(0, (), 0),
    )


def is_met(rail_map: RailMap, route: Route, seat: int) -> bool:
    return any(len(stretch.cities) == len(route.chain) for stretch in stretches(rail_map, route, seat))
