"""The quick judge: what each move gains this turn, by the rules of thumb."""

from collections.abc import Collection
from functools import cached_property
from typing import Literal, get_args

from msgspec import Struct

from ....bots.memo import MethodCache, cached_method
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
    Done,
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
from .cell_values import IMPOSSIBLE
from .valuations import Cube, Valuation

# What one more card of each role is worth in a deck, for each round that is left.
LEARNING: dict[Role, float] = {"build": 0.013, "deliver": 0.062, "fund": 0.029, "upgrade": 0.031}
FRESH_CARD = 0.18
THINNING = 0.018  # to be rid of a spare Upgrade card, for each round that is left
THINNING_COST = 0.01  # so that a card is not removed for next to nothing
USEFUL_CARD_LOST = 0.5  # to remove any other card
IDLE_SHIFT = 0.1  # what is lost by a shift that leads to no delivery
REFRESH = 0.05  # to refresh a pool of Upgrades that is not yet large
LARGE_POOL = 5
TIE_BREAK = 0.01  # settles which of two equal moves is made
CARD_PLAYED = 0.001  # of two equal Roles, the one that plays fewer cards is chosen
# A hand is best drawn anew each turn, but for one Deliver card. These are what keeping a card gains.
KEPT_DELIVER_CARD = 0.25
KEPT_CARD = -0.15

# The two ways to place a city.
Placement = Literal["building", "buying"]
PLACEMENTS: tuple[Placement, ...] = get_args(Placement)


class Style(Struct, frozen=True):
    """The roles, and the ways to place a city, that a bot keeps to. The balance report bars some."""

    roles: tuple[Role, ...] = ROLES
    placements: tuple[Placement, ...] = PLACEMENTS


# To value one move or one empty cell, in the steps that `RailMap.ways` counts.
OPTION_WORK = 50
# Taken off the value of a move that is outside the judge's roles and placements.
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


