"""The options that depend on a cell: laying track, and building or buying a city."""

from functools import cache, cached_property

from ....core.games.rails.bots.city_values import route_gains
from ....core.games.rails.components import Components
from ....core.games.rails.moves import Done, Lift, Move, Place, Site, Take, Track
from ....core.games.rails.railmap import link_cost, turned
from ....core.games.rails.rules import prices
from ....core.games.rails.rules.legal import legal_moves
from ....core.games.rails.state import Placing, View, Working
from ....core.grid import Cell
from ....styles.inks import DIM
from .marks import MONEY
from .options import Option, Row, numbered

LAST_NUMBER = 9


class MapOptions:
    def __init__(self, parts: Components, view: View) -> None:
        self._parts, self._view, self._position = parts, view, view.position
        self._moves = legal_moves(parts, view.position, view.hand)
        task = view.position.task
        self._work = task if isinstance(task, Working) else None
        self.buying = (
            task.buying if isinstance(task, Placing) else bool(self._work and self._work.role == "fund")
        )
        cells = [move.cell for move in self._moves if isinstance(move, Track | Lift)]
        sites = [move.cell for move in self._moves if isinstance(move, Site)]
        self.sites = [task.cell] if isinstance(task, Placing) else sites  # where a city can go
        self.cells = list(dict.fromkeys([*self.sites, *cells]))
        self.rows = cache(self._rows)
        routes = [parts.routes[index] for index in view.own_routes]
        self._gains = route_gains(view.position.map, routes, view.position.turn, 1.0) if self.cells else {}

    @cached_property
    def labels(self) -> tuple[tuple[Cell, str], ...]:
        """Each empty cell's lowest price, or how many of the tokens that it needs the mover has there."""
        position = self._position
        if self.buying:
            return tuple(
                (cell, f"${price}") for cell, price in prices.site_prices(self._parts, position).items()
            )
        tokens, rail_map = position.mover.tokens, position.map
        return tuple(
            (cell, f"{tokens.count(cell)}/{rail_map.tokens_needed(cell)}") for cell in rail_map.sites
        )

    def first_cell(self) -> Cell:
        """Where a city would do most for the Routes, for the least money or track."""
        position, work, sites = self._position, self._work, self._position.map.sites
        if self.buying:
            price = prices.site_prices(self._parts, position)
            return min(
                self.cells, key=lambda cell: (price[cell] / 3 - self._best_gain(cell), -len(sites[cell]))
            )
        if any(isinstance(move, Lift) for move in self._moves) and not prices.buildable(position):
            return max(self.cells, key=self._lacking)
        # Nobody boosts a Role to build with it.
        boosted = work is not None and work.icons > prices.icons(self._parts, position.mover, "build", 0)
        ready = [cell for cell in self.cells if Site(cell) in self._moves and not boosted]
        left = self._left()
        wanting = [cell for cell in self.cells if self._lacking(cell) > 0]
        return min(
            ready or wanting or self.cells,
            key=lambda cell: (
                self._lacking(cell) > left,
                cell not in position.mover.tokens,
                max(0, self._lacking(cell)) / 3 - self._best_gain(cell),
                -len(sites[cell]),
            ),
        )

    def first_row(self, cell: Cell, rows: list[Row]) -> int:
        usable = [index for index, row in enumerate(rows) if row.usable]
        cities = [index for index in usable if rows[index].city]
        return max(cities, key=lambda index: self._gain(cell, rows[index].city), default=usable[0])

    def _rows(self, cell: Cell) -> list[Row]:
        if self._work is None:
            return self._cities(cell)
        rows = self._cities(cell, Site(cell)) if Site(cell) in self._moves else []
        others = self._tokens(cell)
        if Take() in self._moves:
            others.append(Option(["take ", (f"${max(1, self._work.icons)}", MONEY), " instead"], (Take(),)))
        # A number that is not the count of its tokens would mislead.
        if not (rows and Track(cell) in self._moves):
            others = numbered(others, range(len(rows) + 1, LAST_NUMBER + 1))
        start = max(0, min(self._lacking(cell), len(others)) - 1) if Track(cell) in self._moves else 0
        head = [("Lay track", DIM)] if Track(cell) in self._moves else []
        if Done() in self._moves:
            others.append(Option(["stop" if self._work.done else "do nothing"], (Done(),), number=0))
        return [*rows, Row(others, head, start)]

    def _left(self) -> int:
        """How many more tokens may be laid."""
        work = self._work
        return prices.placements(self._parts, self._position.mover, work.icons) - work.done if work else 0

    def _lacking(self, cell: Cell) -> int:
        return self._position.map.tokens_needed(cell) - self._position.mover.tokens.count(cell)

    def _gain(self, cell: Cell, city: str) -> float:
        return self._gains.get((cell, self._parts.city[city].demand), 0)

    def _best_gain(self, cell: Cell) -> float:
        return max((self._gain(cell, city) for city in self._position.city_pool), default=0)

    def _tokens(self, cell: Cell) -> list[Option]:
        """One option for each number of tokens that can go here at once."""
        if Lift(cell) in self._moves:
            return [Option(["move track from here…"], (Lift(cell),))]
        if Track(cell) not in self._moves or (work := self._work) is None:
            return []
        mover = self._position.mover
        again: tuple[Move, ...] = (Lift(work.lifted), Track(cell)) if work.lifted else (Track(cell),)
        held = (
            1 + mover.tokens.count(work.lifted)
            if work.lifted
            else self._parts.track_tokens - len(mover.tokens)
        )
        return [
            Option(["╪" * (more + 1)], (Track(cell), *again * more))
            for more in range(min(self._left(), held, LAST_NUMBER))
        ]

    def _cities(self, cell: Cell, *before: Move) -> list[Row]:
        """A row for each city of the pool, which starts on its cheapest turning."""
        position, rows = self._position, list[Row]()
        for number, name in enumerate(position.city_pool, start=1):
            costs = {turns: self._costs(cell, name, turns) for turns in range(4)}
            cheapest = min(costs, key=costs.__getitem__)
            turnings = [turns for turns, (price, _) in costs.items() if price <= position.mover.money]
            if turnings:
                options = [Option((), (*before, Place(name, turns)), number=number) for turns in turnings]
                rows.append(Row(options, start=turnings.index(cheapest), city=name))
            else:
                reason = (
                    f"{name.title()} costs ${costs[cheapest][0]} here, and you have ${position.mover.money}."
                )
                rows.append(Row([Option([reason], objection=reason, number=number)], city=name))
        return rows

    def _costs(self, cell: Cell, name: str, turns: int) -> tuple[int, int]:
        """A city's price, and the sum of its links."""
        stations = turned(self._parts.city[name], turns)
        links = sum(link_cost(each.station, stations[each.side]) for each in self._position.map.sites[cell])
        price = prices.station_price(self._parts, self._position, cell, name, turns) if self.buying else 0
        return price, links
