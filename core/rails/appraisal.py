"""Rules of thumb that put a price in VP on money, track, cities, deliveries and Upgrades."""

from functools import cache, cached_property

from msgspec import Struct

from ..budget import Budget
from ..grid import Cell
from . import hauls, prices
from .components import Colour, Components, Effects, Role
from .hauls import Way
from .planning import route_gains
from .railmap import Path, link_cost, turned
from .state import Position
from .survey import SURVEY_WORK, Survey, survey

Cube = tuple[Colour, int]

CITIES_A_TURN = 0.6
FAVOURITE_ROLE_SHARE = 0.4
# A cube on its way has seven moves at most, and each gets this much search.
WAY_WORK = 4000
# Each size of boost wants a survey of its own, and a hand can hold many Deliver cards.
SURVEYS_WORK = 2 * SURVEY_WORK


class Offer(Struct, frozen=True):
    """One way to place a city."""

    worth: float
    price: int
    cell: Cell
    city: str
    turns: int


def rounds_left(position: Position, cities_left: int) -> float:
    """A guess at how many rounds follow this one."""
    if position.last_round is not None:
        return position.last_round - position.round
    turns = min(cities_left / CITIES_A_TURN, min(position.stacks) / FAVOURITE_ROLE_SHARE)
    return 1 + turns / len(position.players)


@cache
def _purse(coins: int) -> float:
    return 0.42 * min(coins, 5) + 0.15 * min(max(0, coins - 5), 5)


