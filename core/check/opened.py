"""Descriptions and choices with every group opened and every pick made, so that they can be compared."""

from collections.abc import Hashable, Iterator
from itertools import combinations, islice

from msgspec import Struct

from ..base import Move
from ..description import Choice, Choices, Description, Grid, Group, Item, Phrase, Pick, Sheet, said

NAMES = ("Al", "Bo", "Cy", "Di", "Ed", "Flo")
MOST_PICKS = 1024  # sets of one pick's items that are tried, the smallest first


class Opened(Struct, frozen=True):
    """A group or a pick, with all that it leads to."""

    label: Phrase
    question: Phrase
    choices: "Tree"
    subject: Hashable = None
    items: tuple[Item, ...] | None = None  # a pick's


Tree = tuple[Choice | Opened, ...]


def opened(choices: Choices) -> Tree:
    return tuple(map(_opened, choices))


def _opened(entry: Choice | Pick | Group) -> Choice | Opened:
    if isinstance(entry, Group):
        return Opened(entry.label, entry.question, opened(entry.choices()), entry.subject)
    if isinstance(entry, Choice) and type(entry.moves) is not tuple:
        raise TypeError("a Choice's moves are a tuple: write (move,)")
    if isinstance(entry, Pick):
        places = range(len(entry.items))
        if not entry.usual <= set(places):
            raise IndexError("a pick's usual places are not all among its items")
        every = (frozenset(some) for size in range(len(places) + 1) for some in combinations(places, size))
        choices = tuple(map(entry.choice, islice(every, MOST_PICKS)))
        return Opened(entry.label, entry.question, choices, items=entry.items)
    return entry


def entries(choices: Tree) -> Iterator[Choice | Opened]:
    """Every entry, however deep."""
    for entry in choices:
        yield entry
        if isinstance(entry, Opened):
            yield from entries(entry.choices)


def lists(choices: Tree) -> Iterator[Tree]:
    """Each list from which a player chooses by label."""
    yield choices
    for entry in choices:
        if isinstance(entry, Opened) and entry.items is None:
            yield from lists(entry.choices)


def sequences(choices: Tree) -> set[tuple[Move, ...]]:
    """The moves of each choice that can be taken."""
    return {entry.moves for entry in entries(choices) if isinstance(entry, Choice) and entry.moves}


def panel_items(description: Description) -> list[Item]:
    return [item for panel in description.panels for item in panel.items]


def all_words(description: Description, choices: Tree = ()) -> set[str]:
    """Everything that a face might say."""
    phrases, items = [description.summary, description.question], panel_items(description)
    for panel in description.panels:
        phrases.append((panel.title,))
        if isinstance(panel, Sheet):
            phrases += [*panel.columns, *((entry,) for row in panel.entries for entry in row)]
        if isinstance(panel, Grid):
            phrases += [link.words for link in panel.links]
    for entry in entries(choices):
        if isinstance(entry, Opened):
            phrases += [entry.label, entry.question]
            items += entry.items or ()
        else:
            phrases += [entry.label, entry.effect, (entry.objection,)]
    phrases += [phrase for item in items for phrase in (item.name, item.brief, *item.details)]
    return {said(phrase, NAMES) for phrase in phrases}
