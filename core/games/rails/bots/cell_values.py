"""Rules of thumb for the empty cells: what a city would be worth in each, and so what track there is."""

from collections import Counter
from collections.abc import Callable
from functools import cache, cached_property, lru_cache

from msgspec import Struct

from ....bots.memo import MethodCache, cached_method
from ....grid import Cell
from ..components import City, Colour, Components, Route
from ..railmap import RailMap, link_cost
from ..rules import prices
from ..state import Position
from .city_values import route_gains

IMPOSSIBLE = -9.0

# For each round that is left, up to the horizon: a city, and each of its links that costs 1.
HORIZON = 12
CITY_A_ROUND = 0.088
OWN_LINK_A_ROUND = 0.25
SHARED_LINK_A_ROUND = 0.09
CUBE = 0.45
# For each VP of a delivery that a new city opens. After an Action it is the mover's, after a Role a gift.
OPENED_BY_ACTION = 0.2
OPENED_BY_ROLE = -0.87
REFUND = 0.35  # what it costs the mover when a rival is paid for a token
OWN_TOKEN = 0.2  # what is lost with each token in a cell where the mover then buys
SPENT_TRACK = 0.9  # a site that is built on now is not there to build on later
ROUNDS_FOR_A_ROUTE = 4.2

# A site that is ready to build on. It is worth a share of its city, as the pool will have changed by then,
SITE_A_ROUND = 0.04
SITE_ROUTE_SHARE = 0.72
SITE_LINK_SHARE = 0.26
# and the price that it saves, and the refund if a rival's tokens mean that they will build there first.
SITE_TOKEN_NEEDED = 0.27
SITE_RIVAL_TOKEN = 0.1
NEXT_SITE = 0.72  # each site is worth less than the last, as turns to build in are few
SITE_LESS_A_COIN = 0.06  # the rich can buy
PROGRESS_POWER = 1.75  # half of the tokens are worth much less than half of a site
WASTED_TOKEN = -0.1
CLEAR_GAIN = 0.3  # for less, no token is moved

# The side of a cell that a station faces it from, the station's number, and whether it is the mover's.
Neighbour = tuple[int, int, bool]


@lru_cache(maxsize=4096)
def _turnings(neighbours: tuple[Neighbour, ...], stations: tuple[int, ...]) -> list[tuple[float, int]]:
    """For each way round that a city can lie: what its links earn in a round, and its full price."""
    found: list[tuple[float, int]] = []
    for turns in range(4):
        lying, earnings, full_price = stations[-turns:] + stations[:-turns], 0.0, 99
        for side, station, own in neighbours:
            earnings += (OWN_LINK_A_ROUND if own else SHARED_LINK_A_ROUND) / link_cost(station, lying[side])
            full_price = min(full_price, station + abs(station - lying[side]))
        found.append((earnings, full_price))
    return found


@lru_cache(maxsize=8192)
def _best_turnings(
    neighbours: tuple[Neighbour, ...], stations: tuple[int, ...]
) -> list[tuple[float, int, int]]:
    """As `_turnings`, with the quarter turns, less any way that another beats. The best links come first."""
    ways = sorted(enumerate(_turnings(neighbours, stations)), key=lambda way: (-way[1][0], way[1][1]))
    found: list[tuple[float, int, int]] = []
    for turns, (earnings, price) in ways:
        if not found or price < found[-1][1]:
            found.append((earnings, price, turns))
    return found


@cache
def _progress(needed: int, missing: int, count: int) -> float:
    """The share of a site's worth that each of these tokens brings."""
    placed = min(count, missing)
    before, after = (needed - missing) / needed, (needed - missing + placed) / needed
    return (after**PROGRESS_POWER - before**PROGRESS_POWER) / placed


class Offer(Struct, frozen=True):
    """What one way to place a city is worth, and what it costs to buy."""

    worth: float
    price: int


