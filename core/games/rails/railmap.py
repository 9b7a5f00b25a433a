"""The cities on the table, and the links between them."""

from collections.abc import Container, Iterator
from functools import cached_property, lru_cache
from heapq import heappop, heappush
from math import inf

from msgspec import Struct

from ...budget import Budget
from ...grid import SIDES, Cell, beside, opposite
from .components import COLOURS, City, Colour

Path = tuple[int, ...]  # cities, by their place in `RailMap.cities`

# Up to this much movement, a fresh search is quicker than one of the whole map that is kept.
SHORT_REACH = 8


class Placed(Struct, frozen=True, array_like=True):
    """A city on the map."""

    name: str
    cell: Cell
    stations: tuple[int, ...]  # north, east, south, west, as it now lies
    colour: Colour
    owner: int | None


def turned(city: City, turns: int) -> tuple[int, ...]:
    """A city's stations after quarter turns clockwise."""
    return city.stations[-turns:] + city.stations[:-turns] if turns else city.stations


def link_cost(one: int, other: int) -> int:
    return 1 + abs(one - other)


class Facing(Struct, frozen=True):
    """A station that faces a cell, from the cell's `side`."""

    side: int
    city: int
    station: int


class RailMap(Struct, frozen=True, dict=True, cache_hash=True):
    """The cities that have been placed. A map outlives many moves, so it caches what follows from it."""

    cities: tuple[Placed, ...]  # in the order placed

    def with_city(self, city: Placed) -> "RailMap":
        """The map with one more city. Its sites and links are made from this one's, which is quicker."""
        grown, index = RailMap((*self.cities, city)), len(self.cities)
        faced, sites, needs = dict(self._faced), dict(self.sites), dict(self.needs)
        sites.pop(city.cell, None)
        needs.pop(city.cell, None)
        links = [*self.links, {}]
        for facing in faced.get(city.cell, ()):
            cost = links[index][facing.city] = link_cost(facing.station, city.stations[facing.side])
            links[facing.city] = {**links[facing.city], index: cost}
        taken = {self.cities[neighbour].cell for neighbour in links[index]}
        for side, station in zip(SIDES, city.stations, strict=True):
            cell = beside(city.cell, side)
            faced[cell] = [*faced.get(cell, ()), Facing(opposite(side), index, station)]
            if cell not in taken:
                sites[cell], needs[cell] = faced[cell], min(station, needs.get(cell, station))
        vars(grown).update(_faced=faced, sites=sites, needs=needs, links=links)
        return grown

    @cached_property
    def index(self) -> dict[str, int]:
        return {city.name: index for index, city in enumerate(self.cities)}

    @cached_property
    def _faced(self) -> dict[Cell, list[Facing]]:
        faced: dict[Cell, list[Facing]] = {}
        for index, city in enumerate(self.cities):
            for side in SIDES:
                facing = Facing(opposite(side), index, city.stations[side])
                faced.setdefault(beside(city.cell, side), []).append(facing)
        return faced

    @cached_property
    def sites(self) -> dict[Cell, list[Facing]]:
        """The empty cells beside a city."""
        taken = {city.cell for city in self.cities}
        return {cell: facings for cell, facings in self._faced.items() if cell not in taken}

    @cached_property
    def sites_beside(self) -> list[set[Cell]]:
        """For each city, the empty cells beside it."""
        cells: list[set[Cell]] = [set() for _ in self.cities]
        for cell, facings in self.sites.items():
            for facing in facings:
                cells[facing.city].add(cell)
        return cells

    @cached_property
    def of_colour(self) -> dict[Colour, list[int]]:
        cities: dict[Colour, list[int]] = {colour: [] for colour in COLOURS}
        for index, city in enumerate(self.cities):
            cities[city.colour].append(index)
        return cities

    @cached_property
    def layout(self) -> "RailMap":
        """One map to stand for all that differ only in names and stations, so they share a Route's search."""
        alike = _maps_like(tuple([(city.cell, city.colour, city.owner) for city in self.cities]))
        if not alike:
            alike.append(self)
        return alike[0]

    @cached_property
    def needs(self) -> dict[Cell, int]:
        """How many tokens it takes to build in each site."""
        return {cell: min([facing.station for facing in facings]) for cell, facings in self.sites.items()}

    @cached_property
    def links(self) -> list[dict[int, int]]:
        """For each city, what it costs to cross to each neighbour."""
        return [
            {
                facing.city: link_cost(facing.station, city.stations[facing.side])
                for facing in self._faced.get(city.cell, ())
            }
            for city in self.cities
        ]

    @cached_property
    def _distances(self) -> dict[int, dict[int, int]]:
        return {}

    def distances(self, source: int) -> dict[int, int]:
        """The cheapest cost from `source` to every city, nearest first."""
        if source not in self._distances:
            self._distances[source] = self.distances_avoiding(source, ())
        return self._distances[source]

    def reach(self, source: int, points: int) -> dict[int, int]:
        """The cheapest cost from `source` to each city that so many points can reach."""
        if points <= SHORT_REACH:
            return self.distances_avoiding(source, (), points)
        return {city: cost for city, cost in self.distances(source).items() if cost <= points}

    def distances_avoiding(self, source: int, avoided: Container[int], most: float = inf) -> dict[int, int]:
        found: dict[int, int] = {}
        frontier = [(0, source)]
        while frontier:
            cost, city = heappop(frontier)
            if city not in found:
                found[city] = cost
                for neighbour, step in self.links[city].items():
                    if neighbour not in found and neighbour not in avoided and cost + step <= most:
                        heappush(frontier, (cost + step, neighbour))
        return found

    def ways(self, so_far: Path, goal: int, points: int, budget: Budget | None = None) -> Iterator[Path]:
        """Every way to finish a path within the points, visiting no city twice. Direct ones come first.

        The search enters no dead end, so the next way is never far off, and the caller can stop
        between two. It spends a step of the budget for each city that it handles.
        """
        budget = budget or Budget()
        direct, from_here = self.distances(goal), self.distances(so_far[-1])
        everywhere = frozenset(direct)
        known: dict[frozenset[int], dict[int, int]] = {}

        def finish(path: Path, free: frozenset[int], points: int) -> Iterator[Path]:
            if path[-1] == goal:
                budget.spend(len(path))
                yield path
                return
            if free not in known:
                known[free] = self.distances_avoiding(goal, everywhere - free)
                budget.spend(len(known[free]))
            left, links = known[free], self.links[path[-1]]
            budget.spend(len(links))
            for _, city in sorted([(links[city] + direct[city], city) for city in links if city in left]):
                if links[city] + left[city] <= points:
                    yield from finish((*path, city), frozenset(left) - {city}, points - links[city])

        near = frozenset([city for city, cost in from_here.items() if cost + direct[city] <= points])
        return finish(so_far, near.difference(so_far), points)

    def cheapest_way(self, source: int, goal: int) -> Path:
        left, path = self.distances(goal), [source]
        while path[-1] != goal:
            path.append(min([(cost + left[city], city) for city, cost in self.links[path[-1]].items()])[1])
        return tuple(path)

    def owned_by(self, seat: int) -> int:
        return sum([city.owner == seat for city in self.cities])

    def tokens_needed(self, cell: Cell) -> int:
        return self.needs[cell]

    def full_price(self, cell: Cell, stations: tuple[int, ...]) -> int:
        return min(
            [facing.station + abs(facing.station - stations[facing.side]) for facing in self.sites[cell]]
        )


@lru_cache(maxsize=64)
def _maps_like(cities: tuple[tuple[Cell, Colour, int | None], ...]) -> list[RailMap]:
    return []
