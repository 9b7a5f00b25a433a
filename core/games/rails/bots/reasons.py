"""What really differs between two plans for a turn. Each reason is a fact about where the two plans end.

Its weight is a rough worth in VP, which only decides the order.
"""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from ....judges import Line, Reason
from ....wording import count, listed
from ..components import ROLES, Components, Role
from ..moves import Buy, Place
from ..railmap import turned
from ..rules import hauls, prices
from ..rules.best_deliveries import best_deliveries
from ..rules.legal import shifts
from ..state import Player, Position, View
from ..view import upgrade_vp
from ..words.names import route_names
from ..words.previews import takings, whereabouts
from .appraiser import kept_by
from .city_values import ROUTE_SHARE, route_plan
from .hands import next_hand
from .quick_judge import LEARNING
from .valuations import ROUNDS_TO_CASH_IN, a_round, rounds_left

Found = Iterator[tuple[float, Reason]]

COIN = 0.4
SHORT_OF_A_CARD = 0.9
MOST_SHORT = 3  # dollars. Any more is not a near miss
RIVALS_COIN = 0.15
LEFT_TO_A_RIVAL = 0.7  # of a delivery's VP, as they may not make it
SET_UP = 0.45  # likewise, as a rival may get there first
LESSER_DELIVERY = 0.25  # of one that is not their best, or that needs more movement than usual
MORE_MOVEMENT = 2
CITY_A_ROUND = 0.15
LINK_A_ROUND = 0.15
SITE = 0.8
TOKEN = 0.1
CARD = 0.15
LEAST = 0.01
# A lesser reason is given only if it has this share of the first one's weight.
WORTH_ADDING = 0.4


class End(NamedTuple):
    """A plan, and the mover's view where it ends."""

    moves: Line
    view: View


class Delivery(NamedTuple):
    vp: int
    words: str


NOTHING = Delivery(0, "")


def reasons(parts: Components, view: View, better: End, worse: End) -> list[Reason]:
    found = sorted(Contrast(parts, view, better, worse).all(), key=lambda each: -each[0])
    if not found and better.moves != worse.moves:
        if better.view == worse.view:
            return [Reason(True, ("comes to the same thing, as far as can be seen",))]
        return [Reason(True, ("gains no more this turn, and is preferred only for how it leaves the table",))]
    return [reason for weight, reason in found if weight >= WORTH_ADDING * found[0][0]]


def _merit(weight: float, *words: str | int) -> tuple[float, Reason]:
    return max(weight, LEAST), Reason(True, words)


def _fault(weight: float, *words: str | int) -> tuple[float, Reason]:
    return max(weight, LEAST), Reason(False, words)


