"""The Actions and the Roles. Each option goes as far as it can without asking again."""

from collections.abc import Iterator

from ..components import ROLES, Components, Role
from ..moves import Act, Buy, Choose, Done, Engine, Move, Take, Use
from ..rules import hauls, prices
from ..rules.legal import shifts
from ..state import View
from ..words.names import money
from ..words.openings import Haul, hauls_within
from ..words.previews import journey
from .option import Option, option, out_of_reach
from .steps import delivery, shifting


class TurnOptions:
    def __init__(self, parts: Components, view: View) -> None:
        self._parts, self._hand = parts, view.hand
        self._position, self._mover = view.position, view.position.mover

    def actions(self, role: Role) -> Iterator[Option]:
        """The Actions of one role. An Upgrade that gives the Action is used before a card, as it is free."""
        owned = dict.fromkeys(self._mover.techs)
        means: list[Move] = [Use(name) for name in owned if self._parts.upgrade[name].effects.action == role]
        if role in self._hand:
            means.append(Act(role))
        if not means:
            yield out_of_reach(role.title(), f"You hold no {role.title()} card.", "no card in hand")
            return
        start = means[0]
        match role:
            case "build":
                track = f"lay {prices.placements(self._parts, self._mover, 0)} track"
                yield option(
                    f"build a city, or {track}" if prices.buildable(self._position) else track, start
                )
            case "deliver" if not shifts(self._position):
                yield out_of_reach("Deliver", "No cube has a link to cross.", "no cube can move yet")
                return
            case "deliver":
                yield from self._shifts(start)
            case "fund":
                yield option(("take ", money(1)), start, Take())
                yield self._buying(start)
            case "upgrade":
                yield from (self._upgrade(name, 0, start) for name in self._affordable(0))
                yield Option(("Refresh the Upgrades",), (start,), short=("refresh the pool",))
        for other in means[1:]:
            yield option(
                f"use {other.upgrade.title() if isinstance(other, Use) else 'a card'}", other, spare=True
            )

    def engine(self) -> Iterator[Option]:
        """The Actions that need no card: to draw, to remove each card that is held, and to skip."""
        yield option("draw a card", Engine())
        held: list[Role] = sorted(set(self._hand), key=lambda role: (-self._mover.cards.count(role), role))
        for role in held:
            label = f"Remove {role.title()} for good, and draw"
            yield Option((label,), (Engine(role),), subject=role, short=(f"remove {role.title()}",))
        yield option("skip the Action", Done())

    def roles(self, role: Role) -> Iterator[Option]:
        if not self._position.stacks[ROLES.index(role)]:
            yield out_of_reach(role.title(), f"The {role.title()} stack is empty.", "the stack is empty")
            return
        boosts = range(self._hand.count(role) + 1)
        icons = [prices.icons(self._parts, self._mover, role, boost) for boost in boosts]
        match role:
            case "build":
                yield from self._builds(icons)
            case "deliver":
                yield from self._deliveries(icons)
            case "fund":
                most, *fewer = (
                    option(("take ", money(icons[n])), Choose(role, n), Take(), spare=n != boosts[-1])
                    for n in reversed(boosts)
                )
                yield from (most, self._buying(Choose(role)), *fewer)
            case "upgrade":
                yield from self._upgrades(icons)

    def _shifts(self, start: Move) -> Iterator[Option]:
        cities = self._parts.city
        if completing := [shift for shift in shifts(self._position) if shift.complete]:
            best = max(completing, key=lambda shift: (cities[shift.goal].vp, cities[shift.goal].money))
            yield shifting(self._parts, self._position, best).after(start)
        yield option("shift any cube", start)

    def _builds(self, icons: list[int]) -> Iterator[Option]:
        """The first way to lay track plays the fewest cards that lay every token still in hand."""
        if prices.buildable(self._position):
            yield option("build a city", Choose("build"))
        tokens = [prices.placements(self._parts, self._mover, strength) for strength in icons]
        unlaid = self._parts.track_tokens - len(self._mover.tokens)
        boosts = sorted(range(len(icons)), key=lambda boost: -min(tokens[boost], unlaid))
        for boost in boosts:
            words = f"{'lay' if unlaid else 'move'} {tokens[boost]} track"
            yield option(words, Choose("build", boost), spare=boost != boosts[0])

    def _deliveries(self, icons: list[int]) -> Iterator[Option]:
        """Each delivery plays the fewest cards that get so much from it."""
        best: dict[object, tuple[int, int]] = {}
        found: list[tuple[Haul, int]] = []
        for boost, strength in enumerate(icons):
            for haul in hauls_within(self._parts, self._position, strength):
                trip = haul.colour, haul.way.path[0], haul.way.path[-1]
                if (haul.vp, haul.money) > best.get(trip, (-1, -1)):
                    best[trip] = haul.vp, haul.money
                    found.append((haul, boost))
        for haul, boost in sorted(found, key=lambda each: (-each[0].vp, -each[0].money, each[1])):
            yield delivery(self._position, haul).after(Choose("deliver", boost))
        if found:
            yield _idle("deliver", "do nothing", "You could deliver.")
        elif misses := hauls.misses(self._position, prices.movement(self._parts, self._mover, icons[-1])):
            nearest, lacking = misses[0]
            yield _idle("deliver", f"short by {lacking} movement", f"{journey(nearest)} is {lacking} short.")
        else:
            yield _idle("deliver", "nothing to deliver", "No cube has a city to go to.")

    def _upgrades(self, icons: list[int]) -> Iterator[Option]:
        """Each purchase plays the fewest cards that get its lowest price."""
        pool = self._position.upgrade_pool
        for name in (affordable := self._affordable(icons[-1])):
            costs = [self._price(name, strength) for strength in icons]
            boost = costs.index(costs[-1])
            yield self._upgrade(name, icons[boost], Choose("upgrade", boost))
        if affordable:
            yield _idle("upgrade", "do nothing", "You could buy an Upgrade.")
        elif pool:
            lacking = min(self._price(name, icons[-1]) for name in pool) - self._mover.money
            yield _idle("upgrade", f"${lacking} short", f"You are ${lacking} short of any Upgrade.")
        else:
            yield _idle("upgrade", "the pool is empty", "There is no Upgrade to buy.")

    def _price(self, upgrade: str, icons: int) -> int:
        return prices.upgrade_price(self._parts, self._mover, upgrade, icons)

    def _affordable(self, icons: int) -> list[str]:
        pool = dict.fromkeys(self._position.upgrade_pool)
        return [name for name in pool if self._price(name, icons) <= self._mover.money]

    def _upgrade(self, name: str, icons: int, start: Move) -> Option:
        title, price = name.title(), money(self._price(name, icons))
        effect = (self._parts.upgrade[name].effects.text.rstrip("."),)
        return Option(
            (f"Buy {title} for ", price), (start, Buy(name)), effect, name, short=(f"{title} ", price)
        )

    def _buying(self, start: Move) -> Option:
        cheapest = min(prices.site_prices(self._parts, self._position).values(), default=None)
        if cheapest is None:
            return out_of_reach("Buy a city", "No cities are left to place.", "no city is left")
        if cheapest > self._mover.money:
            reason = f"The cheapest city costs ${cheapest}, and you have ${self._mover.money}."
            return out_of_reach("Buy a city", reason, f"a city needs ${cheapest}")
        return option(("buy a city from ", money(cheapest)), start)


def _idle(role: Role, short: str, warning: str) -> Option:
    label = f"Only take the {role.title()} card"
    return Option((label,), (Choose(role), Done()), subject=role, objection=warning, short=(short,))
