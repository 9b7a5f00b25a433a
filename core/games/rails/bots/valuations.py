"""Rules of thumb that put a price on money, track, cities, deliveries and Upgrades.

Prices are in VP of lead, so they count what a rival no longer gets. The numbers here, in `cell_values.py`
and in `quick_judge.py` were found by playing bots with slightly different ones against each other.
"""

from functools import cache, cached_property

from ....budget import Budget
from ..components import Colour, Components, Effects, Role
from ..railmap import Path
from ..rules import hauls, prices
from ..rules.best_deliveries import SEARCH_WORK, BestDeliveries, best_deliveries
from ..rules.hauls import Way
from ..state import Position
from .cell_values import IMPOSSIBLE, CellValues

Cube = tuple[Colour, int]

CITIES_A_TURN = 0.68
FAVOURITE_ROLE_SHARE = 0.48
ROUNDS_TO_CASH_IN = 3.3
COIN = 0.78  # each of the first five
SPARE_COIN = 0.34  # each of the next five
RIVALS_COIN = 0.12
CUBE_TAKEN = 1.05  # a cube that is delivered is one that no rival can deliver
CARD_TAKEN = 0.8  # likewise an Upgrade
# What a player gains in a round, for the Upgrades that score by them. Two players share the cities.
CITIES_A_ROUND = 0.78
DELIVERIES_A_ROUND = 0.31
UPGRADES_A_ROUND = 0.15
# A cube on its way has seven moves at most, and each gets this much search.
WAY_WORK = 4000
# Each size of boost needs a search of its own, and a hand can hold many Deliver cards.
ALL_BOOSTS_WORK = 2 * SEARCH_WORK


def rounds_left(position: Position, cities_left: int) -> float:
    """A guess at how many rounds follow this one."""
    if position.last_round is not None:
        return position.last_round - position.round
    turns = min(cities_left / CITIES_A_TURN, min(position.stacks) / FAVOURITE_ROLE_SHARE)
    return 1 + turns / len(position.players)


@cache
def _purse(coins: int) -> float:
    """The worth of so many dollars."""
    return COIN * min(coins, 5) + SPARE_COIN * min(max(0, coins - 5), 5)


class Valuation:
    """What money, deliveries and Upgrades are worth to the mover in one position."""

    def __init__(
        self, parts: Components, position: Position, routes: tuple[int, ...], cities_left: int
    ) -> None:
        self.parts, self.position, self.routes = parts, position, routes
        self.mover = position.mover
        self.rounds = rounds_left(position, cities_left)
        # What cannot be turned into VP before the end is worth nothing.
        self.time = min(1.0, (self.rounds + (0.5 if position.phase == "action" else 0)) / ROUNDS_TO_CASH_IN)
        self._rivals = len(position.players) - 1
        self._hauls: dict[int, dict[tuple[Colour, int, int], float]] = {}
        self._found: dict[int, BestDeliveries] = {}
        self.searched = 0  # the work that went into finding ways

    def money(self, change: int, purse: int) -> float:
        """The worth of a change to a purse. A hoard is worth less by the coin."""
        return 0.01 * change + self.time * (_purse(purse + change) - _purse(purse))

    def bonus(self, city: int) -> float:
        """The worth of completing a delivery in this city."""
        card = self.parts.city[self.position.map.cities[city].name]
        return card.vp + self.money(card.money, self.mover.money) + CUBE_TAKEN * self.time

    def payouts(self, vp_to: tuple[int | None, ...], money_to: tuple[int | None, ...]) -> float:
        seat = self.position.turn
        coins = money_to.count(seat) * prices.toll(self.parts, self.mover)
        given = sum(to not in (seat, None) for to in vp_to)
        given += RIVALS_COIN * self.time * sum(to not in (seat, None) for to in money_to)
        return vp_to.count(seat) + self.money(coins, self.mover.money) - given / self._rivals

    def hauls(self, points: int) -> dict[tuple[Colour, int, int], float]:
        """The worth of each delivery within reach, by its colour, source and goal."""
        if points not in self._hauls:
            found = self._deliveries(points)
            # A trip that the search did not get to is worth its bonus alone.
            payouts = {trip: self.payouts(way.vp_to, way.money_to) for trip, way in found.ways.items()}
            self._hauls[points] = {
                (colour, source, goal): self.bonus(goal) + payouts.get((source, goal), 0.0)
                for colour, source, goal, _ in hauls.within(self.position, points)
            }
        return self._hauls[points]

    def _deliveries(self, points: int) -> BestDeliveries:
        """The best deliveries for so much movement, or for less if the work is used up."""
        fewer = [each for each in self._found if each < points]
        if fewer and self.searched >= ALL_BOOSTS_WORK:
            return self._found[max(fewer)]
        found = self._found[points] = best_deliveries(self.parts, self.position, points)
        self.searched += found.work
        return found

    def good_way(self, so_far: Path, goal: int, points: int) -> Way:
        """The best way for a cube that has set out, unless there are too many to try."""
        budget = Budget(WAY_WORK)
        way = hauls.best_way(self.position, so_far, goal, points, budget)
        self.searched += budget.spent
        return way

    @cached_property
    def cells(self) -> CellValues:
        return CellValues(self.parts, self.position, self.routes, self.rounds, self.time, self.money)

    def upgrade(self, name: str) -> float:
        tech, rounds, mover = self.parts.upgrade[name].effects, self.rounds, self.mover
        owned = prices.effects(self.parts, mover)
        new_cities = CITIES_A_ROUND * rounds * 2 / len(self.position.players)
        scoring = (
            (tech.cities_per_vp, self.position.map.owned_by(self.position.turn) + new_cities),
            (tech.deliveries_per_vp, mover.deliveries + DELIVERIES_A_ROUND * rounds),
            (tech.upgrades_per_vp, len(owned) + 1 + UPGRADES_A_ROUND * rounds),
        )
        # Rounding down loses half of a remainder, on average.
        at_the_end = sum(max(0.0, (expected - (per - 1) / 2) / per) for per, expected in scoring if per)
        at_the_end += tech.vp + sum(1 / other.upgrades_per_vp for other in owned if other.upgrades_per_vp)
        return at_the_end + rounds * a_round(self.parts, tech, owned) + CARD_TAKEN * self.time

    def purchase(self, name: str, icons: int, purse: int) -> float:
        price = prices.upgrade_price(self.parts, self.mover, name, icons)
        return self.upgrade(name) + self.money(-price, purse) if price <= purse else IMPOSSIBLE


ICON_A_ROUND: dict[Role, float] = {"build": 0.06, "deliver": 0.42, "fund": 0.065, "upgrade": 0.06}
ACTION_A_ROUND: dict[Role, float] = {"build": 0.02, "deliver": 0.02, "fund": 0.11, "upgrade": 0.09}


def a_round(parts: Components, tech: Effects, owned: list[Effects]) -> float:
    """What an Upgrade earns in each round that is left."""
    earnings = (
        0.18 * tech.station_discount
        + 0.3 * tech.upgrade_discount
        + 0.26 * tech.toll
        + ICON_A_ROUND["build"] * (tech.extra_track + tech.icons.count("build")) / parts.role_icons.build
        + ICON_A_ROUND["deliver"] * (tech.movement + tech.icons.count("deliver") * parts.movement_per_icon)
        + ICON_A_ROUND["fund"] * tech.icons.count("fund")
        + ICON_A_ROUND["upgrade"] * tech.icons.count("upgrade")
        + 0.25 * tech.hand
    )
    if tech.action and all(other.action != tech.action for other in owned):
        earnings += ACTION_A_ROUND[tech.action]
    return earnings
