"""The quick judge: what each move gains this turn, by the rules of thumb."""

from collections.abc import Collection
from functools import cache, cached_property
from typing import Literal, get_args

from ..grid import Cell
from ..tuples import without
from . import prices
from .appraisal import Appraisal, Cube
from .components import HAND, ROLES, Components, Role
from .legal import legal_moves, shifts
from .moves import (
    Accept,
    Act,
    Buy,
    Choose,
    Deliver,
    Discard,
    Engine,
    Lift,
    Move,
    Place,
    Shift,
    Site,
    Take,
    Throw,
    Track,
    Use,
    Via,
)
from .state import Cards, Hauling, Placing, Position, View, Working

# What one more card of each role is worth in a deck, for each round that is left.
LEARNING: dict[Role, float] = {"build": 0.01, "deliver": 0.02, "fund": 0.01, "upgrade": 0.0}

# The two ways to place a city.
Placement = Literal["building", "buying"]
PLACEMENTS: tuple[Placement, ...] = get_args(Placement)
# What it costs to make a move that one has sworn off.
FORFEIT = 99.0


def is_within(
    position: Position, move: Move, roles: Collection[Role], placements: Collection[Placement]
) -> bool:
    """Whether someone who keeps to these roles, and these ways to place a city, would make the move."""
    match move, position.task:
        case Choose(role, _), _:
            return role in roles
        case Site(), Working("fund"):
            return "buying" in placements
        case Site() | Track() | Lift(), _:
            return "building" in placements
        case _:
            return True


