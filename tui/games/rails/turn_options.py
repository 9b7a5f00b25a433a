"""The Actions and the Roles. Each option goes as far as it can without asking again."""

from collections.abc import Iterator, Sequence

from ....core.games.rails.components import ROLES, Components, Role
from ....core.games.rails.moves import Accept, Act, Buy, Choose, Deliver, Done, Engine, Move, Take, Use
from ....core.games.rails.rules import hauls, prices
from ....core.games.rails.rules.legal import shifts
from ....core.games.rails.state import Position, View
from ....core.games.rails.words.openings import Haul, hauls_within
from ....core.games.rails.words.previews import journey
from ....styles.inks import BOLD, bold
from .marks import MONEY, ROLE_HUES, cube_mark, gains
from .options import Option, Row, numbered


def haul_option(position: Position, haul: Haul, pictures: bool, *before: Move) -> Option:
    source, goal = (position.map.cities[haul.way.path[end]].name for end in (0, -1))
    trip = f" to {goal.title()} "
    label = [cube_mark(haul.colour, pictures), trip, *gains(haul.vp, haul.money)]
    return Option(label, (*before, Deliver(haul.colour, source, goal), Accept()), way=haul.way)


def first_row(rows: Sequence[Row]) -> int:
    """Start on a delivery if there is one, and else on the first thing that achieves something."""
    deliver = ROLES.index("deliver")
    best = rows[deliver].options[0]
    if len(best.moves) > 1 and not best.objection:
        return deliver
    usable = [index for index, row in enumerate(rows) if row.usable]
    # A stray Enter should neither spend money nor shift a cube to no end.
    doubtful = deliver, ROLES.index("upgrade")
    return min(usable, key=lambda index: (index in doubtful, bool(rows[index].options[0].objection)))


