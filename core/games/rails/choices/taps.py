"""A menu by the things that it concerns: each cell, city and Upgrade opens a list of its own options."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from functools import partial

from ....description import Choice, Group, Phrase, Taps, sentences
from ..components import ROLES, Components
from ..moves import Deliver, Place, Shift
from ..state import View
from .notes import effect, notes, turning_effect
from .rows import CITIES, Option
from .spoken import TURNED
from .turn import menu

Ways = Sequence[Option]  # to do one thing in one place, the sensible one first


def taps(parts: Components, view: View) -> Taps:
    by_item = defaultdict[Hashable, list[Ways]](list)
    found: Taps = {}
    for row in menu(parts, view).rows:
        if row.heading == CITIES and row.first.moves:
            sites = partial(_sites, parts, view, row.places)
            found[row.first.subject] = Group((row.name,), ("Where does it go?",), sites)
        for ways in row.places:
            for item, own_ways in _by_item(ways).items():
                by_item[item].append(own_ways)
    for item, places in by_item.items():
        if item in ROLES:
            continue  # its only option of its own is to be removed, which nobody taps a card for
        places.sort(key=lambda ways: not any(isinstance(move, Place) for move in ways[0].moves))
        if places[0][0].moves:
            found[item] = Group((), (), partial(_listed, parts, view, places), item)
        else:
            found[item] = _choice(parts, view, places[0][0])
    return found


def _by_item(ways: Ways) -> dict[Hashable, list[Option]]:
    """A cube's move concerns both the city that it leaves and the one that it reaches."""
    found = defaultdict[Hashable, list[Option]](list)
    for option in ways:
        sources = (move.source for move in option.moves if isinstance(move, Shift | Deliver))
        for item in filter(None, (option.cell or option.subject, *sources)):
            found[item].append(option)
    return found


def _sites(parts: Components, view: View, places: Sequence[Ways]) -> list[Group]:
    return [Group(ways[0].label, (), partial(_listed, parts, view, [ways]), ways[0].cell) for ways in places]


def _listed(parts: Components, view: View, places: Sequence[Ways]) -> list[Choice | Group]:
    entries: list[Choice | Group] = []
    for first, *others in places:
        if isinstance(first.moves[-1], Shift):
            entries += [_choice(parts, view, option) for option in (first, *others)]
            continue
        entries.append(_choice(parts, view, first))
        if others:
            label = (
                (*first.short, ", another way") if isinstance(first.moves[-1], Place) else ("Another way",)
            )
            entries.append(Group(label, ("Which way?",), partial(_other_ways, parts, view, others)))
    return entries


def _other_ways(parts: Components, view: View, ways: Ways) -> list[Choice]:
    def way(option: Option) -> Choice:
        label, told = option.label, effect(parts, view, option)
        if isinstance(place := option.moves[-1], Place) and option.cell is not None:
            label = TURNED[place.turns], ", ", *option.figure
            told = turning_effect(parts, view, option.cell, place)
        return Choice(label, option.moves, told)

    return [*map(way, ways)]


def _choice(parts: Components, view: View, option: Option) -> Choice:
    told: Phrase = sentences(*notes(parts, view, option)) if option.moves else ()
    return Choice(option.label, option.moves, told, objection=option.objection)
