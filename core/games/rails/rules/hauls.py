"""Which deliveries can be made, and the best way to make each."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import islice, pairwise, starmap

from msgspec import Struct

from ....budget import Budget
from ..components import Colour
from ..moves import Deliver, Via
from ..railmap import Path, RailMap
from ..state import Position

# Real games stay far below this. It bounds the search on custom maps with lavish movement.
MOST_WAYS = 2000

Haul = tuple[Colour, int, int, int]  # a cube's colour, its source, a goal and the cheapest cost


class Way(Struct, frozen=True):
    """A path, and who gets what on each link."""

    path: Path
    cost: int
    vp_to: tuple[int | None, ...]
    money_to: tuple[int | None, ...]
    crossings: tuple[Via, ...]


def hauls(position: Position) -> Iterator[Haul]:
    """Every cube and city that demands it."""
    cities = position.map.cities
    for source, cubes in enumerate(position.cubes):
        for colour in dict.fromkeys(cubes):
            for goal, cost in position.map.distances(source).items():
                if cost and cities[goal].colour == colour:
                    yield colour, source, goal, cost


def within(position: Position, points: int) -> tuple[Haul, ...]:
    """The hauls that so much movement can make."""
    return _within(position.map, position.cubes, points)


@lru_cache(maxsize=64)
def _within(rail_map: RailMap, cubes: tuple[tuple[Colour, ...], ...], points: int) -> tuple[Haul, ...]:
    found: list[Haul] = []
    for source, here in enumerate(cubes):
        if here:
            near = [(goal, cost) for goal, cost in rail_map.reach(source, points).items() if cost]
            for colour in dict.fromkeys(here):
                goals = rail_map.of_colour[colour]
                found.extend([(colour, source, goal, cost) for goal, cost in near if goal in goals])
    return tuple(found)


def deliveries(position: Position, points: int) -> list[Deliver]:
    cities = position.map.cities
    return [
        Deliver(colour, cities[source].name, cities[goal].name)
        for colour, source, goal, _ in within(position, points)
    ]


def misses(position: Position, points: int) -> list[tuple[Deliver, int]]:
    """The deliveries that are out of reach, nearest first, and how many points each lacks."""
    cities = position.map.cities
    return [
        (Deliver(colour, cities[source].name, cities[goal].name), cost - points)
        for colour, source, goal, cost in sorted(hauls(position), key=lambda haul: haul[3])
        if cost > points
    ]


def crossings(position: Position, path: Path, goal: int, points: int) -> list[Via]:
    """The links that can come next, and still let the cube reach its goal."""
    cities, here = position.map.cities, path[-1]
    left = position.map.distances_avoiding(goal, path)
    return [
        Via(cities[city].name, vp_ahead)
        for city, cost in position.map.links[here].items()
        if city in left and cost + left[city] <= points
        for vp_ahead in ((True,) if cities[city].owner == cities[here].owner else (True, False))
    ]


def best_way(position: Position, so_far: Path, goal: int, points: int, budget: Budget | None = None) -> Way:
    """The rest of the path that gains the mover most VP on the others, then most money, then is cheapest.

    With a budget, it is the best of those found before that runs out.
    """
    rail_map, paths = position.map, list[Path]()
    for path in islice(rail_map.ways(so_far, goal, points, budget), MOST_WAYS):
        paths.append(path[len(so_far) - 1 :])
        if budget and budget.exhausted:
            break

    @cache
    def link_merit(behind: int, ahead: int) -> tuple[int, int, int]:
        link = way_along(position, (behind, ahead))
        return net(link.vp_to, position.turn), net(link.money_to, position.turn), -link.cost

    def merit(path: Path) -> list[int]:
        return [sum(column) for column in zip(*starmap(link_merit, pairwise(path)), strict=True)]

    return way_along(position, max(paths, key=merit) if len(paths) > 1 else paths[0])


def way_along(position: Position, path: Path) -> Way:
    """Give each link's VP to the mover, or else to nobody, or else to whoever has fewer."""
    cities = position.map.cities

    def deserves(city: int) -> tuple[bool, bool, int]:
        owner = cities[city].owner
        return owner == position.turn, owner is None, 0 if owner is None else -position.players[owner].vp

    links = [(behind, ahead, deserves(ahead) >= deserves(behind)) for behind, ahead in pairwise(path)]
    return Way(
        path,
        sum([position.map.links[behind][ahead] for behind, ahead, _ in links]),
        tuple([cities[ahead if vp_ahead else behind].owner for behind, ahead, vp_ahead in links]),
        tuple([cities[behind if vp_ahead else ahead].owner for behind, ahead, vp_ahead in links]),
        tuple([Via(cities[ahead].name, vp_ahead) for _, ahead, vp_ahead in links]),
    )


def net(shares: tuple[int | None, ...], seat: int) -> int:
    """The seat's shares, less those of the other players."""
    return 2 * shares.count(seat) + shares.count(None) - len(shares)