class TurnOptions:
    def __init__(self, parts: Components, view: View, pictures: bool) -> None:
        self._parts, self._hand, self._pictures = parts, view.hand, pictures
        self._position, self._mover = view.position, view.position.mover

    def actions(self) -> list[Row]:
        rows = [self._row(role, list(self._actions(role))) for role in ROLES]
        spare: list[Role] = sorted(set(self._hand), key=lambda role: (-self._mover.cards.count(role), role))
        engine = [
            Option(["draw a card"], (Engine(),)),
            *(Option([f"remove {role.title()}"], (Engine(role),)) for role in spare),
            Option(["skip the Action"], (Done(),)),
        ]
        return [*rows, Row(numbered(engine, [9, 0]), [("Engine", BOLD)])]

    def roles(self) -> list[Row]:
        return [self._row(role, list(self._roles(role))) for role in ROLES]

    def _row(self, role: Role, options: list[Option]) -> Row:
        first = 2 * ROLES.index(role) + 1
        return Row(numbered(options, [first, first + 1]), [(role.title(), bold(ROLE_HUES[role]))])

    def _actions(self, role: Role) -> Iterator[Option]:
        """A tech comes before a card, since it is free."""
        techs = dict.fromkeys(self._mover.techs)
        means: list[Move] = [Use(name) for name in techs if self._parts.upgrade[name].effects.action == role]
        if role in self._hand:
            means.append(Act(role))
        if not means:
            yield Option(["no card in hand"], objection=f"You hold no {role.title()} card.")
            return
        start = means[0]
        match role:
            case "build":
                track = f"lay {prices.placements(self._parts, self._mover, 0)} track…"
                yield Option(
                    [f"build a city, or {track}" if prices.buildable(self._position) else track], (start,)
                )
            case "deliver":
                yield from self._shifts(start)
            case "fund":
                yield Option(["take ", ("$1", MONEY)], (start, Take()))
                yield self._buying(start)
            case "upgrade":
                yield from (self._upgrade(name, 0, start) for name in self._affordable(0))
                yield Option(["refresh the pool…"], (start,))
        if role == "deliver" and not shifts(self._position):
            return
        for other in means[1:]:
            yield Option([f"use {other.upgrade.title() if isinstance(other, Use) else 'a card'}…"], (other,))

    def _shifts(self, start: Move) -> Iterator[Option]:
        possible, cities = shifts(self._position), self._parts.city
        if not possible:
            yield Option(["no cube can move yet"], objection="No cube has a link to cross.")
            return
        if completing := [shift for shift in possible if shift.complete]:
            best = max(completing, key=lambda shift: (cities[shift.goal].vp, cities[shift.goal].money))
            trip, goal = f" to {best.goal.title()} ", cities[best.goal]
            label = [cube_mark(best.colour, self._pictures), trip, *gains(goal.vp, goal.money)]
            yield Option(label, (start, best))
        yield Option(["shift any cube…"], (start,))

    def _roles(self, role: Role) -> Iterator[Option]:
        if not self._position.stacks[ROLES.index(role)]:
            yield Option(["the stack is empty"], objection=f"The {role.title()} stack is empty.")
            return
        boosts = range(self._hand.count(role) + 1)
        icons = [prices.icons(self._parts, self._mover, role, boost) for boost in boosts]
        match role:
            case "build":
                yield from self._builds(icons)
            case "deliver":
                yield from self._deliveries(icons)
            case "fund":
                takes = [
                    Option(["take ", (f"${icons[n]}", MONEY)], (Choose(role, n), Take())) for n in boosts
                ]
                yield from (takes.pop(), self._buying(Choose(role)), *reversed(takes))
            case "upgrade":
                yield from self._upgrades(icons)

    def _builds(self, icons: list[int]) -> Iterator[Option]:
        """The first way to lay track plays the fewest cards that lay every token still in hand."""
        if prices.buildable(self._position):
            yield Option(["build a city…"], (Choose("build"),))
        tokens = [prices.placements(self._parts, self._mover, strength) for strength in icons]
        unlaid = self._parts.track_tokens - len(self._mover.tokens)
        for boost in sorted(range(len(icons)), key=lambda boost: -min(tokens[boost], unlaid)):
            yield Option([f"{'lay' if unlaid else 'move'} {tokens[boost]} track…"], (Choose("build", boost),))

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
            yield haul_option(self._position, haul, self._pictures, Choose("deliver", boost))
        if found:
            yield self._idle("deliver", "do nothing", "You could deliver.")
        elif misses := hauls.misses(self._position, prices.movement(self._parts, self._mover, icons[-1])):
            nearest, lacking = misses[0]
            yield self._idle(
                "deliver", f"short by {lacking} movement", f"{journey(nearest)} is {lacking} short."
            )
        else:
            yield self._idle("deliver", "nothing to deliver", "No cube has a city to go to.")

    def _upgrades(self, icons: list[int]) -> Iterator[Option]:
        """Each purchase plays the fewest cards that get its lowest price."""
        pool = self._position.upgrade_pool
        for name in (affordable := self._affordable(icons[-1])):
            costs = [self._price(name, strength) for strength in icons]
            boost = costs.index(costs[-1])
            yield self._upgrade(name, icons[boost], Choose("upgrade", boost))
        if affordable:
            yield self._idle("upgrade", "do nothing", "You could buy an Upgrade.")
        elif pool:
            lacking = min(self._price(name, icons[-1]) for name in pool) - self._mover.money
            yield self._idle("upgrade", f"${lacking} short", f"You are ${lacking} short of any Upgrade.")
        else:
            yield self._idle("upgrade", "the pool is empty", "There is no Upgrade to buy.")

    def _idle(self, role: Role, label: str, warning: str) -> Option:
        return Option([label], (Choose(role), Done()), warning)

    def _price(self, upgrade: str, icons: int) -> int:
        return prices.upgrade_price(self._parts, self._mover, upgrade, icons)

    def _affordable(self, icons: int) -> list[str]:
        pool = dict.fromkeys(self._position.upgrade_pool)
        return [name for name in pool if self._price(name, icons) <= self._mover.money]

    def _upgrade(self, name: str, icons: int, start: Move) -> Option:
        return Option([f"{name.title()} ", (f"${self._price(name, icons)}", MONEY)], (start, Buy(name)))

    def _buying(self, start: Move) -> Option:
        cheapest = min(prices.site_prices(self._parts, self._position).values(), default=None)
        if cheapest is None:
            return Option(["no city is left"], objection="No cities are left to place.")
        if cheapest > self._mover.money:
            reason = f"The cheapest city costs ${cheapest}, and you have ${self._mover.money}."
            return Option([f"a city needs ${cheapest}"], objection=reason)
        return Option(["buy a city from ", (f"${cheapest}", MONEY), "…"], (start,))
