"""What things cost the mover, and how far their icons go, with their Upgrades counted in."""

from collections.abc import Iterator
from functools import lru_cache

from ....grid import Cell
from ..components import HAND, Components, Effects, Role
from ..railmap import RailMap, turned
from ..state import Player, Position


def effects(parts: Components, player: Player) -> list[Effects]:
    return [parts.upgrade[name].effects for name in player.techs]


@lru_cache(maxsize=256)
def _total(parts: Components, techs: tuple[str, ...], effect: str) -> int:
    return sum([getattr(parts.upgrade[name].effects, effect) for name in techs])


@lru_cache(maxsize=256)
def _icons(parts: Components, techs: tuple[str, ...]) -> list[Role]:
    return [role for name in techs for role in parts.upgrade[name].effects.icons]


def icons(parts: Components, player: Player, role: Role, boost: int) -> int:
    """A Role's strength: the card taken, the cards that boost it, and the icons on Upgrades."""
    return (1 + boost) * parts.role_icons.of(role) + _icons(parts, player.techs).count(role)


def hand_size(parts: Components, player: Player) -> int:
    return HAND + _total(parts, player.techs, "hand")


def movement(parts: Components, player: Player, icons: int) -> int:
    return icons * parts.movement_per_icon + _total(parts, player.techs, "movement")


def placements(parts: Components, player: Player, icons: int) -> int:
    return max(1, icons) + _total(parts, player.techs, "extra_track")


def toll(parts: Components, player: Player) -> int:
    return 1 + _total(parts, player.techs, "toll")


def upgrade_price(parts: Components, player: Player, name: str, icons: int) -> int:
    discount = icons + _total(parts, player.techs, "upgrade_discount")
    return max(0, parts.upgrade[name].cost - discount)


def station_discount(parts: Components, player: Player) -> int:
    return _total(parts, player.techs, "station_discount")


def station_price(parts: Components, position: Position, cell: Cell, name: str, turns: int) -> int:
    full_price = position.map.full_price(cell, turned(parts.city[name], turns))
    return max(0, full_price - station_discount(parts, position.mover))


def station_prices(parts: Components, position: Position, cell: Cell) -> Iterator[tuple[str, int, int]]:
    """Each city of the pool, each way that it can be turned, and its price in this cell."""
    discount = station_discount(parts, position.mover)
    for name in position.city_pool:
        for turns in range(4):
            full_price = position.map.full_price(cell, turned(parts.city[name], turns))
            yield name, turns, max(0, full_price - discount)


def site_prices(parts: Components, position: Position) -> dict[Cell, int]:
    """The lowest price of any city of the pool, in each empty cell beside a city."""
    return _site_prices(parts, position.map, position.city_pool, station_discount(parts, position.mover))


@lru_cache(maxsize=64)
def _site_prices(
    parts: Components, rail_map: RailMap, pool: tuple[str, ...], discount: int
) -> dict[Cell, int]:
    if not pool:
        return {}
    price = _prices_by_station(
        frozenset([station for name in pool for station in parts.city[name].stations]), discount
    )
    return {cell: min([price[each.station] for each in facings]) for cell, facings in rail_map.sites.items()}


@lru_cache(maxsize=1024)
def _prices_by_station(numbers: frozenset[int], discount: int) -> list[int]:
    return [max(0, old + min([abs(old - new) for new in numbers]) - discount) for old in range(10)]


def buildable(position: Position) -> list[Cell]:
    """The cells where the mover has enough tokens to build."""
    tokens = position.mover.tokens if position.city_pool else ()
    return [cell for cell in dict.fromkeys(tokens) if tokens.count(cell) >= position.map.tokens_needed(cell)]