class Ground(Struct, frozen=True, dict=True):
    """What the map, the pool and a seat's Routes say of each cell. The steps of a turn share one."""

    map: RailMap
    pool: tuple[City, ...]
    seat: int
    routes: tuple[Route, ...]
    rounds: float

    @cached_property
    def neighbours(self) -> dict[Cell, tuple[Neighbour, ...]]:
        own = [city.owner == self.seat for city in self.map.cities]
        return {
            cell: tuple([(facing.side, facing.station, own[facing.city]) for facing in facings])
            for cell, facings in self.map.sites.items()
        }

    @cached_property
    def route_gains(self) -> dict[tuple[Cell, Colour], float]:
        return route_gains(self.map, self.routes, self.seat, min(1.0, self.rounds / ROUNDS_FOR_A_ROUTE))

    @cached_property
    def promises(self) -> dict[Cell, float]:
        """What each cell would be worth with all the tokens that it needs."""
        horizon, gains, needs = min(self.rounds, HORIZON), self.route_gains, self.map.needs
        promises: dict[Cell, float] = {}
        for cell, neighbours in self.neighbours.items() if self.pool else ():
            cities = [
                SITE_ROUTE_SHARE * gains.get((cell, card.demand), 0)
                + SITE_LINK_SHARE * horizon * _best_turnings(neighbours, card.stations)[0][0]
                for card in self.pool
            ]
            promises[cell] = max(cities) + SITE_A_ROUND * horizon + SITE_TOKEN_NEEDED * needs[cell]
        return promises


_shared_ground = lru_cache(maxsize=32)(Ground)


