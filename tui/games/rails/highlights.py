"""What is marked on the map: the effect of the option under the cursor, a Route, or a cube on its way."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ....core.description import said
from ....core.events import Events
from ....core.games.rails.components import COLOURS, Colour, Components
from ....core.games.rails.event_kinds import EventKind
from ....core.games.rails.moves import Place, Shift, Track, Via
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


class Highlights(NamedTuple):
    labels: tuple[tuple[Cell, str], ...] = ()  # the price of the city that is being tried, in each cell
    cursor: Cell | None = None
    laying: int | None = None  # how much track is being tried, at the cursor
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
        return self.route or [cell for behind, ahead, _ in self.legs for cell in (behind, ahead)]


def highlighted(parts: Components, view: View, cursor: Cursor) -> Highlights:
    position, option = view.position, cursor.option
    if not option.moves:
        return Highlights()
    cells = {city.name: city.cell for city in position.map.cities}
    match option.moves[-1], position.task:
        case Place() as place, _ if option.cell is not None:
            firsts = (ways[0] for ways in cursor.places)
            labels = tuple((each.cell, said(each.figure, ())) for each in firsts if each.cell is not None)
            return Highlights(labels, option.cell, tried=opening(parts, view, option.cell, place).position)
        case Track(cell) as track, _:
            return Highlights(cursor=cell, laying=option.moves.count(track))
        case Shift(_, source, goal), _:
            return _along(parts, position, [Leg(cells[source], cells[goal], None)])
        case Via(city, vp_ahead), Hauling(_, path):
            leg = Leg(position.map.cities[path[-1]].cell, cells[city], vp_ahead)
            return _along(parts, position, [leg])
        case _ if way := option.way:
            steps = zip(way.path, way.crossings, strict=False)
            legs = [Leg(position.map.cities[city].cell, cells[via.city], via.vp_ahead) for city, via in steps]
            return _along(parts, position, legs)
        case _:
            return Highlights()


def journey_in(events: Events) -> Journey | None:
    """The way that a cube went. Events stored by 0.1.0 do not say."""
    legs, colour = list[Leg](), None
    for event in events:
        match event.kind, event.figures:
            case ((EventKind.SHIFT | EventKind.PAYOUT), (x, y, from_x, from_y, colour, *paid)):
                legs.append(Leg((from_x, from_y), (x, y), bool(paid[0]) if paid else None))
            case _:
                pass
    return None if colour is None else Journey(COLOURS[colour], tuple(legs))


def travelled(parts: Components, position: Position, journey: Journey, progress: float) -> Highlights:
    """A journey that is so far on, from 0 to 1, with the pay-outs that have fallen behind the cube."""
    if progress >= 1:
        return _along(parts, position, journey.legs)
    done, share = divmod(progress * len(journey.legs), 1)
    behind = _along(parts, position, journey.legs[: int(done)])
    return behind._replace(cube=(journey.colour, journey.legs[int(done)], share))


def _along(parts: Components, position: Position, legs: Iterable[Leg]) -> Highlights:
    """Mark a journey. Each city on it shows what its owner is paid."""
    legs, owners = tuple(legs), {city.cell: city.owner for city in position.map.cities}
    vp, money = Counter[Cell](), Counter[Cell]()
    for behind, ahead, vp_ahead in legs:
        if vp_ahead is not None:
            scoring, paid = (ahead, behind) if vp_ahead else (behind, ahead)
            if owners[scoring] is not None:
                vp[scoring] += 1
            if (owner := owners[paid]) is not None:
                money[paid] += prices.toll(parts, position.players[owner])
    badges = [
        (cell, (f"+{vp[cell]}VP" if vp[cell] else "") + (f"+${money[cell]}" if money[cell] else ""))
        for cell in vp | money
    ]
    return Highlights(legs=legs, badges=tuple(badges))
