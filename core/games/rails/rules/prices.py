"""What things cost the mover, and how far their icons go, with their Upgrades counted in."""

from collections.abc import Iterator

from ....grid import Cell
from ..components import HAND, Components, Effects, Role
from ..railmap import turned
from ..state import Player, Position


def effects(parts: Components, player: Player) -> list[Effects]:
    return [parts.upgrade[name].effects for name in player.techs]


def icons(parts: Components, player: Player, role: Role, boost: int) -> int:
    """A Role's strength: the card taken, the cards that boost it, and the icons on Upgrades."""
    on_techs = sum([tech.icons.count(role) for tech in effects(parts, player)])
    return (1 + boost) * parts.role_icons.of(role) + on_techs


def hand_size(parts: Components, player: Player) -> int:
    return HAND + sum([tech.hand for tech in effects(parts, player)])


def movement(parts: Components, player: Player, icons: int) -> int:
    return icons * parts.movement_per_icon + sum([tech.movement for tech in effects(parts, player)])


def placements(parts: Components, player: Player, icons: int) -> int:
    return max(1, icons) + sum([tech.extra_track for tech in effects(parts, player)])


def toll(parts: Components, player: Player) -> int:
    return 1 + sum([tech.toll for tech in effects(parts, player)])


def upgrade_price(parts: Components, player: Player, name: str, icons: int) -> int:
    discount = icons + sum([tech.upgrade_discount for tech in effects(parts, player)])
    return max(0, parts.upgrade[name].cost - discount)


def station_discount(parts: Components, player: Player) -> int:
    return sum([tech.station_discount for tech in effects(parts, player)])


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
    numbers = {station for name in position.city_pool for station in parts.city[name].stations}
    if not numbers:
        return {}
    discount = station_discount(parts, position.mover)
    price = [max(0, old + min([abs(old - new) for new in numbers]) - discount) for old in range(10)]
    return {
        cell: min([price[each.station] for each in facings]) for cell, facings in position.map.sites.items()
    }


def buildable(position: Position) -> list[Cell]:
    """The cells where the mover has enough tokens to build."""
    tokens = position.mover.tokens if position.city_pool else ()
    return [cell for cell in dict.fromkeys(tokens) if tokens.count(cell) >= position.map.tokens_needed(cell)]