class Contrast:
    def __init__(self, parts: Components, view: View, better: End, worse: End) -> None:
        self._parts, self._view, self._better, self._worse = parts, view, better, worse
        self._start, self._best, self._other = view.position, better.view.position, worse.view.position
        self._seat = view.position.turn
        self._own: tuple[Player, Player] = self._best.players[self._seat], self._other.players[self._seat]
        self._rounds = rounds_left(view.position, view.cities_left)
        self._time = min(1.0, self._rounds / ROUNDS_TO_CASH_IN)

    def all(self) -> Found:
        if self._start.phase == "clean-up":
            yield from self._kept_cards()
            return
        yield from (
            *self._points(),
            *self._payouts(),
            *self._routes(),
            *self._upgrades(),
            *self._left_to_a_rival(),
        )
        if self._rounds:  # after the last round, nothing else counts
            yield from (*self._money(), *self._set_up(), *self._cities(), *self._track(), *self._deck())
            yield from (*self._hand(), *self._pool(), *self._pace())

    def _points(self) -> Found:
        best, other = (player.vp - self._start.mover.vp for player in self._own)
        if best > other:
            yield _merit(best - other, f"scores {best} VP this turn" + (f", not {other}" if other else ""))
        best, other = (upgrade_vp(self._parts, end, self._seat) for end in (self._best, self._other))
        if best > other and self._own[0].techs == self._own[1].techs:
            yield _merit(best - other, f"adds {best - other} VP to what your Upgrades score")

    def _payouts(self) -> Found:
        for seat, (start, best, other) in enumerate(
            zip(self._start.players, self._best.players, self._other.players, strict=True)
        ):
            if seat != self._seat and other.vp > best.vp:
                more = " more" if best.vp > start.vp else ""
                yield _fault(1.1 * (other.vp - best.vp), "pays ", seat, f" {other.vp - best.vp} VP{more}")
            elif seat != self._seat and other.money > best.money:
                coins, more = other.money - best.money, " more" if best.money > start.money else ""
                yield _fault(RIVALS_COIN * coins * self._time, "pays ", seat, f" ${coins}{more}")

    def _routes(self) -> Found:
        found: list[tuple[float, Reason]] = []
        for index, called in route_names(self._parts, self._view).items():
            route, name = self._parts.routes[index], f"your {called}"
            best, other = (
                route_plan(end.map, route, self._seat).lacking for end in (self._best, self._other)
            )
            if best == 0 < other:
                found.append(_merit(route.vp * (1 - self._time * ROUTE_SHARE[other]), f"meets {name}"))
            elif best < other and self._rounds >= best:
                weight = route.vp * self._time * (ROUTE_SHARE[best] - ROUTE_SHARE[other])
                found.append(_merit(weight, f"leaves just {count(best, 'city', 'cities')} to go in {name}"))
        yield from sorted(found, key=lambda each: -each[0])[:1]

    def _upgrades(self) -> Found:
        best, other = self._own
        for name in dict.fromkeys(best.techs):
            if best.techs.count(name) > other.techs.count(name):
                tech = self._parts.upgrade[name].effects
                vp = tech.end_vp(self._best.map.owned_by(self._seat), best.deliveries, len(best.techs))
                lasting = self._rounds * a_round(self._parts, tech, prices.effects(self._parts, other))
                if lasting > max(0, vp):
                    worth = f"with about {count(round(self._rounds), 'round')} left to use it"
                else:
                    worth = (
                        f"which is worth {vp} VP already" if vp > 0 else "which scores as the game goes on"
                    )
                yield _merit(vp + lasting, f"gets {name.title()}, {worth}")

    def _money(self) -> Found:
        best, other = (player.money for player in self._own)
        if best <= other:
            return
        # What the better plan could buy next turn, of the cards that both leave in the pools.
        within_reach = [(price, name) for name, price in self._prices().items() if other < price <= best]
        if within_reach and min(within_reach)[0] - other <= MOST_SHORT:
            price, name = min(within_reach)
            weight = (COIN * (best - other) + SHORT_OF_A_CARD) * self._time
            yield _fault(weight, f"leaves you ${price - other} short of {name.title()}")
        else:
            yield _merit(
                COIN * min(best - other, 5) * self._time, f"leaves you ${best} to spend, not ${other}"
            )

    def _prices(self) -> dict[str, int]:
        """The least that each card would cost after the worse plan. An Upgrade is bought by a Role."""
        parts, position, player = self._parts, self._other, self._own[1]
        icons, discount = prices.icons(parts, player, "upgrade", 0), prices.station_discount(parts, player)
        found = {
            name: prices.upgrade_price(parts, player, name, icons)
            for name in position.upgrade_pool
            if name in self._best.upgrade_pool
        }
        for name in [name for name in position.city_pool if name in self._best.city_pool]:
            ways = [turned(parts.city[name], turns) for turns in range(4)]
            found[name] = (
                min(position.map.full_price(cell, way) for cell in position.map.sites for way in ways)
                - discount
            )
        return found

    def _left_to_a_rival(self) -> Found:
        rival = (self._seat + 1) % len(self._start.players)
        if not self._rounds and rival == self._start.first:
            return
        for share, vp, words in self._more_to_deliver(self._worse, self._better, rival):
            yield _fault(share * LEFT_TO_A_RIVAL * vp, "leaves ", rival, f" a delivery of {words}")

    def _set_up(self) -> Found:
        for share, vp, words in self._more_to_deliver(self._better, self._worse, self._seat):
            yield _merit(share * SET_UP * vp, f"sets you up to deliver {words}")

    def _more_to_deliver(self, one: End, other: End, seat: int) -> list[tuple[float, int, str]]:
        """The delivery, if any, that a seat has after one plan and lacks after the other.

        It comes with the share of it that counts, and how many more VP it brings.
        """
        for more in (0, MORE_MOVEMENT):
            has, lacks = (self._deliveries(end.view, seat, more) for end in (one, other))
            best, other_best = max(has.values(), default=NOTHING), max(lacks.values(), default=NOTHING)
            if best.vp > other_best.vp and not more:
                return [(1.0, best.vp - other_best.vp, best.words)]
            gains = [(each.vp - lacks.get(colour, NOTHING).vp, each.words) for colour, each in has.items()]
            if (gain := max(gains, default=(0, "")))[0] > 0:
                return [(LESSER_DELIVERY, gain[0], gain[1] + ", given a strong hand" * bool(more))]
        return []

    def _deliveries(self, view: View, seat: int, more: int) -> dict[str, Delivery]:
        """A seat's best delivery of each colour, with their likely hand and so much more movement."""
        parts, position = self._parts, replace(view.position, turn=seat)
        player, cities = position.mover, position.map.cities
        cards = next_hand(player, (), prices.hand_size(parts, player)).expected[ROLES.index("deliver")]
        points = more + prices.movement(parts, player, prices.icons(parts, player, "deliver", round(cards)))
        ways = best_deliveries(parts, position, points)
        trips = [
            (takings(parts, position, ways.way(position, source, goal))[0], colour, cities[goal].name)
            for colour, source, goal, _ in hauls.within(position, points)
        ]
        trips += [
            (parts.city[each.goal].vp, each.colour, each.goal) for each in shifts(position) if each.complete
        ]
        return {
            colour: Delivery(vp, f"{colour} to {goal.title()} for {vp} VP")
            for vp, colour, goal in sorted(trips)
        }

    def _cities(self) -> Found:
        known = len(self._start.map.cities)
        best, other = (end.map.cities[known:] for end in (self._best, self._other))
        if len(best) > len(other):
            names = "one more city" if other else listed(city.name.title() for city in best)
            yield _merit(
                CITY_A_ROUND * self._rounds + self._time,
                f"gives you {names}, to earn pay-outs and serve Routes",
            )
        elif best and len(best) == len(other):
            ease, other_ease = (self._ease(end) for end in (self._best, self._other))
            if ease > other_ease:
                weight = LINK_A_ROUND * self._rounds * (ease - other_ease)
                yield _merit(weight, f"makes {self._links(self._best)}, and not {self._links(self._other)}")
            cubes, other_cubes = (
                sum(len(self._parts.city[city.name].cubes) for city in new) for new in (best, other)
            )
            if cubes > other_cubes:
                yield _merit(
                    SET_UP * self._time, f"brings {count(cubes - other_cubes, 'more cube')} onto your cities"
                )

    def _new_links(self, end: Position) -> list[tuple[int, bool]]:
        """The cost of each link that a plan makes, and whether both of its stations are the mover's."""
        return sorted(
            (cost, end.map.cities[other].owner == self._seat)
            for city in range(len(self._start.map.cities), len(end.map.cities))
            for other, cost in end.map.links[city].items()
            if other < city
        )

    def _ease(self, end: Position) -> float:
        return sum((2 if own else 1) / cost for cost, own in self._new_links(end))

    def _links(self, end: Position) -> str:
        links = self._new_links(end)
        costs = (
            f"a link of cost {links[0][0]}"
            if len(links) == 1
            else f"links of cost {listed(cost for cost, _ in links)}"
        )
        return costs + (" to your own city" if all(own for _, own in links) else "")

    def _track(self) -> Found:
        best, other = (prices.buildable(replace(end, turn=self._seat)) for end in (self._best, self._other))
        tokens, other_tokens = (player.tokens for player in self._own)
        if fresh := [cell for cell in best if cell not in other]:
            weight = SITE * self._time if len(best) > len(other) else TOKEN
            yield _merit(weight, f"leaves you ready to build {whereabouts(self._best, fresh[0])}")
        elif len(tokens) > len(other_tokens):
            more = len(tokens) - len(other_tokens)
            yield _merit(TOKEN * more * self._time, f"leaves you {more} more track on the map")
        elif nearer := [cell for cell in tokens if tokens.count(cell) > other_tokens.count(cell)]:
            lacking = self._best.map.needs[nearer[0]] - tokens.count(nearer[0])
            if lacking > 0:
                place = whereabouts(self._best, nearer[0])
                yield _merit(LEAST, f"leaves you {lacking} track from building {place}")

    def _deck(self) -> Found:
        best, other = self._own
        gained: list[Role] = [role for role in ROLES if best.cards.count(role) > other.cards.count(role)]
        shed: list[Role] = [role for role in ROLES if best.cards.count(role) < other.cards.count(role)]
        for role in gained:
            weight = self._rounds * (LEARNING[role] - sum(LEARNING[each] for each in shed[:1]))
            if len(other.removed) > len(best.removed) and other.removed[-1] == role:
                yield _fault(weight, f"removes one of your {role.title()} cards for good")
            else:
                held = count(best.cards.count(role), f"{role.title()} card")
                yield _merit(weight, f"gives your deck {held}, for stronger {role.title()} Roles later")
        if len(best.removed) > len(other.removed):
            thinned = f"removes one {best.removed[-1].title()} card, so that the rest come round sooner"
            yield _merit(LEARNING["build"] * self._rounds, thinned)

    def _hand(self) -> Found:
        best, other = (end.view.hand.count("deliver") for end in (self._better, self._worse))
        if best > other:
            yield _merit(CARD, "saves a Deliver card for your next turn")

    def _pool(self) -> Found:
        """What the better plan takes, and the worse leaves for a rival."""
        rival = (self._seat + 1) % len(self._start.players)
        for move in self._better.moves:
            if isinstance(move, Place) and move.city in self._other.city_pool:
                yield _fault(LEAST, f"leaves {move.city.title()} in the pool for ", rival)
            if isinstance(move, Buy) and move.upgrade in self._other.upgrade_pool:
                yield _fault(LEAST, f"leaves {move.upgrade.title()} in the pool for ", rival)

    def _pace(self) -> Found:
        if self._best.last_round and not self._other.last_round:
            yield _merit(SITE, f"makes round {self._best.last_round} the last")
        elif self._other.last_round and not self._best.last_round:
            yield _fault(SITE, f"makes round {self._other.last_round} the last, which is too soon")

    def _kept_cards(self) -> Found:
        best, other = (kept_by(end.moves, self._view.hand) for end in (self._better, self._worse))
        for role in ROLES:
            if (more := best.count(role) - other.count(role)) > 0:
                yield _merit(
                    CARD * more * (1 + (role == "deliver")),
                    f"keeps {count(more, f'more {role.title()} card')} for your next turn",
                )
        if (more := len(other) - len(best)) > 0:
            yield _merit(CARD * more, f"draws {count(more, 'more fresh card')}")
