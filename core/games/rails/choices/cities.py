"""A row for each city on offer, with every cell where it can be built or bought, and every turning."""

from collections.abc import Iterator

from ....description import Phrase
from ....grid import Cell
from ..bots.city_values import route_gains
from ..components import City, Components
from ..moves import Move, Place, Site
from ..railmap import link_cost, turned
from ..rules import prices
from ..state import Placing, Position, View, Working
from ..words.names import money
from ..words.previews import whereabouts
from .rows import CITIES, Option, Row, means, only, why_no_means

# What a person weighs in placing a city, in VP. It only puts the options in order.
A_DOLLAR, A_CUBE, A_CHEAP_LINK, AN_OWN_CHEAP_LINK = 0.25, 0.3, 0.5, 1.5


class Sites:
    """The empty cells, as places for the mover's next city."""

    def __init__(self, parts: Components, view: View) -> None:
        self._parts, self._view, self._position = parts, view, view.position
        routes = [parts.routes[index] for index in view.own_routes]
        self._route_gains = route_gains(view.position.map, routes, view.position.turn, 1.0)

    def rows(self) -> list[tuple[Row, float]]:
        """Each city's row, and the worth of its first option."""
        openings = dict(self._openings())
        return [self._row(self._parts.city[name], openings) for name in self._position.city_pool]

    def promise(self, cell: Cell) -> float:
        """What the best city on offer would be worth here."""
        cities = [self._parts.city[name] for name in self._position.city_pool]
        return max((self._worth(cell, city, turns) for city in cities for turns in range(4)), default=0)

    def _openings(self) -> Iterator[tuple[Cell, tuple[tuple[Move, ...], bool]]]:
        """Each cell, the moves that choose it, and whether a city is bought there. Building comes last."""
        parts, view, position = self._parts, self._view, self._position
        if isinstance(task := position.task, Placing):
            yield task.cell, ((), task.buying)
        for start, _ in means(parts, view, "fund")[:1]:
            yield from ((cell, ((*start, Site(cell)), True)) for cell in position.map.sites)
        if not (isinstance(task, Working) and (task.done or task.lifted)):
            for start, _ in means(parts, view, "build")[:1]:
                yield from ((cell, ((*start, Site(cell)), False)) for cell in prices.buildable(position))

    def _row(self, city: City, openings: dict[Cell, tuple[tuple[Move, ...], bool]]) -> tuple[Row, float]:
        position, title = self._position, city.name.title()
        places: list[tuple[float, list[Option]]] = []
        asked: list[int] = []
        for cell, (start, buying) in openings.items():
            ways: list[tuple[float, Option]] = []
            for turns in range(4):
                price = prices.station_price(self._parts, position, cell, city.name, turns) if buying else 0
                asked.append(price)
                if price <= position.mover.money:
                    option = _placing(
                        position, cell, start, Place(city.name, turns), price if buying else None
                    )
                    ways.append((self._worth(cell, city, turns) - A_DOLLAR * price, option))
            if ways:
                best = max(range(len(ways)), key=lambda way: ways[way][0])
                places.append((ways[best][0], [option for _, option in ways[best:] + ways[:best]]))
        if places:
            places.sort(key=lambda place: -place[0])
            return Row([ways for _, ways in places], title, "", "Where?", "turning", CITIES), places[0][0]
        figure: Phrase = (money(min(asked)),) if asked else ()
        return only(Option((title,), (), (), figure, city.name, self._objection(asked)), CITIES), 0

    def _objection(self, asked: list[int]) -> str:
        if asked:
            return f"It costs ${min(asked)} or more, and you have ${self._position.mover.money}."
        if prices.buildable(self._position):
            return f"{why_no_means(self._view, 'build')} {why_no_means(self._view, 'fund')}"
        return f"{why_no_means(self._view, 'fund')} No cell has enough of your track."

    def _worth(self, cell: Cell, city: City, turns: int) -> float:
        position, stations = self._position, turned(city, turns)
        links, delivery = 0.0, 0
        for facing in position.map.sites[cell]:
            neighbour = position.map.cities[facing.city]
            cheap = AN_OWN_CHEAP_LINK if neighbour.owner == position.turn else A_CHEAP_LINK
            links += cheap / link_cost(facing.station, stations[facing.side])
            if neighbour.colour in city.cubes:
                delivery = max(delivery, self._parts.city[neighbour.name].vp)
            if city.demand in position.cubes[facing.city]:
                delivery = max(delivery, city.vp)
        # After the Role, a delivery next door is the next player's.
        opened = delivery / 2 if position.phase == "action" else -delivery / 2
        return self._route_gains.get((cell, city.demand), 0) + links + opened + A_CUBE * len(city.cubes)


def _placing(
    position: Position, cell: Cell, start: tuple[Move, ...], move: Place, price: int | None
) -> Option:
    title, where = move.city.title(), whereabouts(position, cell)
    label: Phrase = (f"Build {title} {where}",)
    if price is not None:
        label = f"Buy {title} {where} for ", money(price)
    figure: Phrase = ("free",) if price is None else (money(price),)
    return Option(label, (*start, move), (title,), figure, move.city, cell=cell)
