"""The figures that say whether the Rail Game is being played as a game of rails."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import Struct

from ...study import Measure
from .components import ROLES, Components
from .moves import Accept, Choose, Move, Place, Shift, Via
from .rules import hauls
from .rules.routes import is_met
from .state import Hauling, Placing, State

Readings = dict[Measure, tuple[float, float]]

CUBES_COUNTED_AT = 10  # cities

BUILT = Measure("cities_built", "Cities built with track")
CUBES = Measure("cubes_at_ten_cities", "Cubes on a map of ten cities", is_share=False)
LATER_CUBES = Measure("cubes_from_ten_cities_on", "  and in the turns after", is_share=False)
DELIVERIES = Measure("deliveries", "Deliveries, a player", is_share=False)
FRESH = Measure("deliveries_of_a_new_cube", "  of a cube new that turn")
LONG = Measure("deliveries_over_two_links", "  over two links or more")
ROUTES = Measure("routes_met", "Routes met")


class Delivery(Struct, frozen=True):
    links: int  # crossed in the Action or the Role that completed it
    fresh: bool  # the cube came onto the map in that same turn


def measures(parts: Components, states: Sequence[State], moves: Sequence[Move]) -> Readings:
    roles = Counter(move.role for move in moves if isinstance(move, Choose))
    tasks = [
        state.position.task for state, move in zip(states, moves, strict=False) if isinstance(move, Place)
    ]
    built = [not task.buying for task in tasks if isinstance(task, Placing)]
    cubes = [state.position.cubes for state in states if len(state.position.cubes) == CUBES_COUNTED_AT]
    turns = {state.position.turns_played: state.position.cubes for state in reversed(states[:-1])}
    later = [sum(map(len, cubes)) for cubes in turns.values() if len(cubes) >= CUBES_COUNTED_AT]
    made = list(deliveries(states, moves))
    return {
        **{
            Measure(f"{role}_roles", f"Roles: {role.title()}"): (roles[role], roles.total()) for role in ROLES
        },
        BUILT: (sum(built), len(built)),
        CUBES: (sum(map(len, cubes[0])), 1) if cubes else (0, 0),
        LATER_CUBES: (sum(later), len(later)),
        DELIVERIES: (len(made), len(states[0].hands)),
        FRESH: (sum(delivery.fresh for delivery in made), len(made)),
        LONG: (sum(delivery.links >= 2 for delivery in made), len(made)),
        **_routes_met(parts, states[-1]),
    }


def deliveries(states: Sequence[State], moves: Sequence[Move]) -> Iterator[Delivery]:
    newest = ("", -1)  # the last city placed, and in which turn
    for state, move in zip(states, moves, strict=False):
        position = state.position
        match move, position.task:
            case Place(city, _), _:
                newest = city, position.turns_played
            case Shift(complete=True), _:
                # The Action comes first in a turn, so its cube is never new.
                yield Delivery(links=1, fresh=False)
            case Accept(), Hauling(_, path, goal, points):
                links = len(path) - 1 + len(hauls.best_way(position, path, goal, points).crossings)
                yield Delivery(links, newest == (position.map.cities[path[0]].name, position.turns_played))
            case Via(city, _), Hauling(_, path, goal) if position.map.index[city] == goal:
                yield Delivery(
                    len(path), newest == (position.map.cities[path[0]].name, position.turns_played)
                )
            case _:
                pass


def _routes_met(parts: Components, end: State) -> Readings:
    dealt = [(parts.routes[index], seat) for seat, own in enumerate(end.routes) for index in own]
    met = Counter(route.vp for route, seat in dealt if is_met(end.position.map, route, seat))
    readings: Readings = {ROUTES: (met.total(), len(dealt))}
    for vp, routes in sorted(Counter(route.vp for route, _ in dealt).items()):
        readings[Measure(f"routes_met_{vp}_vp", f"  of {vp} VP")] = met[vp], routes
    return readings
