"""What is marked on the map: the effect of the option under the cursor, a Route, or a cube on its way."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ....core.events import Events
from ....core.games.rails.choices.cells import CellOptions
from ....core.games.rails.components import COLOURS, Colour, Components
from ....core.games.rails.event_kinds import EventKind
from ....core.games.rails.moves import Shift, Track, Via
from ....core.games.rails.rules import prices
from ....core.games.rails.state import Hauling, Position, View
from ....core.games.rails.words.openings import opening
from ....core.grid import Cell
from .cursor import Cursor


class Leg(NamedTuple):
    """One link of a cube's journey."""

    behind: Cell
    ahead: Cell
    vp_ahead: bool | None  # None for an Action, which pays nothing


class Journey(NamedTuple):
    colour: Colour
    legs: tuple[Leg, ...]
    delivered: bool


class Highlights(NamedTuple):
    labels: tuple[tuple[Cell, str], ...] = ()  # a price or a count, for each empty cell
    open_cells: Sequence[Cell] = ()  # those that the cursor may visit
    sites: Sequence[Cell] = ()  # those where a city can be tried
    cursor: Cell | None = None
    laying: int = 0  # tokens, at the cursor
    tried: Position | None = None  # with the city that is being tried as its last
    legs: tuple[Leg, ...] = ()
    badges: tuple[tuple[Cell, str], ...] = ()
    route: tuple[Cell, ...] | None = None
    cube: tuple[Colour, Leg, float] | None = None  # with how far along the leg it is

    @property
    def focus(self) -> Sequence[Cell]:
        """What should be in sight. The last matters most."""
        if self.cursor is not None:
            return [self.cursor]
        return self.route or [cell for cell, _ in self.badges]


def highlighted(parts: Components, view: View, cursor: Cursor) -> Highlights:
    position, option = view.position, cursor.option
    if cursor.cells and (cell := cursor.cell) is not None:
        tried = opening(parts, view, cell, option.place).position if option.place else None
        laying = option.moves.count(Track(cell))
        here = cell if tried or cursor.on_the_map else None
        return Highlights(
            _labels(position, cursor.cells), cursor.cells.cells, cursor.cells.sites, here, laying, tried
        )
    cells = {city.name: city.cell for city in position.map.cities}
    match option.moves[-1], position.task:
        case Shift(_, source, goal, complete), _:
            return _along(parts, position, [Leg(cells[source], cells[goal], None)], complete)
        case Via(city, vp_ahead), Hauling(_, path, goal):
            leg = Leg(position.map.cities[path[-1]].cell, cells[city], vp_ahead)
            return _along(parts, position, [leg], position.map.index[city] == goal)
        case _ if way := option.way:
            steps = zip(way.path, way.crossings, strict=False)
            legs = [Leg(position.map.cities[city].cell, cells[via.city], via.vp_ahead) for city, via in steps]
            return _along(parts, position, legs, delivered=True)
        case _:
            return Highlights()


def _labels(position: Position, cells: CellOptions) -> tuple[tuple[Cell, str], ...]:
    """Each empty cell's lowest price, or how many of the tokens that it needs the mover has there."""
    if cells.buying:
        return tuple((cell, f"${price}") for cell, price in cells.prices.items())
    tokens = position.mover.tokens
    return tuple((cell, f"{tokens.count(cell)}/{needed}") for cell, needed in position.map.needs.items())


def journey_in(events: Events) -> Journey | None:
    """The way that a cube went. Events stored by 0.1.0 do not say."""
    legs, colour = list[Leg](), None
    for event in events:
        match event.kind, event.figures:
            case ((EventKind.SHIFT | EventKind.PAYOUT), (x, y, from_x, from_y, colour, *paid)):
                legs.append(Leg((from_x, from_y), (x, y), bool(paid[0]) if paid else None))
            case _:
                pass
    delivered = any(event.kind == EventKind.DELIVER for event in events)
    return None if colour is None else Journey(COLOURS[colour], tuple(legs), delivered)


def travelled(parts: Components, position: Position, journey: Journey, progress: float) -> Highlights:
    """A journey that is so far on, from 0 to 1, with the pay-outs that have fallen behind the cube."""
    if progress >= 1:
        return _along(parts, position, journey.legs, journey.delivered)
    done, share = divmod(progress * len(journey.legs), 1)
    behind = _along(parts, position, journey.legs[: int(done)], delivered=False)
    return behind._replace(cube=(journey.colour, journey.legs[int(done)], share))


def _along(parts: Components, position: Position, legs: Iterable[Leg], delivered: bool) -> Highlights:
    """Mark a journey: each city shows what its owner is paid, and a tick marks a delivery's end."""
    legs, cities = tuple(legs), {city.cell: city for city in position.map.cities}
    vp, money, badges = Counter[Cell](), Counter[Cell](), dict[Cell, str]()
    for behind, ahead, vp_ahead in legs:
        if vp_ahead is None:
            badges |= {behind: "from", ahead: "to"}
            continue
        scoring, paid = (ahead, behind) if vp_ahead else (behind, ahead)
        badges |= {behind: "", ahead: ""}
        if cities[scoring].owner is not None:
            vp[scoring] += 1
        if (owner := cities[paid].owner) is not None:
            money[paid] += prices.toll(parts, position.players[owner])
    for cell in vp | money:
        badges[cell] = (f"+{vp[cell]}VP" if vp[cell] else "") + (f"+${money[cell]}" if money[cell] else "")
    if delivered:
        badges[legs[-1].ahead] = badges[legs[-1].ahead].removeprefix("to") + "√"
    return Highlights(legs=legs, badges=tuple(badges.items()))