class Instinct:
    def __init__(
        self,
        parts: Components,
        view: View,
        roles: tuple[Role, ...] = ROLES,
        placements: tuple[Placement, ...] = PLACEMENTS,
    ) -> None:
        """The mover keeps to these roles and placements, and chooses Actions with that in mind."""
        self._placements = placements
        self._roles: list[Role] = [role for role in roles if view.position.stacks[ROLES.index(role)]]
        self._parts, self._position, self._hand = parts, view.position, view.hand
        self._purse = view.position.mover.money
        self._worth = Appraisal(parts, view.position, view.own_routes, view.cities_left)
        self._carried_out = cache(self._role)
        self._best_purchase = cache(self._purchase)
        # Many techs give the same Action, and many shifts leave the same Role to follow.
        self._action = cache(self._action)
        self._best_role = cache(self._best_role)

    def values(self) -> dict[Move, float]:
        values = {move: self._value(move) for move in legal_moves(self._parts, self._position, self._hand)}
        for move in values:
            if not is_within(self._position, move, self._roles, self._placements):
                values[move] -= FORFEIT
        return values

    @property
    def searched(self) -> int:
        return self._worth.searched

    def _value(self, move: Move) -> float:
        position, worth, index = self._position, self._worth, self._position.map.index
        match move, position.task:
            case Act(role), _:
                return self._action(role, without(self._hand, role))
            case Use(tech), _:
                return self._action(self._parts.upgrade[tech].effects.action or "fund", self._hand) + 0.01
            case Engine(None), _:
                return self._best_role(self._hand, self._purse) + 0.15
            case Engine(role), _ if role:
                thinning = 0.1 * worth.time * (role == "upgrade" and position.mover.cards.count(role) > 2)
                return self._best_role(without(self._hand, role), self._purse) + 0.1 + thinning
            case Choose(role, boost), _:
                return self._chosen(role, boost, self._purse, None)
            case Track(cell), _:
                return worth.track[cell]
            case Lift(cell), _:
                return max(worth.track.values()) - max(worth.track[cell], 0) - 0.3
            case Site(cell), Working(role):
                return worth.built(cell) if role == "build" else worth.bought(cell, self._purse)
            case Place(city, turns), Placing(cell, buying):
                offer = next(
                    offer for offer in worth.offers(cell) if (offer.city, offer.turns) == (city, turns)
                )
                return offer.worth + buying * worth.money(-offer.price, self._purse)
            case Take(), Working(_, icons):
                return worth.money(max(1, icons), self._purse)
            case Buy(name), Working(_, icons):
                return worth.purchase(name, icons, self._purse)
            case Throw(name), _:
                return 0.02 * (worth.upgrade(name) < 1) - 0.01
            case Shift() as shift, _:
                return self._shift(shift, self._hand)
            case Deliver(colour, source, goal), Working(_, icons):
                points = prices.movement(self._parts, position.mover, icons)
                return worth.hauls(points)[colour, index[source], index[goal]]
            case Accept(), Hauling(_, path, goal, points):
                way = worth.good_way(path, goal, points)
                return worth.payouts(way.vp_to, way.money_to) + 0.01
            case Via(city, vp_ahead), Hauling() as task:
                return self._crossing(task, index[city], vp_ahead)
            case Discard(role), _:
                return self._clean_up(role)
            case _, None if position.phase == "action":
                return self._best_role(self._hand, self._purse)
            case _, None:
                return sum(self._keeping(self._hand))
            case _, Working("deliver", 0):
                return self._best_role(self._hand, self._purse)
            case _:
                return 0.0

    def _action(self, role: Role, hand: Cards) -> float:
        """An Action's worth, with the best Role that can follow it."""
        worth, purse = self._worth, self._purse
        then = self._best_role(hand, purse)
        match role:
            case "build":
                return self._role("build", 0, purse, None) + self._best_role(hand, purse, unlike="build")
            case "deliver":
                return max([self._shift(shift, hand) for shift in shifts(self._position)], default=then - 0.1)
            case "fund":
                gain, price = self._best_purchase(purse)
                saving = worth.money(1, purse) + self._best_role(hand, purse + 1)
                return max(saving, gain + self._best_role(hand, max(0, purse - price), unlike="fund"))
            case "upgrade":
                options = [then + 0.05 * (len(self._position.upgrade_pool) < 5)]
                for name in self._position.upgrade_pool:
                    if (
                        left := purse - prices.upgrade_price(self._parts, self._position.mover, name, 0)
                    ) >= 0:
                        options.append(
                            worth.purchase(name, 0, purse) + self._best_role(hand, left, unlike="upgrade")
                        )
                return max(options)

    def _shift(self, move: Shift, hand: Cards) -> float:
        """A shift's worth, with the best Role that can follow it."""
        rail_map, worth = self._position.map, self._worth
        goal = rail_map.index[move.goal]
        then = self._best_role(hand, self._purse, gone=(move.colour, rail_map.index[move.source]))
        if move.complete:
            return worth.bonus(goal) + then
        mover = self._position.mover
        points = prices.movement(
            self._parts, mover, prices.icons(self._parts, mover, "deliver", hand.count("deliver"))
        )
        onward = [
            worth.bonus(city) + 0.7
            for city, cost in rail_map.distances(goal).items()
            if 0 < cost <= points and rail_map.cities[city].colour == move.colour
        ]
        return max(then - 0.1, *onward) if onward and "deliver" in self._roles else then - 0.1

    def _best_role(
        self, hand: Cards, purse: int, gone: Cube | None = None, unlike: Role | None = None
    ) -> float:
        """After an Action of one kind, a Role of the same kind has less left to gain."""
        return max(
            [
                self._chosen(role, hand.count(role), purse, gone) * (0.5 if role == unlike else 1)
                for role in self._roles
            ],
            default=0.0,
        )

    def _chosen(self, role: Role, boost: int, purse: int, gone: Cube | None) -> float:
        icons = prices.icons(self._parts, self._position.mover, role, boost)
        gain = self._carried_out(role, icons, purse, gone if role == "deliver" else None)
        return gain + LEARNING[role] * self._worth.rounds - 0.001 * boost

    def _role(self, role: Role, icons: int, purse: int, gone: Cube | None) -> float:
        parts, position, worth = self._parts, self._position, self._worth
        match role:
            case "build":
                if "building" not in self._placements:
                    return 0.0
                track = worth.tokens(prices.placements(parts, position.mover, icons))
                return max([track, *map(worth.built, prices.buildable(position))])
            case "deliver":
                options = worth.hauls(prices.movement(parts, position.mover, icons))
                return max([0.0, *[gain for haul, gain in options.items() if haul[:2] != gone]])
            case "fund":
                return max(worth.money(icons, purse), self._best_purchase(purse)[0])
            case "upgrade":
                return max([0.0, *[worth.purchase(name, icons, purse) for name in position.upgrade_pool]])

    def _purchase(self, purse: int) -> tuple[float, int]:
        """The gain and the lowest price in the best cell to buy a station in."""
        sites = self._site_prices.items() if "buying" in self._placements else ()
        return max(
            [(self._worth.bought(cell, purse), price) for cell, price in sites if price <= purse],
            default=(-9.0, 0),
        )

    @cached_property
    def _site_prices(self) -> dict[Cell, int]:
        return prices.site_prices(self._parts, self._position)

    def _crossing(self, task: Hauling, city: int, vp_ahead: bool) -> float:
        position, here = self._position, task.path[-1]
        behind, ahead = position.map.cities[here].owner, position.map.cities[city].owner
        vp_to, money_to = (ahead, behind) if vp_ahead else (behind, ahead)
        rest = self._worth.good_way(
            (*task.path, city), task.goal, task.points - position.map.links[here][city]
        )
        return self._worth.payouts((vp_to, *rest.vp_to), (money_to, *rest.money_to))

    def _clean_up(self, role: Role | None) -> float:
        """The worth of the best hand that can be left after this discard."""
        if role is None:
            return 0.0
        kept = sorted(self._keeping(without(self._hand, role)), reverse=True)[:HAND]
        return sum(worth for worth in kept if worth > 0) - 0.01

    def _keeping(self, hand: Cards) -> list[float]:
        """How much better each card is than a fresh one. Only the first of a role can be its Action."""
        position = self._position
        cheapest = min(self._site_prices.values(), default=99)
        first: dict[Role, float] = {
            "build": 0.3 if prices.buildable(position) else -0.05,
            "deliver": 0.3,
            "fund": 0.2 if cheapest <= self._purse else -0.05,
            "upgrade": -0.15,
        }
        return [
            first[role] if role not in hand[:n] else 0.1 if role == "deliver" else -0.15
            for n, role in enumerate(hand)
        ]
