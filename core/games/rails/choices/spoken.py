"""A menu as lists that are short enough to hear. The sensible option is said whole, and the rest by kind."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from ....description import Choice, Choices, Group, Item, Pick
from ..components import Components
from ..moves import Place, Shift, Take
from ..rules import prices
from ..state import View
from .clean_up import keeping
from .notes import effect, turning_effect
from .rows import CITIES, UPGRADES, Option, Row
from .turn import menu

Entry = Choice | Pick | Group

PAGE = 8  # with the Group that holds the rest, a list has nine entries
FIRST_PAGE = 2  # of places, of which the best are nearly always wanted
TURNED = ("Not turned", "Turned right", "Turned twice", "Turned left")


class Spoken:
    def __init__(self, parts: Components, view: View) -> None:
        self._parts, self._view = parts, view
        self._rows, default = menu(parts, view)
        self._default = self._rows[default]

    def choices(self) -> Choices:
        if self._view.position.phase == "clean-up":
            return self._clean_up()
        usable = [row for row in self._rows if row.first.moves]
        plain = sorted((row for row in usable if not row.heading), key=lambda row: row.folded)
        entries: list[Entry] = [entry for row in plain for entry in self._entries(row)]
        offers: list[Entry] = []
        if cities := [row for row in usable if row.heading == CITIES]:
            offers.append(_group("Place a city", "Which city?", lambda: [*map(self._city, cities)]))
        if upgrades := [row.first for row in usable if row.heading == UPGRADES and row is not self._default]:
            label = "Other Upgrades" if self._default.heading == UPGRADES else "Buy an Upgrade"
            offers.append(_group(label, "Which Upgrade?", lambda: [*map(self._choice, upgrades)]))
        entries[-1:-1] = offers
        refusals = [self._choice(row.first) for row in self._rows if not row.first.moves]
        return [*_paged([self._choice(self._default.first), *entries], "Which?", PAGE, "Others"), *refusals]

    def _choice(self, option: Option) -> Choice:
        told = effect(self._parts, self._view, option) if option.moves else ()
        return Choice(option.label, option.moves, told, option.subject, option.objection)

    def _entries(self, row: Row) -> list[Entry]:
        """What is said of a row, once the sensible option has been."""
        if len(row.places) == 1:
            ways, asked = row.places[0], f"Which {row.ways_differ_in}?"
            entries: list[Entry] = [] if row is self._default else [self._choice(row.first)]
            if len(ways) > 1 and not isinstance(row.first.moves[-1], Take):  # nobody wants less money
                entries.append(Group((_other_ways(row),), (asked,), partial(self._ways, ways[1:], asked)))
            return entries
        label = "More" if row.folded else row.others if row is self._default else row.name
        return [Group((label,), (row.question,), partial(self._places, row))]

    def _city(self, row: Row) -> Group:
        city = self._parts.city[str(row.first.subject)]
        label = f"{row.name}, which wants {city.demand} for {city.bonus}"
        return Group((label,), (row.question,), partial(self._places, row), city.name)

    def _places(self, row: Row) -> list[Entry]:
        """Each place its first way, and a Group of the other ways."""
        shown = FIRST_PAGE if row.ways_differ_in else PAGE
        entries = _paged([self._place(ways[0]) for ways in row.places], row.question, shown)
        if varied := [ways for ways in row.places if len(ways) > 1]:
            asked = f"Which {row.ways_differ_in}?"
            groups = [Group(ways[0].label, (asked,), partial(self._ways, ways, asked)) for ways in varied]
            entries.append(
                Group(
                    (f"Another {row.ways_differ_in}",),
                    (row.question,),
                    lambda: _paged(groups, row.question, shown),
                )
            )
        return entries

    def _place(self, option: Option) -> Choice:
        """Once a city has been chosen, what is left to choose is its cell."""
        choice = self._choice(option)
        return replace(choice, subject=option.cell) if isinstance(option.moves[-1], Place) else choice

    def _ways(self, ways: Sequence[Option], question: str) -> list[Entry]:
        return _paged([*map(self._way, ways)], question, PAGE)

    def _way(self, option: Option) -> Choice:
        """A city's turnings differ only in their price, their links and their stations."""
        if not isinstance(place := option.moves[-1], Place) or option.cell is None:
            return self._choice(option)
        told = turning_effect(self._parts, self._view, option.cell, place)
        return Choice((TURNED[place.turns], ", ", *option.figure), option.moves, told, option.subject)

    def _clean_up(self) -> list[Entry]:
        view, limit = self._view, prices.hand_size(self._parts, self._view.position.mover)

        def picked(places: frozenset[int]) -> Choice:
            option = keeping(view, tuple(view.hand[place] for place in sorted(places)))
            if len(places) > limit:
                return Choice(option.label, objection=f"You may keep only {limit} cards.")
            return self._choice(option)

        common = [self._default.first, self._rows[0].first]
        if len(view.hand) <= limit:
            common.append(self._rows[-1].first)
        entries: list[Entry] = [*dict.fromkeys(map(self._choice, common))]
        if len(entries) < len(self._rows):
            items = tuple(Item(place, (role.title(),), sprite=role) for place, role in enumerate(view.hand))
            entries.append(
                Pick(("Keep some",), ("Which do you keep?",), items, frozenset(), picked, "Keep these")
            )
        return entries


def _other_ways(row: Row) -> str:
    """The label for the other ways to do the one thing in a row."""
    if isinstance(row.first.moves[-1], Shift):
        return "Shift it elsewhere"
    return "Choose its links" if row.first.way else f"Another {row.ways_differ_in}"


def _group(label: str, question: str, entries: Callable[[], Sequence[Entry]]) -> Group:
    return Group((label,), (question,), lambda: _paged(entries(), question, PAGE))


def _paged(entries: Sequence[Entry], question: str, shown: int, more: str = "More") -> list[Entry]:
    if len(entries) <= shown + 1:
        return list(entries)
    return [*entries[:shown], _group(more, question, lambda: entries[shown:])]
