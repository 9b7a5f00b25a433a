"""What chance did in one turn: the Routes that were turned up, or else the new cards and the new hand."""

from collections import Counter
from collections.abc import Sequence

from ....events import Words
from ....wording import count, listed
from ..components import Components
from ..rules.routes import is_met
from ..state import Position, View


def luck(parts: Components, start: Position, after: Sequence[View]) -> list[Words]:
    """`after` has every seat's view. The game is over, so a hand is no longer a secret."""
    end, mover = after[0].position, start.turn
    if end.over:
        found: list[Words] = []
        for seat, view in enumerate(after):
            routes = [parts.routes[index] for index in view.own_routes]
            vp = sum(route.vp for route in routes if is_met(end.map, route, seat))
            found.append((seat, f" turned up {vp} VP of Routes."))
        return found
    found = []
    cities = [name.title() for name in end.city_pool if name not in start.city_pool]
    built = [
        city.name.title()
        for city in end.map.cities[len(start.map.cities) :]
        if city.name not in start.city_pool
    ]
    upgrades = [name.title() for name in Counter(end.upgrade_pool) - Counter(start.upgrade_pool)]
    if turned_up := [*built, *cities, *upgrades]:
        found.append((f"{listed(turned_up)} turned up.",))
    hand = listed(
        count(copies, f"{role.title()} card") for role, copies in Counter(after[mover].hand).items()
    )
    return [*found, (mover, f" drew to a hand of {hand}.")]
