"""The legal moves, sorted into rows that a cursor can visit. Left and right turn a row's variants."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

from ....core.rails import hauls, prices
from ....core.rails.building import with_city
from ....core.rails.components import ROLES, Components
from ....core.rails.legal import shifts, why_not
from ....core.rails.moves import (
    Act,
    Buy,
    Choose,
    Deliver,
    Done,
    Engine,
    Lift,
    Move,
    Place,
    Shift,
    Site,
    Track,
    Use,
)
from ....core.rails.previews import helpful_boost, journey, takings
from ....core.rails.state import Placing, View, Working

T = TypeVar("T")

ON_THE_MAP = (Site, Track, Lift)
MISSES_SHOWN = 3


class Row(NamedTuple):
    moves: tuple[Move, ...]  # none if the row is out of reach
    start: int = 0  # the variant that the cursor starts on
    reason: str = ""  # why it is out of reach


def rows_of(parts: Components, view: View, moves: Sequence[Move]) -> list[Row]:
    position = view.position
    if not moves:
        return []
    match position.task:
        case None if position.phase == "action":
            return _actions(parts, moves)
        case None if position.phase == "role":
            boosts = [
                tuple(move for move in moves if isinstance(move, Choose) and move.role == role)
                for role in ROLES
            ]
            return [
                Row(own, helpful_boost(parts, view, role)) for role, own in zip(ROLES, boosts, strict=True)
            ]
        case Placing() as task:
            return _placements(parts, view, [move for move in moves if isinstance(move, Place)], task)
        case Working("build" | "fund"):
            return _groups(moves, type, lambda move: _remoteness(view, move))
        case Working("deliver", 0):
            return _shifts(parts, [move for move in moves if isinstance(move, Shift)])
        case Working("deliver", icons):
            return _deliveries(parts, view, moves, prices.movement(parts, position.mover, icons))
        case Working("upgrade", _, thrown):
            dear = [Buy(name) for name in position.upgrade_pool if Buy(name) not in moves and not thrown]
            too_dear = [Row((), reason=why_not(parts, position, view.hand, move)) for move in dear]
            order = sorted(moves, key=lambda move: (not isinstance(move, Buy), not isinstance(move, Done)))
            return [*(Row((move,)) for move in order), *too_dear]
        case _:
            return [Row((move,)) for move in moves]


def first_row(parts: Components, view: View, rows: Sequence[Row]) -> int:
    """Where the cursor starts. Among roles, that is one which can achieve something now."""
    position, usable = view.position, [index for index, row in enumerate(rows) if row.moves]
    if position.task is not None or position.phase == "clean-up":
        return next(iter(usable), 0)
    if position.phase == "action":
        delivers = any(shift.complete for shift in shifts(position))
    else:
        icons = prices.icons(parts, position.mover, "deliver", view.hand.count("deliver"))
        delivers = bool(hauls.deliveries(position, prices.movement(parts, position.mover, icons)))
    wishes = [ROLES.index(role) for role in (("deliver", "build", "fund") if delivers else ("build", "fund"))]
    return next((index for index in (*wishes, len(ROLES), *usable) if index in usable), 0)


def _groups(moves: Iterable[T], key: Callable[[T], object], cost: Callable[[T], Any]) -> list[Row]:
    """A row for each key, which starts on its cheapest move."""
    groups: dict[object, list[Any]] = {}
    for move in moves:
        groups.setdefault(key(move), []).append(move)
    return [Row(tuple(group), group.index(min(group, key=cost))) for group in groups.values()]


def _actions(parts: Components, moves: Sequence[Move]) -> list[Row]:
    """A row for each role, with techs first since they are free; then the Engine, and skipping."""
    techs = [(parts.upgrade[move.tech].effects.action, move) for move in moves if isinstance(move, Use)]
    cards = [(move.role, move) for move in moves if isinstance(move, Act)]
    by_role = [Row(tuple(move for gives, move in (*techs, *cards) if gives == role)) for role in ROLES]
    return [*by_role, Row(tuple(move for move in moves if isinstance(move, Engine))), Row((Done(),))]


def _remoteness(view: View, move: Move) -> tuple[int, int]:
    """The cursor starts where a station is cheapest, or fewest tokens are lacking."""
    position = view.position
    if not isinstance(move, ON_THE_MAP):
        return 0, 0
    lacking = position.map.tokens_needed(move.cell) - position.mover.tokens.count(move.cell)
    return lacking if lacking > 0 or isinstance(move, Site) else 99, -len(position.map.sites[move.cell])


def _placements(parts: Components, view: View, moves: list[Place], task: Placing) -> list[Row]:
    position = view.position
    price = {
        Place(city, turns): cost for city, turns, cost in prices.station_prices(parts, position, task.cell)
    }

    def links(move: Place) -> int:
        return sum(
            with_city(position, parts.city[move.city], task.cell, move.turns, None).map.links[-1].values()
        )

    rows = _groups(
        moves, lambda move: move.city, lambda move: (price[move] if task.buying else 0, links(move))
    )
    for city in position.city_pool:
        if not any(move.city == city for move in moves):
            cheapest = min((move for move in price if move.city == city), key=price.__getitem__)
            rows.append(Row((), reason=why_not(parts, position, view.hand, cheapest)))
    return rows


def _shifts(parts: Components, moves: list[Shift]) -> list[Row]:
    def loss(move: Move) -> int:
        return -parts.city[move.goal].vp - 1 if isinstance(move, Shift) and move.complete else 0

    rows = _groups(moves, lambda move: (move.colour, move.source), loss)
    return [*sorted(rows, key=lambda row: loss(row.moves[row.start])), Row((Done(),))]


def _deliveries(parts: Components, view: View, moves: Sequence[Move], points: int) -> list[Row]:
    position, index = view.position, view.position.map.index

    def gain(move: Deliver) -> tuple[int, int]:
        return takings(
            parts, position, hauls.best_way(position, (index[move.source],), index[move.goal], points)
        )

    best_first = sorted((move for move in moves if isinstance(move, Deliver)), key=gain, reverse=True)
    nearest = hauls.misses(position, points)[:MISSES_SHOWN]
    misses = [Row((), reason=f"{journey(move)}: {lacking} short of movement") for move, lacking in nearest]
    return [*(Row((move,)) for move in best_first), Row((Done(),)), *misses]
