"""What the move under the cursor would do, as marks on the map."""

from collections.abc import Sequence

from msgspec.structs import replace

from ....core.grid import Cell
from ....core.rails import hauls, prices
from ....core.rails.building import with_city
from ....core.rails.components import Components
from ....core.rails.moves import Accept, Deliver, Lift, Move, Place, Shift, Site, Track, Via
from ....core.rails.state import Hauling, Placing, Position, Working
from .city_tiles import Highlights
from .options import ON_THE_MAP


def highlighted(
    parts: Components, position: Position, alternatives: Sequence[Move], move: Move
) -> tuple[Position, Highlights]:
    """Return the position to draw, which has the city in it that is being tried, and its marks."""
    index = position.map.index
    match move, position.task:
        case ((Site(cell) | Track(cell) | Lift(cell)), Working(role)):
            cells = [each.cell for each in alternatives if isinstance(each, ON_THE_MAP)]
            labels = _prices(parts, position) if role == "fund" else _tokens(position)
            return position, Highlights(tuple((each, labels[each]) for each in cells), cell)
        case Place(city, turns), Placing(cell):
            players = tuple(
                replace(p, tokens=tuple(t for t in p.tokens if t != cell)) for p in position.players
            )
            cleared = replace(position, players=players)
            tried = with_city(cleared, parts.city[city], cell, turns, position.turn)
            return tried, Highlights(ghost=len(position.map.cities))
        case Shift(_, source, goal), _:
            return position, Highlights(path=(index[source], index[goal]))
        case Deliver(_, source, goal), Working(_, icons):
            points = prices.movement(parts, position.mover, icons)
            return position, _along(hauls.best_way(position, (index[source],), index[goal], points))
        case Accept(), Hauling(_, path, goal, points):
            return position, _along(hauls.best_way(position, path, goal, points))
        case Via(city, vp_ahead), Hauling(_, path):
            behind, ahead = path[-1], index[city]
            vp, money = (ahead, behind) if vp_ahead else (behind, ahead)
            return position, Highlights(path=(behind, ahead), payouts=((vp, "+vp"), (money, "+$")))
        case _:
            return position, Highlights()


def focus_of(position: Position, marks: Highlights) -> Cell | None:
    city = marks.path[len(marks.path) // 2] if marks.path else marks.ghost
    return marks.cursor if city is None else position.map.cities[city].cell


def _prices(parts: Components, position: Position) -> dict[Cell, str]:
    return {cell: f"${price}" for cell, price in prices.site_prices(parts, position).items()}


def _tokens(position: Position) -> dict[Cell, str]:
    return {
        cell: f"{position.mover.tokens.count(cell)}/{position.map.tokens_needed(cell)}"
        for cell in position.map.sites
    }


def _along(way: hauls.Way) -> Highlights:
    paid = dict.fromkeys(way.path, "")
    for behind, ahead, crossing in zip(way.path, way.path[1:], way.crossings, strict=False):
        paid[ahead if crossing.vp_ahead else behind] += "vp"
        paid[behind if crossing.vp_ahead else ahead] += "$"
    return Highlights(
        path=way.path, payouts=tuple((city, f"+{what}".replace("vpvp", "2vp")) for city, what in paid.items())
    )