class Appraisal:
    """The mover's opinion of a position."""

    def __init__(
        self, parts: Components, position: Position, routes: tuple[int, ...], cities_left: int
    ) -> None:
        self.parts, self.position, self.routes = parts, position, routes
        self.mover = position.mover
        self.rounds = rounds_left(position, cities_left)
        # What cannot be turned into VP before the end is worth nothing.
        self.time = min(1.0, (self.rounds + 0.5 * (position.phase == "action")) / 3)
        self._rivals = len(position.players) - 1
        self._hauls: dict[int, dict[tuple[Colour, int, int], float]] = {}
        self._offers: dict[Cell, list[Offer]] = {}
        self._surveys: dict[int, Survey] = {}
        self.searched = 0  # the work that went into finding ways

    def money(self, change: int, purse: int) -> float:
        """The worth of a change to a purse. A hoard is worth less by the coin."""
        return 0.01 * change + self.time * (_purse(purse + change) - _purse(purse))

    def bonus(self, city: int) -> float:
        card = self.parts.city[self.position.map.cities[city].name]
        return card.vp + self.money(card.money, self.mover.money)

    def payouts(self, vp_to: tuple[int | None, ...], money_to: tuple[int | None, ...]) -> float:
        seat = self.position.turn
        coins = money_to.count(seat) * prices.toll(self.parts, self.mover)
        given = sum(to not in (seat, None) for to in vp_to)
        given += 0.35 * self.time * sum(to not in (seat, None) for to in money_to)
        return vp_to.count(seat) + self.money(coins, self.mover.money) - given / self._rivals

    def hauls(self, points: int) -> dict[tuple[Colour, int, int], float]:
        """The worth of each delivery within reach, by its colour, source and goal."""
        if points not in self._hauls:
            found = self._survey(points)
            bonus = [self.bonus(city) for city in range(len(self.position.map.cities))]
            # A trip that the survey did not get to is worth its bonus alone.
            payouts = {trip: self.payouts(way.vp_to, way.money_to) for trip, way in found.ways.items()}
            self._hauls[points] = {
                (colour, source, goal): bonus[goal] + payouts.get((source, goal), 0.0)
                for colour, source, goal, cost in self._every_haul
                if cost <= points
            }
        return self._hauls[points]

    def _survey(self, points: int) -> Survey:
        """Once the work is used up, the ways that were found for less movement must do."""
        fewer = [each for each in self._surveys if each < points]
        if fewer and self.searched >= SURVEYS_WORK:
            return self._surveys[max(fewer)]
        found = self._surveys[points] = survey(self.parts, self.position, points)
        self.searched += found.work
        return found

    def good_way(self, so_far: Path, goal: int, points: int) -> Way:
        """The best way for a cube that has set out, unless there are too many to try."""
        budget = Budget(WAY_WORK)
        way = hauls.best_way(self.position, so_far, goal, points, budget)
        self.searched += budget.spent
        return way

    @cached_property
    def _every_haul(self) -> list[tuple[Colour, int, int, int]]:
        return list(hauls.hauls(self.position))

    def offers(self, cell: Cell) -> list[Offer]:
        """Every city of the pool, each way round, in this cell."""
        if cell not in self._offers:
            self._offers[cell] = [
                Offer(self._city(cell, name, turns), price, cell, name, turns)
                for name, turns, price in prices.station_prices(self.parts, self.position, cell)
            ]
        return self._offers[cell]

    def _city(self, cell: Cell, name: str, turns: int) -> float:
        position, card = self.position, self.parts.city[name]
        stations, seat = turned(card, turns), position.turn
        traffic = opening = 0.0
        for facing in position.map.sites[cell]:
            neighbour = position.map.cities[facing.city]
            ease = 1 / link_cost(facing.station, stations[facing.side])
            traffic += ease * (1.0 if neighbour.owner == seat else 0.6)
            if neighbour.colour in card.cubes:
                opening = max(opening, self.bonus(facing.city) * (0.5 + ease / 2))
            if card.demand in position.cubes[facing.city]:
                opening = max(opening, card.vp * (0.5 + ease / 2))
        # A delivery that an Action opens is the mover's to make. One that a Role opens is a gift.
        opening *= 0.45 if position.phase == "action" else -0.3
        lasting = min(self.rounds, 12) * (0.07 + 0.05 * traffic) + self._vp_a_city
        return self._route_gains.get((cell, card.demand), 0) + lasting + opening

    @cached_property
    def _route_gains(self) -> dict[tuple[Cell, Colour], float]:
        routes = [self.parts.routes[index] for index in self.routes]
        return route_gains(self.position.map, routes, self.position.turn, min(1.0, self.rounds / 5))

    @cached_property
    def _vp_a_city(self) -> float:
        techs = prices.effects(self.parts, self.mover)
        return sum(1 / tech.cities_per_vp for tech in techs if tech.cities_per_vp)

    def built(self, cell: Cell) -> float:
        return max([offer.worth for offer in self.offers(cell)], default=0.0)

    def bought(self, cell: Cell, purse: int) -> float:
        return max(
            [
                offer.worth + self.money(-offer.price, purse)
                for offer in self.offers(cell)
                if offer.price <= purse
            ],
            default=-9.0,
        )

    @cached_property
    def track(self) -> dict[Cell, float]:
        """The worth of one more token in each cell: its share of the city that it leads to."""
        rail_map, tokens = self.position.map, self.mover.tokens
        # Track is wasted on someone who has more places ready than turns to build in them.
        appetite = 0.5 * self.time * 0.4 ** len(prices.buildable(self.position))
        colours: set[Colour] = {self.parts.city[name].demand for name in self.position.city_pool}
        worths: dict[Cell, float] = {}
        for cell, facings in rail_map.sites.items():
            missing = rail_map.tokens_needed(cell) - tokens.count(cell)
            routes = max([self._route_gains.get((cell, colour), 0) for colour in colours], default=-9.0)
            promise = routes + min(self.rounds, 12) * (0.07 + 0.04 * len(facings))
            worths[cell] = appetite * promise / missing if missing > 0 else -0.1
        return worths

    def tokens(self, count: int) -> float:
        """The worth of placing this many tokens where they do most good."""
        count = min(count, self.parts.track_tokens - len(self.mover.tokens))
        worth, share = 0.0, 1.0
        for cell in sorted(self.track, key=self.track.__getitem__, reverse=True)[:count]:
            placed = min(count, self.position.map.tokens_needed(cell) - self.mover.tokens.count(cell))
            worth += share * max(0.0, self.track[cell]) * max(0, placed)
            count, share = count - max(0, placed), share * 0.5
        return worth

    def upgrade(self, name: str) -> float:
        tech, rounds, mover = self.parts.upgrade[name].effects, self.rounds, self.mover
        owned = prices.effects(self.parts, mover)
        cities = self.position.map.owned_by(self.position.turn) + 0.55 * rounds
        scoring = (
            (tech.cities_per_vp, cities),
            (tech.deliveries_per_vp, mover.deliveries + 0.55 * rounds),
            (tech.upgrades_per_vp, len(owned) + 1 + 0.15 * rounds),
        )
        at_the_end = tech.vp + sum(max(0.0, expected / per - 0.4) for per, expected in scoring if per)
        at_the_end += sum(1 / other.upgrades_per_vp for other in owned if other.upgrades_per_vp)
        return at_the_end + rounds * _a_round(tech) * 0.85 ** len(owned)

    def purchase(self, name: str, icons: int, purse: int) -> float:
        price = prices.upgrade_price(self.parts, self.mover, name, icons)
        return self.upgrade(name) + self.money(-price, purse) if price <= purse else -9.0


ICON_A_ROUND: dict[Role, float] = {"build": 0.08, "deliver": 0.2, "fund": 0.09, "upgrade": 0.06}
ACTION_A_ROUND: dict[Role, float] = {"build": 0.2, "deliver": 0.3, "fund": 0.2, "upgrade": 0.08}


def _a_round(tech: Effects) -> float:
    """What a tech earns in each round that is left."""
    return (
        0.14 * tech.station_discount
        + 0.06 * tech.upgrade_discount
        + 0.16 * tech.toll
        + 0.11 * tech.extra_track
        + 0.12 * tech.movement
        + sum(ICON_A_ROUND[role] for role in tech.icons)
        + (ACTION_A_ROUND[tech.action] if tech.action else 0)
    )
