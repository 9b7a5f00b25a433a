"""The options that depend on a cell: laying track, and building or buying a city."""

from functools import cached_property
from typing import NamedTuple

from ....grid import Cell
from ....wording import listed
from ..bots.city_values import route_gains, route_plan
from ..components import Colour, Components
from ..moves import Done, Lift, Move, Place, Site, Take, Track
from ..railmap import link_cost, turned
from ..rules import prices
from ..rules.legal import legal_moves
from ..state import Placing, View, Working
from ..words.names import money
from ..words.previews import whereabouts
from .option import Option, option, out_of_reach

COST_OF_A_VP = 3  # in dollars or tokens, to weigh a cell's price against what it does for the Routes


class Turnings(NamedTuple):
    """The ways round that the mover can afford to place a city, or else the one reason why they cannot."""

    city: str
    options: list[Option]
    cheapest: int = 0  # the place among them of the one with the lowest price, and then the cheapest links


class CellOptions:
    def __init__(self, parts: Components, view: View) -> None:
        self._parts, self._position = parts, view.position
        self._routes = [parts.routes[index] for index in view.own_routes]
        self._moves = legal_moves(parts, view.position, view.hand)
        task = view.position.task
        self._work = task if isinstance(task, Working) else None
        self.buying = task.buying if isinstance(task, Placing) else Take() in self._moves
        self.laying = [move.cell for move in self._moves if isinstance(move, Track)]
        self.lifting = [move.cell for move in self._moves if isinstance(move, Lift)]
        sites = [move.cell for move in self._moves if isinstance(move, Site)]
        self.sites = [task.cell] if isinstance(task, Placing) else sites  # where a city can go
        self.cells = list(dict.fromkeys([*self.sites, *self.laying, *self.lifting]))

    @cached_property
    def prices(self) -> dict[Cell, int]:
        return prices.site_prices(self._parts, self._position)

    @property
    def left(self) -> int:
        """How many more tokens may be laid."""
        work = self._work
        return prices.placements(self._parts, self._position.mover, work.icons) - work.done if work else 0

    @property
    def means_to_build(self) -> bool:
        """Whether a city can be built, and no card boosted the Role, as only laying track needs one."""
        plain = prices.icons(self._parts, self._position.mover, "build", 0)
        return bool(self.sites) and (self._work is None or self._work.icons <= plain)

    def lacking(self, cell: Cell) -> int:
        return self._position.map.tokens_needed(cell) - self._position.mover.tokens.count(cell)

    def first_cell(self) -> Cell:
        if self.buying or self.means_to_build:
            return self.best_first(self.sites)[0]
        if self.lifting and not prices.buildable(self._position):
            return max(self.lifting, key=self.lacking)
        return self.best_first(self.cells)[0]

    def best_first(self, cells: list[Cell]) -> list[Cell]:
        """In the order of where a city would do most for the Routes, for the least money or track."""
        tokens, sites, left = self._position.mover.tokens, self._position.map.sites, self.left

        def rank(cell: Cell) -> tuple[float, ...]:
            gain = max((self.gain(cell, city) for city in self._position.city_pool), default=0)
            if self.buying:
                return self.prices[cell] / COST_OF_A_VP - gain, -len(sites[cell])
            lacking = max(0, self.lacking(cell))
            return (
                not lacking,
                lacking > left,
                cell not in tokens,
                lacking / COST_OF_A_VP - gain,
                -len(sites[cell]),
            )

        return sorted(cells, key=rank)

    def gain(self, cell: Cell, city: str) -> float:
        """What this city would do for the mover's Routes, in VP."""
        return self._gains.get((cell, self._parts.city[city].demand), 0)

    def meets_a_route(self, cell: Cell) -> bool:
        """Whether some city of the pool would finish one of the mover's Routes here."""
        pool = [self._parts.city[name] for name in self._position.city_pool]
        plans = [route_plan(self._position.map, route, self._position.turn) for route in self._routes]
        return any(plan.lacking_after.get((cell, city.demand)) == 0 for plan in plans for city in pool)

    @cached_property
    def _gains(self) -> dict[tuple[Cell, Colour], float]:
        return route_gains(self._position.map, self._routes, self._position.turn, 1.0)

    def cities(self, cell: Cell) -> list[Turnings]:
        """Each city of the pool, if one can go in this cell."""
        return [self._turnings(cell, name) for name in self._position.city_pool if cell in self.sites]

    def tokens(self, cell: Cell) -> list[Option]:
        """One option for each number of tokens that can go here at once."""
        if cell in self.lifting:
            return [option("move track from here", Lift(cell))]
        if cell not in self.laying or (work := self._work) is None:
            return []
        mover = self._position.mover
        if work.lifted:
            again, held = (Lift(work.lifted), Track(cell)), 1 + mover.tokens.count(work.lifted)
        else:
            again, held = (Track(cell),), self._parts.track_tokens - len(mover.tokens)
        return [self.lay(cell, (Track(cell), *again * more)) for more in range(min(self.left, held))]

    def enough(self, cell: Cell, options: list[Option]) -> int:
        """The place, among a cell's `tokens`, of the option that comes nearest to finishing it."""
        return max(0, min(self.lacking(cell), len(options)) - 1)

    def lay(self, cell: Cell, moves: tuple[Move, ...]) -> Option:
        """Tokens for one cell. The effect is what the cell then needs, and what else it would link."""
        laid = moves.count(Track(cell))
        lacking = self.lacking(cell) - laid
        effect = f"needs {lacking} more" if lacking > 0 else "enough to build"
        label = f"Lay {laid} {whereabouts(self._position, cell)}"
        return Option((label,), moves, (effect + self.other_links(cell),), cell)

    def other_links(self, cell: Cell) -> str:
        """A clause that names the cities beside a cell, but for the one that the cell is named by."""
        rail_map = self._position.map
        others = [rail_map.cities[facing.city].name.title() for facing in rail_map.sites[cell][1:]]
        return f", also links {listed(others)}" if others else ""

    def others(self) -> list[Option]:
        """The options that need no cell: to take the money, and to stop."""
        found: list[Option] = []
        if self._work and Take() in self._moves:
            found.append(option(("take ", money(max(1, self._work.icons)), " instead"), Take()))
        if self._work and Done() in self._moves:
            found.append(option("stop" if self._work.done else "do nothing", Done()))
        return found

    def _turnings(self, cell: Cell, name: str) -> Turnings:
        purse, title = self._position.mover.money, name.title()
        costs = {turns: self._costs(cell, name, turns) for turns in range(4)}
        cheapest = min(costs, key=costs.__getitem__)
        if (least := costs[cheapest][0]) > purse:
            return Turnings(
                name, [out_of_reach(title, f"{title} costs ${least} here, and you have ${purse}.")]
            )
        affordable = [turns for turns, (price, _) in costs.items() if price <= purse]
        options: list[Option] = []
        for turns in affordable:
            label = (f"{title} for ", money(costs[turns][0])) if self.buying else (title,)
            placing = Option(label, (Place(name, turns),), subject=name)
            options.append(placing.after(Site(cell)) if self._work else placing)
        return Turnings(name, options, affordable.index(cheapest))

    def _costs(self, cell: Cell, name: str, turns: int) -> tuple[int, int]:
        """A city's price, and the sum of its links."""
        stations = turned(self._parts.city[name], turns)
        links = sum(link_cost(each.station, stations[each.side]) for each in self._position.map.sites[cell])
        price = prices.station_price(self._parts, self._position, cell, name, turns) if self.buying else 0
        return price, links