class CellValues:
    """What building, buying or laying track in each empty cell is worth to the mover."""

    def __init__(
        self,
        parts: Components,
        position: Position,
        routes: tuple[int, ...],
        rounds: float,
        time: float,
        money: Callable[[int, int], float],
    ) -> None:
        """`rounds` are left, `time` scales what must yet be turned into VP, and `money` prices a payment."""
        self._parts, self._position, self._routes = parts, position, routes
        self._map, self._mover = position.map, position.mover
        self._rounds, self._time, self._money = rounds, time, money
        self._horizon = min(rounds, HORIZON)
        self.method_cache: MethodCache = {}

    @cached_method
    def offers(self, cell: Cell) -> dict[tuple[str, int], Offer]:
        """Every city of the pool in this cell, by its name and its quarter turns."""
        neighbours, found = self._ground.neighbours[cell], dict[tuple[str, int], Offer]()
        for card, worth in zip(self._ground.pool, self._cities(cell), strict=True):
            for turns, (earnings, price) in enumerate(_turnings(neighbours, card.stations)):
                found[card.name, turns] = Offer(
                    worth + self._horizon * earnings, max(0, price - self._discount)
                )
        return found

    def built(self, cell: Cell) -> float:
        return max(self.good_offers(cell), default=(0.0,))[0] - SPENT_TRACK * self._time

    def bought(self, cell: Cell, purse: int) -> float:
        money = self._money
        gains = [
            worth + money(-price, purse) for worth, price, _, _ in self.good_offers(cell) if price <= purse
        ]
        wasted = OWN_TOKEN * self._time * self._mover.tokens.count(cell)
        return max(gains, default=IMPOSSIBLE) - wasted

    def tokens(self, count: int) -> float:
        """The worth of placing this many tokens where they do most good."""
        count, worth, share = min(count, self._spare), 0.0, 1.0
        used = set[Cell]()
        while count > 0:
            choices = [(gain, cell) for cell, gain in self._per_token(count).items() if cell not in used]
            gain, cell = max(choices, default=(0.0, (0, 0)))
            if gain <= 0:
                break
            placed = min(count, self._missing[cell])
            worth += share * placed * gain
            count, share = count - placed, share * NEXT_SITE
            used.add(cell)
        return worth

    def next_tokens(self, count: int) -> dict[Cell, float]:
        """The worth of placing this many tokens, by the cell that gets the first."""
        firsts = self._per_token(min(count, self._spare))
        rest = self.tokens(count) - max(firsts.values(), default=0.0)
        return {cell: firsts.get(cell, WASTED_TOKEN) + rest for cell in self._map.sites}

    def best_for(self, count: int) -> list[Cell]:
        """The cells where this many tokens would do some good, the best first."""
        gains = self._per_token(count)
        return sorted([cell for cell in gains if gains[cell] > 0], key=gains.__getitem__, reverse=True)

    def spread(self, count: int, first: Cell) -> list[Cell]:
        """A cell for each of these tokens, or for as many as do any good. Each cell is filled in turn."""
        laid = [first] * max(1, min(count, self._missing[first]))
        while (left := count - len(laid)) and (cells := [c for c in self.best_for(left) if c not in laid]):
            laid += [cells[0]] * min(left, self._missing[cells[0]])
        return laid

    def moved_token(self, cell: Cell) -> float:
        """The worth of taking a token from this cell to the best one."""
        gained = max(self._per_token(1).values(), default=0.0)
        lost = self._ready_worths.get(cell, 0.0) / self._map.needs[cell] if self._missing[cell] >= 0 else 0.0
        return gained - lost - CLEAR_GAIN

    @cached_method
    def _per_token(self, count: int) -> dict[Cell, float]:
        """For each cell that lacks tokens: the worth of each, if it gets as many of `count` as it lacks."""
        needs, missing = self._map.needs, self._missing
        return {
            cell: worth * _progress(needs[cell], missing[cell], count)
            for cell, worth in self._ready_worths.items()
            if missing[cell] > 0
        }

    @cached_property
    def _ready_worths(self) -> dict[Cell, float]:
        """What each cell promises to this mover now. With no city left to place, none is listed."""
        appetite = self._time * NEXT_SITE ** len(prices.buildable(self._position))
        appetite *= 1 - SITE_LESS_A_COIN * min(self._mover.money, 10)
        extra = dict.fromkeys(self._map.sites, SITE_ROUTE_SHARE * self._vp_a_city)
        for cell, tokens in Counter(self._rivals_tokens).items():
            extra[cell] += SITE_RIVAL_TOKEN * min(tokens, 4)
        return {cell: appetite * (promise + extra[cell]) for cell, promise in self._ground.promises.items()}

    @cached_method
    def good_offers(self, cell: Cell) -> list[tuple[float, int, str, int]]:
        """The worth, price, name and quarter turns of each city, in the ways round that are worth a look."""
        horizon, discount, neighbours = self._horizon, self._discount, self._ground.neighbours[cell]
        return [
            (worth + horizon * earnings, price - discount if price > discount else 0, card.name, turns)
            for card, worth in zip(self._ground.pool, self._cities(cell), strict=True)
            for earnings, price, turns in _best_turnings(neighbours, card.stations)
        ]

    def _cities(self, cell: Cell) -> list[float]:
        """The worth of each city of the pool, apart from its links."""
        position, ground = self._position, self._ground
        refunds = REFUND * self._rivals_tokens.count(cell) / (len(position.players) - 1)
        opening = OPENED_BY_ACTION if position.phase == "action" else OPENED_BY_ROLE
        worths: list[float] = []
        for card in ground.pool:
            opened = 0
            for facing in self._map.sites[cell]:
                neighbour = self._map.cities[facing.city]
                if neighbour.colour in card.cubes:
                    opened = max(opened, self._parts.city[neighbour.name].vp)
                if card.demand in position.cubes[facing.city]:
                    opened = max(opened, card.vp)
            worths.append(
                ground.route_gains.get((cell, card.demand), 0)
                + self._vp_a_city
                + CITY_A_ROUND * self._horizon
                + self._time * (CUBE * len(card.cubes) - refunds)
                + opened * opening
            )
        return worths

    @cached_property
    def _ground(self) -> Ground:
        pool = tuple([self._parts.city[name] for name in self._position.city_pool])
        routes = tuple([self._parts.routes[index] for index in self._routes])
        return _shared_ground(self._map, pool, self._position.turn, routes, self._rounds)

    @cached_property
    def _missing(self) -> dict[Cell, int]:
        tokens = self._mover.tokens
        return {cell: needed - tokens.count(cell) for cell, needed in self._map.needs.items()}

    @cached_property
    def _rivals_tokens(self) -> list[Cell]:
        players, mover = self._position.players, self._position.turn
        return [cell for seat, player in enumerate(players) if seat != mover for cell in player.tokens]

    @cached_property
    def _vp_a_city(self) -> float:
        techs = prices.effects(self._parts, self._mover)
        return sum(1 / tech.cities_per_vp for tech in techs if tech.cities_per_vp)

    @cached_property
    def _discount(self) -> int:
        return prices.station_discount(self._parts, self._mover)

    @property
    def _spare(self) -> int:
        return self._parts.track_tokens - len(self._mover.tokens)
