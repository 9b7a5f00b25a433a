"""The options on the map, asked for one thing at a time: a cell, then a city or some tokens."""

from functools import partial

from msgspec.structs import replace

from ....description import Group
from ....grid import Cell
from ....wording import count, listed
from ..components import Components
from ..moves import Lift, Place, Track
from ..railmap import link_cost, turned
from ..state import Placing, View
from ..words import names
from ..words.openings import opening
from ..words.previews import whereabouts
from .cells import CellOptions, Turnings
from .lists import Entry, group, shortlist
from .option import Option

# How many cells are heard before the rest are asked for. Track is asked about several times in a turn.
SITES_SHOWN, TRACK_SHOWN = 2, 1
TURNED = ("not turned", "turned right", "turned twice", "turned left")
WHERE = ("Where?",)


class CellMenus:
    def __init__(self, parts: Components, view: View, options: CellOptions) -> None:
        self._parts, self._view, self._position, self._options = parts, view, view.position, options

    def entries(self) -> list[Entry]:
        options = self._options
        if isinstance(self._position.task, Placing):
            return self._cities(self._position.task.cell)
        more = "Other cells" if options.buying else "Build elsewhere"
        sites = shortlist(options.best_first(options.sites), self._site, more, WHERE, SITES_SHOWN)
        if options.buying:
            return [*sites, *options.others()]
        if options.means_to_build:
            track = group(f"{'Move' if options.lifting else 'Lay'} track instead", "Where?", self._track)
            return [*sites, track, *options.others()]
        return [*self._track(), *sites, *options.others()]

    def _site(self, cell: Cell) -> Group:
        where = whereabouts(self._position, cell)
        label = f"Build {where}"
        if self._options.buying:
            label = f"{where[0].upper()}{where[1:]}, from ${self._options.prices[cell]}"
        label += self._options.other_links(cell)
        if self._options.meets_a_route(cell):
            label += ", can meet a Route"
        return group(label, "Which city?", partial(self._cities, cell), cell)

    def _cities(self, cell: Cell) -> list[Entry]:
        """Each city the cheapest way round, and a Group of the other ways."""
        cities = self._options.cities(cell)
        cities.sort(key=lambda each: (not each.options[0].moves, -self._options.gain(cell, each.city)))
        entries: list[Entry] = [self._city(cell, each.options[each.cheapest]) for each in cities]
        turnable = [
            group(each.city.title(), "Which way round?", partial(self._turnings, cell, each), each.city)
            for each in cities
            if len(each.options) > 1
        ]
        return [*entries, group("Turn one first", "Which city?", lambda: turnable)] if turnable else entries

    def _city(self, cell: Cell, option: Option) -> Option:
        """Add what a city wants, pays and brings, its links, and what it would open."""
        if (place := option.place) is None:
            return option
        city, opened = self._parts.city[place.city], opening(self._parts, self._view, cell, place)
        told = [f"wants {city.demand} for {city.bonus}"]
        if cubes := opened.position.cubes[-1]:
            told.append(f"brings {names.counted(cubes)}")
        told.append(self._links(cell, place))
        if opened.haul:
            told.append(f"opens a {opened.haul.vp} VP delivery")
        route_names, longer = names.route_names(self._parts, self._view), 0
        for index, (before, after) in zip(self._view.own_routes, opened.routes, strict=True):
            if len(before.cities) < len(after.cities) == len(self._parts.routes[index].chain):
                told.append(f"meets your {route_names[index]}")
            elif len(before.cities) < len(after.cities):
                longer += 1
        if longer:
            told.append(f"lengthens {count(longer, 'Route')}")
        return replace(option, effect=("; ".join(told),))

    def _turnings(self, cell: Cell, city: Turnings) -> list[Option]:
        options: list[Option] = []
        for option in sorted(city.options, key=lambda each: each != city.options[city.cheapest]):
            assert option.place
            turns = option.place.turns
            stations = names.stations(turned(self._parts.city[city.city], turns))
            effect = f"{self._links(cell, option.place)}; {stations}"
            options.append(replace(option, label=(*option.label, f", {TURNED[turns]}"), effect=(effect,)))
        return options

    def _links(self, cell: Cell, place: Place) -> str:
        """What a city's links would cost, in the order in which its cell names the neighbours."""
        stations = turned(self._parts.city[place.city], place.turns)
        costs = [link_cost(each.station, stations[each.side]) for each in self._position.map.sites[cell]]
        return f"{'links cost' if len(costs) > 1 else 'link costs'} {listed(costs)}"

    def _track(self) -> list[Entry]:
        """Enough tokens for each cell, and a Group of other numbers. A token is moved one at a time."""
        options = self._options
        if options.lifting:
            # Tokens that a cell does not need go first, and then those of the cell that is least done.
            cells = sorted(
                options.lifting, key=lambda cell: (options.lacking(cell) >= 0, -options.lacking(cell))
            )
            return shortlist(cells, self._lift, "Move from elsewhere", WHERE, TRACK_SHOWN)
        cells = options.best_first(options.laying)
        entries = shortlist(cells, self._enough, "Other cells", WHERE, TRACK_SHOWN)
        if len(self._amounts(cells[0])) > 1:
            entries.append(group("Another amount", "Where?", lambda: [*map(self._any_amount, cells)]))
        return entries

    def _amounts(self, cell: Cell) -> list[Option]:
        return [each for each in self._options.tokens(cell) if set(each.moves) == {Track(cell)}]

    def _enough(self, cell: Cell) -> Option:
        amounts = self._amounts(cell)
        return amounts[self._options.enough(cell, amounts)]

    def _any_amount(self, cell: Cell) -> Group:
        where = whereabouts(self._position, cell)
        label = f"{where[0].upper()}{where[1:]}, {self._state_of(cell)}"
        return group(label, "How many?", partial(self._amounts, cell), cell)

    def _lift(self, cell: Cell) -> Group:
        def targets() -> list[Option]:
            cells = self._options.best_first([other for other in self._position.map.sites if other != cell])
            return [self._options.lay(other, (Lift(cell), Track(other))) for other in cells]

        label = f"Move a token from {whereabouts(self._position, cell)}, {self._state_of(cell)}"
        return group(label, "Where to?", targets, cell)

    def _state_of(self, cell: Cell) -> str:
        return f"with {self._position.mover.tokens.count(cell)} of {self._position.map.tokens_needed(cell)}"
