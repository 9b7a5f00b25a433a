"""A quick survey of the short deliveries on a map, and of those that one more city would open."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ....bots.memo import MethodCache, cached_method
from ....grid import Cell
from ..components import Colour, Components
from ..railmap import RailMap

Cubes = tuple[tuple[Colour, ...], ...]  # on each city
Owners = tuple[int | None, ...]  # of the cities along a path

# Longer trips are rare, and only a map of very cheap links has more paths than this from one city.
LONGEST = 6
MOST_PATHS = 40
# What a link is worth to whoever delivers, in VP of lead.
OWN_LINK = 1.3
SHARED_LINK = 0.9
RIVALS_LINK = -1.1


class Opening(NamedTuple):
    """A city of the pool in a cell where it would deliver to its neighbour, or be delivered to."""

    cell: Cell
    price: int
    vp: int
    cost: int  # of the link
    owner: int | None  # of the neighbour


class Survey:
    def __init__(self, parts: Components, rail_map: RailMap) -> None:
        self._parts, self._map = parts, rail_map
        self.owners = [city.owner for city in rail_map.cities]
        self._colours: list[Colour] = [city.colour for city in rail_map.cities]
        self._bonus = [parts.city[city.name].vp for city in rail_map.cities]
        self.method_cache: MethodCache = {}

    @cached_method
    def worths(self, source: int, colour: Colour, seat: int) -> list[float]:
        """The most that a seat can make of one cube, with each amount of movement up to `LONGEST`."""
        best = [0.0] * (LONGEST + 1)
        for cost, goal, owners in self._paths(source):
            if self._colours[goal] == colour:
                worth = self._bonus[goal] + _payouts(owners, seat)
                while cost <= LONGEST and best[cost] < worth:
                    best[cost] = worth
                    cost += 1
        return best

    @cached_method
    def best_cubes(self, cubes: Cubes, seat: int) -> list[list[float]]:
        """For each amount of movement, what the cubes are worth to a seat, the best first. Two at least."""
        each = [self.worths(source, colour, seat) for source, here in enumerate(cubes) for colour in here]
        nothing = [0.0] * (LONGEST + 1)
        return [sorted(worths, reverse=True) for worths in zip(nothing, nothing, *each, strict=True)]

    @cached_method
    def next_door(self, cubes: Cubes) -> list[int]:
        """The bonus for each cube that an Action could deliver, the best first. Two at least."""
        found = [0, 0]
        for here, links in zip(cubes, self._map.links, strict=True):
            for colour in here:
                found.append(
                    max([0, *[self._bonus[city] for city in links if self._colours[city] == colour]])
                )
        return sorted(found, reverse=True)

    @cached_method
    def openings(self, cubes: Cubes, pool: tuple[str, ...]) -> list[Opening]:
        found: list[Opening] = []
        for card in [self._parts.city[name] for name in pool]:
            for city, colour in enumerate(self._colours):
                vp = self._bonus[city] if colour in card.cubes else 0
                if card.demand in cubes[city]:
                    vp = max(vp, card.vp)
                for cell, station in self.free_sides[city] if vp else ():
                    gap = _least_gap(station, card.stations)
                    found.append(Opening(cell, station + gap, vp, 1 + gap, self.owners[city]))
        return found

    @property
    @cached_method
    def free_sides(self) -> list[list[tuple[Cell, int]]]:
        """For each city, the empty cells beside it, and the stations that face them."""
        sides: list[list[tuple[Cell, int]]] = [[] for _ in self.owners]
        for cell, facings in self._map.sites.items():
            for facing in facings:
                sides[facing.city].append((cell, facing.station))
        return sides

    @cached_method
    def _paths(self, source: int) -> list[tuple[int, int, Owners]]:
        """The cost, goal and owners of each path from a city. Those with fewest links are first."""
        links, owners = self._map.links, self.owners
        paths: list[tuple[int, int, Owners]] = [(0, source, (owners[source],))]
        visited = [1 << source]  # a bit for each city of each path
        for (cost, end, along), seen in zip(paths, visited, strict=False):  # both grow, as a queue does
            if len(paths) > MOST_PATHS:
                break
            for city, step in links[end].items():
                if cost + step <= LONGEST and not seen >> city & 1:
                    paths.append((cost + step, city, (*along, owners[city])))
                    visited.append(seen | 1 << city)
        return paths[1:]


survey = lru_cache(maxsize=128)(Survey)


@lru_cache(maxsize=4096)
def _payouts(owners: Owners, seat: int) -> float:
    worth = 0.0
    for ends in pairwise(owners):
        if seat in ends:
            worth += OWN_LINK if ends[0] == ends[1] else SHARED_LINK
        elif None not in ends:
            worth += RIVALS_LINK
    return worth


@lru_cache(maxsize=1024)
def _least_gap(station: int, stations: tuple[int, ...]) -> int:
    return min([abs(station - other) for other in stations])
