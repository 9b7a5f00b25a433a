"""The whole choices that are worth a look: each is all the moves of an Action, a Role or a clean-up.

There are thousands of ways to place a city or lay track, so the rules of thumb pick a few of each kind.
"""

from collections.abc import Iterator
from heapq import nlargest
from itertools import product

from ....grid import Cell
from ....judges import Line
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
    Track,
    Use,
)
from ..rules import prices
from ..rules.legal import shifts
from ..state import Hauling, Placing, View, Working
from .quick_judge import Style
from .trips import LONGEST, survey
from .valuations import Valuation


class Lines:
    def __init__(self, parts: Components, view: View, width: int, style: Style) -> None:
        """`width` is about how many are wanted of each kind."""
        self._parts, self._width, self._style = parts, width, style
        self._position, self._mover, self._hand = view.position, view.position.mover, view.hand
        self._worth = Valuation(parts, view.position, view.own_routes, view.cities_left)

    @property
    def searched(self) -> int:
        return self._worth.searched

    def all(self) -> list[Line]:
        """From the start of a choice, or from any point in one."""
        match self._position.task:
            case Hauling():
                return [(Accept(),)]
            case Placing(cell, buying):
                return [line[1:] for line in self._cities([cell], buying)]
            case Working() as work:
                return self._work(work) or [(Done(),)]
            case None if self._position.phase == "action":
                return list(self._actions())
            case None if self._position.phase == "role":
                return list(self._roles())
            case None:
                return self._clean_ups()

    def _actions(self) -> Iterator[Line]:
        starts: dict[Role, Move] = {role: Act(role) for role in self._hand}
        for name in self._mover.techs:
            if role := self._parts.upgrade[name].effects.action:
                starts[role] = Use(name)
        for role, start in starts.items():
            yield from [(start, *rest) for rest in self._work(Working(role, 0))]
        yield (Engine(),)
        yield from [(Engine(role),) for role in dict.fromkeys(self._hand)]

    def _roles(self) -> Iterator[Line]:
        left: list[Role] = [role for role, cards in zip(ROLES, self._position.stacks, strict=True) if cards]
        favoured: list[Role] = [role for role in left if role in self._style.roles]
        for role in favoured or left:
            held = self._hand.count(role)
            work = Working(role, prices.icons(self._parts, self._mover, role, held))
            for rest in self._work(work) or [(Done(),)]:
                yield Choose(role, self._boost(role, rest)), *rest

    def _boost(self, role: Role, rest: Line) -> int:
        """The fewest cards that do the work. A card that is not played may be kept."""
        held = self._hand.count(role)
        match rest[0]:
            case Site() | Done():
                return 0
            case Deliver(colour, source, goal):
                index = self._position.map.index
                trip = colour, index[source], index[goal]
                worths = [self._worth.hauls(self._movement(boost)).get(trip) for boost in range(held + 1)]
                return worths.index(worths[-1])
            case _:
                return held

    def _movement(self, boost: int) -> int:
        return prices.movement(
            self._parts, self._mover, prices.icons(self._parts, self._mover, "deliver", boost)
        )

    def _work(self, work: Working) -> list[Line]:
        position = self._position
        match work.role:
            case "build" if "building" in self._style.placements:
                cells = [] if work.done or work.lifted else prices.buildable(position)
                return [*self._cities(cells, buying=False), *self._track(work)]
            case "build":
                return []
            case "fund":
                sites = (
                    prices.site_prices(self._parts, position) if "buying" in self._style.placements else {}
                )
                cells = [cell for cell, price in sites.items() if price <= self._mover.money]
                return [(Take(),), *self._cities(cells, buying=True)]
            case "deliver":
                return self._deliveries(work.icons) if work.icons else self._shifts()
            case "upgrade":
                return self._upgrades(work)

    def _cities(self, cells: list[Cell], buying: bool) -> list[Line]:
        worth, purse = self._worth, self._mover.money
        found: list[tuple[float, Cell, str, int]] = []
        for cell in cells:
            best: dict[str, tuple[float, Cell, str, int]] = {}
            for gain, price, city, turns in worth.cells.good_offers(cell):
                if price <= purse or not buying:
                    gain += worth.money(-price, purse) if buying else 0
                    if city not in best or gain > best[city][0]:
                        best[city] = gain, cell, city, turns
            found += best.values()
        return [(Site(cell), Place(city, turns)) for _, cell, city, turns in nlargest(self._width + 1, found)]

    def _track(self, work: Working) -> list[Line]:
        """Tokens go where they do most good, a cell at a time. The lines differ in their first cell."""
        cells, mover = self._worth.cells, self._mover
        spare = self._parts.track_tokens - len(mover.tokens)
        allowed = prices.placements(self._parts, mover, work.icons) - work.done
        if not spare:
            source = max(dict.fromkeys(mover.tokens), key=cells.moved_token)
            goals = [cell for cell in cells.best_for(1) if cell != source]
            if not goals or cells.moved_token(source) <= 0:
                return []
            return [(Lift(source), Track(goals[0]), *[Done()] * (allowed > 1))]
        count = min(spare, allowed)
        firsts = [cell for cell in cells.best_for(count) if cell != work.lifted]
        if work.lifted and not firsts:
            firsts = [cell for cell in self._position.map.sites if cell != work.lifted]
        spreads = [cells.spread(count, first) for first in firsts[: (self._width + 1) // 2]]
        distinct = {tuple(sorted(laid)): laid for laid in reversed(spreads)}
        return [
            (*map(Track, laid), *[Done()] * (len(laid) < allowed)) for laid in reversed(distinct.values())
        ]

    def _deliveries(self, icons: int) -> list[Line]:
        cities = self._position.map.cities
        hauls = self._worth.hauls(prices.movement(self._parts, self._mover, icons))
        return [
            (Deliver(colour, cities[source].name, cities[goal].name), Accept())
            for colour, source, goal in nlargest(self._width + 1, hauls, key=hauls.__getitem__)
        ]

    def _shifts(self) -> list[Line]:
        """Those that deliver, those that bring a cube within reach, and those that take one from a rival."""
        position, index = self._position, self._position.map.index
        ground, rival = survey(self._parts, position.map), (position.turn + 1) % len(position.players)
        # Unless the Action has begun or an Upgrade gives it, it takes one of the cards.
        free = position.task or any(
            tech.action == "deliver" for tech in prices.effects(self._parts, self._mover)
        )
        reach = min(LONGEST, self._movement(self._hand.count("deliver") - (not free)))

        def gain(shift: Shift, seat: int, points: int) -> float:
            before, after = (
                ground.worths(index[end], shift.colour, seat) for end in (shift.source, shift.goal)
            )
            return after[points] - before[points]

        every, few = shifts(position), (self._width + 1) // 2
        whole = [shift for shift in every if shift.complete]
        helpful = {shift: gain(shift, position.turn, reach) for shift in every if not shift.complete}
        spiteful = {shift: -gain(shift, rival, LONGEST // 2) for shift in helpful}
        found = nlargest(self._width + 1, whole, key=lambda shift: self._parts.city[shift.goal].vp)
        for gains in (helpful, spiteful):
            found += [shift for shift in nlargest(few, gains, key=gains.__getitem__) if gains[shift] > 0]
        return [(shift,) for shift in dict.fromkeys(found)]

    def _upgrades(self, work: Working) -> list[Line]:
        mover, pool = self._mover, () if work.done else dict.fromkeys(self._position.upgrade_pool)
        names = [
            name for name in pool if prices.upgrade_price(self._parts, mover, name, work.icons) <= mover.money
        ]
        return [(Buy(name),) for name in nlargest(self._width + 2, names, key=self._worth.upgrade)]

    def _clean_ups(self) -> list[Line]:
        """Keep any number of Deliver cards, and at most one card of each other role, or else all."""
        hand, room = self._hand, prices.hand_size(self._parts, self._mover)
        most = [hand.count(role) if role == "deliver" else min(1, hand.count(role)) for role in ROLES]
        lines: list[Line] = [(Done(),)] if len(hand) <= room else []
        for kept in product(*[range(cards + 1) for cards in most]):
            dropped = [
                Discard(role)
                for role, keep in zip(ROLES, kept, strict=True)
                for _ in range(hand.count(role) - keep)
            ]
            if dropped and sum(kept) <= room:
                lines.append((*dropped, Done()) if any(kept) else (Discard(),))
        return lines
