"""What placing a city would open to the mover."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from ....grid import Cell
from ..components import Colour, Components
from ..moves import Place
from ..rules import hauls, prices
from ..rules.best_deliveries import best_deliveries
from ..rules.building import with_city
from ..rules.routes import Stretch, progress
from ..state import Position, View
from .previews import takings


class Haul(Struct, frozen=True):
    """A cube, its best way, and what the mover gets for it."""

    colour: Colour
    way: hauls.Way
    vp: int
    money: int

    @property
    def takings(self) -> tuple[int, int]:
        return self.vp, self.money


class Opening(Struct, frozen=True):
    position: Position  # with the city on the map, as its last
    haul: Haul | None  # the best that a Deliver Role could then make, with every Deliver card in the hand
    routes: tuple[tuple[Stretch, Stretch], ...]  # each of the mover's, before and after


def hauls_within(parts: Components, position: Position, icons: int) -> list[Haul]:
    """The deliveries that a Role could make, the best first."""
    points = prices.movement(parts, position.mover, icons)
    found = best_deliveries(parts, position, points)
    within: list[Haul] = []
    for colour, source, goal, cost in hauls.hauls(position):
        if cost <= points:
            way = found.way(position, source, goal)
            within.append(Haul(colour, way, *takings(parts, position, way)))
    return sorted(within, key=lambda haul: (-haul.vp, -haul.money, haul.way.cost))


def full_icons(parts: Components, view: View) -> int:
    """The strongest Deliver Role that the hand allows."""
    return prices.icons(parts, view.position.mover, "deliver", view.hand.count("deliver"))


@lru_cache(maxsize=256)
def opening(parts: Components, view: View, cell: Cell, move: Place) -> Opening:
    before, seat = view.position, view.position.turn
    players = tuple(
        replace(player, tokens=tuple(token for token in player.tokens if token != cell))
        for player in before.players
    )
    after = with_city(replace(before, players=players), parts.city[move.city], cell, move.turns, seat)
    routes = [parts.routes[index] for index in view.own_routes]
    return Opening(
        after,
        next(iter(hauls_within(parts, after, full_icons(parts, view))), None),
        tuple((progress(before.map, route, seat), progress(after.map, route, seat)) for route in routes),
    )
