"""Descriptions and choices with every group opened and every pick made, so that they can be compared."""

from itertools import combinations

from msgspec import Struct

from tabletui.core.description import Choice, Grid, Group, Pick, Sheet, said

NAMES = ("Al", "Bo", "Cy", "Di", "Ed", "Flo")


class Opened(Struct, frozen=True):
    """A group or a pick, with all that it leads to."""

    entry_type: type
    label: tuple
    question: tuple
    choices: tuple
    subject: object = None
    items: tuple = ()


def opened(choices):
    return tuple(map(_opened, choices))


def _opened(entry):
    if isinstance(entry, Group):
        return Opened(Group, entry.label, entry.question, opened(entry.choices()), entry.subject)
    if isinstance(entry, Pick):
        places = range(len(entry.items))
        assert entry.usual <= set(places)
        every = [frozenset(some) for size in range(len(places) + 1) for some in combinations(places, size)]
        return Opened(Pick, entry.label, entry.question, tuple(map(entry.choice, every)), items=entry.items)
    return entry


def entries(choices):
    """Every opened entry, however deep."""
    for entry in choices:
        yield entry
        if isinstance(entry, Opened):
            yield from entries(entry.choices)


def lists(choices):
    """Each list from which a player chooses by label."""
    yield choices
    for entry in choices:
        if isinstance(entry, Opened) and entry.entry_type is Group:
            yield from lists(entry.choices)


def sequences(choices):
    """The moves of each choice that can be taken."""
    return {entry.moves for entry in entries(choices) if isinstance(entry, Choice) and entry.moves}


def panel_items(description):
    return [item for panel in description.panels for item in panel.items]


def all_words(description, choices):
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
            items += entry.items
        else:
            phrases += [entry.label, entry.effect, (entry.objection,)]
    phrases += [phrase for item in items for phrase in (item.name, item.brief, *item.details)]
    return {said(phrase, NAMES) for phrase in phrases}
