"""The quick judge: what each move gains this turn, by the rules of thumb."""

from collections.abc import Collection
from functools import cached_property
from typing import Literal, get_args

from ....bots.memo import Memory, remembered
from ....grid import Cell
from ....tuples import without
from ..components import ROLES, Components, Role
from ..moves import (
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
from ..rules import prices
from ..rules.legal import legal_moves, shifts
from ..state import Cards, Hauling, Placing, Position, View, Working
from .cell_values import IMPOSSIBLE, Offer
from .valuations import Appraisal, Cube

# What one more card of each role is worth in a deck, for each round that is left.
LEARNING: dict[Role, float] = {"build": 0.013, "deliver": 0.062, "fund": 0.029, "upgrade": 0.031}
FRESH_CARD = 0.18
THINNING = 0.018  # to be rid of a spare Upgrade card, for each round that is left
# A hand is best drawn anew each turn, but for one Deliver card. These are what keeping a card gains.
KEPT_DELIVER_CARD = 0.25
KEPT_CARD = -0.15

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
        self.memory: Memory = {}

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
                return self._best_role(self._hand, self._purse) + FRESH_CARD
            case Engine(role), _ if role:
                spare = role == "upgrade" and position.mover.cards.count(role) > 1
                thinning = THINNING * worth.rounds - 0.01 if spare else -0.5
                return self._best_role(without(self._hand, role), self._purse) + FRESH_CARD + thinning
            case Choose(role, boost), _:
                return self._chosen(role, boost, self._purse, None)
            case Track(cell), Working(_, icons, done):
                return self._next_tokens(icons, done)[cell]
            case Lift(cell), _:
                return worth.sites.moved_token(cell)
            case Site(cell), Working(role):
                return worth.built(cell) if role == "build" else worth.bought(cell, self._purse)
            case Place(city, turns), Placing(cell, buying):
                offer = self._offers(cell)[city, turns]
                return offer.worth + worth.money(-offer.price, self._purse) if buying else offer.worth
            case Take(), Working(_, icons):
                return worth.money(max(1, icons), self._purse)
            case Buy(name), Working(_, icons):
                return worth.purchase(name, icons, self._purse)
            case Throw(name), _:
                return 0.01 if worth.upgrade(name) < 1 else -0.01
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
                return _best_kept(without(self._hand, role)) - 0.01 if role else 0.0
            case _, None if position.phase == "action":
                return self._best_role(self._hand, self._purse)
            case _, None:
                return _kept(self._hand)
            case _, Working("deliver", 0):
                return self._best_role(self._hand, self._purse)
            case _:
                return 0.0

    @remembered
    def _action(self, role: Role, hand: Cards) -> float:
        """An Action's worth, with the best Role that can follow it."""
        worth, purse = self._worth, self._purse
        then = self._best_role(hand, purse)
        match role:
            case "build":
                building = self._station + self._best_role_after(hand, purse, None, "build")
                return max(self._track(0) + then, building)
            case "deliver":
                return max([self._shift(shift, hand) for shift in shifts(self._position)], default=then - 0.1)
            case "fund":
                gain, price = self._purchase(purse)
                saving = worth.money(1, purse) + self._best_role(hand, purse + 1)
                return max(saving, gain + self._best_role(hand, max(0, purse - price)))
            case "upgrade":
                options = [then + 0.05 if len(self._position.upgrade_pool) < 5 else then]
                for name in self._position.upgrade_pool:
                    if (
                        left := purse - prices.upgrade_price(self._parts, self._position.mover, name, 0)
                    ) >= 0:
                        options.append(
                            worth.purchase(name, 0, purse)
                            + self._best_role_after(hand, left, None, "upgrade")
                        )
                return max(options)

    def _shift(self, move: Shift, hand: Cards) -> float:
        """A shift's worth, with the best Role that can follow it."""
        rail_map, worth = self._position.map, self._worth
        goal = rail_map.index[move.goal]
        source = rail_map.index[move.source]
        gone = (move.colour, source) if self._position.cubes[source].count(move.colour) == 1 else None
        then = self._best_role_after(hand, self._purse, gone, None)
        if move.complete:
            return worth.bonus(goal) + then
        mover = self._position.mover
        points = prices.movement(
            self._parts, mover, prices.icons(self._parts, mover, "deliver", hand.count("deliver"))
        )
        onward = [
            self._parts.city[rail_map.cities[city].name].vp
            for city, cost in rail_map.reach(goal, points).items()
            if cost and rail_map.cities[city].colour == move.colour
        ]
        return max(then - 0.1, *onward) if onward and "deliver" in self._roles else then - 0.1

    def _best_role(self, hand: Cards, purse: int) -> float:
        return self._best_role_after(hand, purse, None, None)

    @remembered
    def _best_role_after(self, hand: Cards, purse: int, gone: Cube | None, used: Role | None) -> float:
        """An Action may have taken a cube away, or `used` the best site or Upgrade."""
        return max(
            [self._chosen(role, hand.count(role), purse, gone, role == used) for role in self._roles],
            default=0.0,
        )

    def _chosen(self, role: Role, boost: int, purse: int, gone: Cube | None, again: bool = False) -> float:
        icons = prices.icons(self._parts, self._position.mover, role, boost)
        gain = self._role(role, icons, purse, gone if role == "deliver" else None, again)
        return gain + LEARNING[role] * self._worth.rounds - 0.001 * boost

    @remembered
    def _role(self, role: Role, icons: int, purse: int, gone: Cube | None, again: bool) -> float:
        parts, position, worth = self._parts, self._position, self._worth
        match role:
            case "build":
                if again and len(prices.buildable(position)) < 2:
                    return self._track(icons)
                return max(self._track(icons), self._station)
            case "deliver":
                options = worth.hauls(prices.movement(parts, position.mover, icons))
                return max([0.0, *[gain for haul, gain in options.items() if haul[:2] != gone]])
            case "fund":
                return max(worth.money(icons, purse), self._purchase(purse)[0])
            case "upgrade":
                best = max([0.0, *[worth.purchase(name, icons, purse) for name in position.upgrade_pool]])
                return best / 2 if again else best

    @remembered
    def _offers(self, cell: Cell) -> dict[tuple[str, int], Offer]:
        return {(offer.city, offer.turns): offer for offer in self._worth.offers(cell)}

    @remembered
    def _next_tokens(self, icons: int, done: int) -> dict[Cell, float]:
        return self._worth.sites.next_tokens(
            prices.placements(self._parts, self._position.mover, icons) - done
        )

    @remembered
    def _track(self, icons: int) -> float:
        if "building" not in self._placements:
            return 0.0
        return self._worth.tokens(prices.placements(self._parts, self._position.mover, icons))

    @cached_property
    def _station(self) -> float:
        """The gain in the best cell to build a station in."""
        cells = prices.buildable(self._position) if "building" in self._placements else ()
        return max(map(self._worth.built, cells), default=IMPOSSIBLE)

    @remembered
    def _purchase(self, purse: int) -> tuple[float, int]:
        """The gain and the lowest price in the best cell to buy a station in."""
        sites = self._site_prices.items() if "buying" in self._placements else ()
        return max(
            [(self._worth.bought(cell, purse), price) for cell, price in sites if price <= purse],
            default=(IMPOSSIBLE, 0),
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


def _kept(hand: Cards) -> float:
    """How much better a hand is than as many fresh cards."""
    if "deliver" in hand:
        return KEPT_DELIVER_CARD + KEPT_CARD * (len(hand) - 1)
    return KEPT_CARD * len(hand)


def _best_kept(hand: Cards) -> float:
    """The same, after any further discards."""
    return KEPT_DELIVER_CARD if "deliver" in hand else 0.0