class QuickJudge:
    """Values each legal move of one view, in VP, with no look beyond this turn."""

    def __init__(self, parts: Components, view: View, style: Style, worth: Valuation | None = None) -> None:
        """The mover keeps to the style. An earlier judge's `worth` will do, if no price has changed."""
        self._placements = style.placements
        self._roles: list[Role] = [role for role in style.roles if view.position.stacks[ROLES.index(role)]]
        self._parts, self._position, self._hand = parts, view.position, view.hand
        self._purse = view.position.mover.money
        self.worth = worth or Valuation(parts, view.position, view.own_routes, view.cities_left)
        self.method_cache: MethodCache = {}

    def values(self) -> dict[Move, float]:
        values = {move: self._value(move) for move in legal_moves(self._parts, self._position, self._hand)}
        for move in values:
            if not is_within(self._position, move, self._roles, self._placements):
                values[move] -= FORFEIT
        return values

    def next_moves(self) -> tuple[Move, ...]:
        """The best move, and any after it that need no more thought. It is for playing out imagined games."""
        position, hand = self._position, self._hand
        if position.phase == "clean-up":
            if "deliver" not in hand:
                return (Discard() if hand else Done(),)
            return *map(Discard, without(hand, "deliver")), Done()
        values = self.values()
        match max(values, key=values.__getitem__), position.task:
            case Deliver() as delivery, _:
                return delivery, Accept()
            case Track(cell), Working(_, icons, done):
                allowed = prices.placements(self._parts, position.mover, icons) - done
                spare = self._parts.track_tokens - len(position.mover.tokens)
                return tuple(map(Track, self.worth.cells.spread(min(allowed, spare), cell)))
            case move, _:
                return (move,)

    @property
    def work(self) -> int:
        return self.worth.searched + OPTION_WORK * len(self._position.map.sites)

    def _value(self, move: Move) -> float:
        position, worth, index = self._position, self.worth, self._position.map.index
        match move, position.task:
            case Act(role), _:
                return self._action(role, without(self._hand, role))
            case Use(name), _:
                return (
                    self._action(self._parts.upgrade[name].effects.action or "fund", self._hand) + TIE_BREAK
                )
            case Engine(None), _:
                return self._best_role(self._hand, self._purse) + FRESH_CARD
            case Engine(role), _ if role:
                spare = role == "upgrade" and position.mover.cards.count(role) > 1
                thinning = THINNING * worth.rounds - THINNING_COST if spare else -USEFUL_CARD_LOST
                return self._best_role(without(self._hand, role), self._purse) + FRESH_CARD + thinning
            case Choose(role, boost), _:
                return self._chosen(role, boost, self._purse, None)
            case Track(cell), Working(_, icons, done):
                return self._next_tokens(icons, done)[cell]
            case Lift(cell), _:
                return worth.cells.moved_token(cell)
            case Site(cell), Working(role):
                return worth.cells.built(cell) if role == "build" else worth.cells.bought(cell, self._purse)
            case Place(city, turns), Placing(cell, buying):
                offer = worth.cells.offers(cell)[city, turns]
                return offer.worth + worth.money(-offer.price, self._purse) if buying else offer.worth
            case Take(), Working(_, icons):
                return worth.money(max(1, icons), self._purse)
            case Buy(name), Working(_, icons):
                return worth.purchase(name, icons, self._purse)
            case Throw(name), _:
                return TIE_BREAK if worth.upgrade(name) < 1 else -TIE_BREAK
            case Shift() as shift, _:
                return self._shift(shift, self._hand)
            case Deliver(colour, source, goal), Working(_, icons):
                points = prices.movement(self._parts, position.mover, icons)
                return worth.hauls(points)[colour, index[source], index[goal]]
            case Accept(), Hauling(_, path, goal, points):
                way = worth.good_way(path, goal, points)
                return worth.payouts(way.vp_to, way.money_to) + TIE_BREAK
            case Via(city, vp_ahead), Hauling() as task:
                return self._crossing(task, index[city], vp_ahead)
            case Discard(role), _:
                return _best_kept(without(self._hand, role)) - TIE_BREAK if role else 0.0
            case _, None if position.phase == "action":
                return self._best_role(self._hand, self._purse)
            case _, None:
                return _kept(self._hand)
            case _, Working("deliver", 0):
                return self._best_role(self._hand, self._purse)
            case _:
                return 0.0

    @cached_method
    def _action(self, role: Role, hand: Cards) -> float:
        """An Action's worth, with the best Role that can follow it."""
        worth, purse = self.worth, self._purse
        then = self._best_role(hand, purse)
        match role:
            case "build":
                building = self._best_build + self._best_role_after(hand, purse, None, "build")
                return max(self._track(0) + then, building)
            case "deliver":
                return max(
                    [self._shift(shift, hand) for shift in shifts(self._position)], default=then - IDLE_SHIFT
                )
            case "fund":
                gain, price = self._best_purchase(purse)
                saving = worth.money(1, purse) + self._best_role(hand, purse + 1)
                return max(saving, gain + self._best_role(hand, max(0, purse - price)))
            case "upgrade":
                options = [then + REFRESH if len(self._position.upgrade_pool) < LARGE_POOL else then]
                for name in self._position.upgrade_pool:
                    left = purse - prices.upgrade_price(self._parts, self._position.mover, name, 0)
                    if left >= 0:
                        options.append(
                            worth.purchase(name, 0, purse)
                            + self._best_role_after(hand, left, None, "upgrade")
                        )
                return max(options)

    def _shift(self, move: Shift, hand: Cards) -> float:
        """A shift's worth, with the best Role that can follow it."""
        rail_map, worth = self._position.map, self.worth
        goal = rail_map.index[move.goal]
        source = rail_map.index[move.source]
        gone = (move.colour, source) if self._position.cubes[source].count(move.colour) == 1 else None
        then = self._best_role_after(hand, self._purse, gone, None)
        if move.complete:
            return worth.bonus(goal) + then
        if "deliver" not in self._roles:
            return then - IDLE_SHIFT
        # The Deliver Role may take the cube on from there, for the VP of a city within its reach.
        mover = self._position.mover
        points = prices.movement(
            self._parts, mover, prices.icons(self._parts, mover, "deliver", hand.count("deliver"))
        )
        onward = [
            self._parts.city[rail_map.cities[city].name].vp
            for city, cost in rail_map.reach(goal, points).items()
            if cost and rail_map.cities[city].colour == move.colour
        ]
        return max([then - IDLE_SHIFT, *onward])

    def _best_role(self, hand: Cards, purse: int) -> float:
        return self._best_role_after(hand, purse, None, None)

    @cached_method
    def _best_role_after(self, hand: Cards, purse: int, gone: Cube | None, used: Role | None) -> float:
        """The best Role's worth, once an Action has taken a cube away or `used` the best site or Upgrade."""
        return max(
            [self._chosen(role, hand.count(role), purse, gone, role == used) for role in self._roles],
            default=0.0,
        )

    def _chosen(self, role: Role, boost: int, purse: int, gone: Cube | None, again: bool = False) -> float:
        icons = prices.icons(self._parts, self._position.mover, role, boost)
        gain = self._role(role, icons, purse, gone if role == "deliver" else None, again)
        return gain + LEARNING[role] * self.worth.rounds - CARD_PLAYED * boost

    @cached_method
    def _role(self, role: Role, icons: int, purse: int, gone: Cube | None, again: bool) -> float:
        parts, position, worth = self._parts, self._position, self.worth
        match role:
            case "build":
                if again and len(prices.buildable(position)) < 2:
                    return self._track(icons)
                return max(self._track(icons), self._best_build)
            case "deliver":
                options = worth.hauls(prices.movement(parts, position.mover, icons))
                return max([0.0, *[gain for haul, gain in options.items() if haul[:2] != gone]])
            case "fund":
                return max(worth.money(icons, purse), self._best_purchase(purse)[0])
            case "upgrade":
                best = max([0.0, *[worth.purchase(name, icons, purse) for name in position.upgrade_pool]])
                return best / 2 if again else best

    @cached_method
    def _next_tokens(self, icons: int, done: int) -> dict[Cell, float]:
        return self.worth.cells.next_tokens(
            prices.placements(self._parts, self._position.mover, icons) - done
        )

    @cached_method
    def _track(self, icons: int) -> float:
        if "building" not in self._placements:
            return 0.0
        return self.worth.cells.tokens(prices.placements(self._parts, self._position.mover, icons))

    @cached_property
    def _best_build(self) -> float:
        """The gain in the best cell to build a city in."""
        cells = prices.buildable(self._position) if "building" in self._placements else ()
        return max(map(self.worth.cells.built, cells), default=IMPOSSIBLE)

    @cached_method
    def _best_purchase(self, purse: int) -> tuple[float, int]:
        """The gain and the lowest price in the best cell to buy a city in."""
        sites = self._site_prices.items() if "buying" in self._placements else ()
        return max(
            [(self.worth.cells.bought(cell, purse), price) for cell, price in sites if price <= purse],
            default=(IMPOSSIBLE, 0),
        )

    @cached_property
    def _site_prices(self) -> dict[Cell, int]:
        return prices.site_prices(self._parts, self._position)

    def _crossing(self, task: Hauling, city: int, vp_ahead: bool) -> float:
        position, here = self._position, task.path[-1]
        behind, ahead = position.map.cities[here].owner, position.map.cities[city].owner
        vp_to, money_to = (ahead, behind) if vp_ahead else (behind, ahead)
        rest = self.worth.good_way(
            (*task.path, city), task.goal, task.points - position.map.links[here][city]
        )
        return self.worth.payouts((vp_to, *rest.vp_to), (money_to, *rest.money_to))


def _kept(hand: Cards) -> float:
    """How much better a hand is than as many fresh cards."""
    if "deliver" in hand:
        return KEPT_DELIVER_CARD + KEPT_CARD * (len(hand) - 1)
    return KEPT_CARD * len(hand)


def _best_kept(hand: Cards) -> float:
    """How much better a hand is than fresh cards, after the best further discards."""
    return KEPT_DELIVER_CARD if "deliver" in hand else 0.0
