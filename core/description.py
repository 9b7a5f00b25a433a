"""How a game describes itself: what is on the table, and what a player can choose.

It is all meaning, with no ink and no widths, and can all be said in words. Each face draws it its own way.
"""

from collections.abc import Callable, Hashable, Sequence
from typing import Literal

from msgspec import Struct

from .base import Move
from .grid import Cell


class Token(Struct, frozen=True):
    """Words for a thing that a face may draw as a picture, or in a colour."""

    kind: Literal["cube", "money", "points", "sprite"]
    words: str  # such as "red", "$3" or "4 VP"


# As in an event's words, a number stands for that seat's name.
Phrase = tuple[str | int | Token, ...]


def said(phrase: Phrase, names: Sequence[str]) -> str:
    text = ""
    for part in phrase:
        if isinstance(part, Token):
            text += part.words
        elif isinstance(part, str):
            text += part
        elif part >= len(names):
            raise IndexError(f"a number in words is a seat, and there is no seat {part}: write str({part})")
        elif names[part] == "You" and text and not text.endswith(". "):
            text += "you"
        else:
            text += names[part]
    return text


def sentences(*each: Phrase | str) -> Phrase:
    """Join whole sentences into one phrase."""
    parts: list[str | int | Token] = []
    for sentence in each:
        parts += [" ", sentence] if isinstance(sentence, str) else [" ", *sentence]
    return tuple(parts[1:])


def totals(points: Sequence[int]) -> tuple[str | int, ...]:
    """Each seat's points, as a sentence: "Points: Al 12, Bo 30."."""
    parts = [part for seat, total in enumerate(points) for part in (", ", seat, f" {total}")]
    return "Points: ", *parts[1:], "."


class Item(Struct, frozen=True):
    """One thing on the table: a card, a die, a city, a line of a sheet."""

    id: Hashable  # by which choices, links and clicks name it
    name: Phrase  # by which a player asks for it
    brief: Phrase = ()  # what is said after its name when its panel is read out
    details: tuple[Phrase, ...] = ()  # whole sentences, for a player who asks about it
    sprite: str = ""  # the name of its picture, if it has one
    owner: int | None = None  # the seat whose piece or card it is
    caption: tuple[Phrase, ...] = ()  # a short line or two, for where it is drawn, in place of its brief
    cell: Cell | None = None  # where it lies, if it has a place though its panel is not a grid


class Link(Struct, frozen=True):
    ends: tuple[Hashable, Hashable]  # the ids of two items
    words: Phrase = ()  # such as its cost


class Panel(Struct, frozen=True):
    name: str  # one small word, by which a player asks for it: "hand", "map"
    title: str
    items: tuple[Item, ...]


class Facts(Panel, frozen=True):
    """Things that are only words."""


class Cards(Panel, frozen=True):
    """Things that lie in a row: cards, dice or tiles."""


class Sheet(Panel, frozen=True):
    """A row for each item, with an entry under each column. An empty entry is not yet filled in."""

    columns: tuple[Phrase, ...]
    entries: tuple[tuple[str, ...], ...]


class Grid(Panel, frozen=True):
    """Things that have places, and links between them."""

    cells: tuple[Cell, ...]  # each item's
    links: tuple[Link, ...] = ()


Terms = tuple[tuple[str, str], ...]  # a game's own words and their meanings, for a newcomer


class Description(Struct, frozen=True):
    summary: Phrase  # how the game stands for this seat, in a few sentences
    question: Phrase  # what the mover is asked, after the little that they must know to answer it
    panels: tuple[Panel, ...]
    terms: Terms = ()


class Choice(Struct, frozen=True):
    """What a person thinks of as one choice. Undo takes it back whole."""

    label: Phrase  # unlike every other of its list, and with no advice in it
    moves: tuple[Move, ...] = ()  # none if it cannot be taken
    effect: Phrase = ()  # what it will do, if the label does not say it all
    subject: Hashable = None  # the id of the item that it concerns
    objection: str = ""  # why it cannot be taken, or else a warning to give first
    tells_odds: bool = False  # so its effect is left out for a player who has turned the odds off


class Pick(Struct, frozen=True):
    """A choice of several among items, such as dice to keep or cards to discard."""

    label: Phrase
    question: Phrase  # such as "Which dice do you keep?"
    items: tuple[Item, ...]
    usual: frozenset[int]  # the places among the items of those that are picked to begin with
    choice: Callable[[frozenset[int]], Choice]  # what picking those places comes to
    done: str = "Done"  # on the button that ends the picking


class Group(Struct, frozen=True):
    """Choices of one kind that are too many to list with the rest. They are worked out when it is opened."""

    label: Phrase
    question: Phrase
    choices: Callable[[], "Choices"]
    subject: Hashable = None


# The first is the sensible default.
Choices = Sequence[Choice | Pick | Group]
# By an item's id: what tapping it does, or the list that it opens.
Taps = dict[Hashable, Choice | Group]


def taps_among(choices: Choices) -> Taps:
    """Each item's choices, from the first list that has any: this one, or else one of its groups."""
    concerning: dict[Hashable, list[Choice | Group]] = {}
    for entry in choices:
        if not isinstance(entry, Pick) and entry.subject is not None:
            concerning.setdefault(entry.subject, []).append(entry)
    taps: Taps = {
        subject: entries[0] if len(entries) == 1 else Group((), ("Which way?",), entries.copy, subject)
        for subject, entries in concerning.items()
    }
    for entry in choices:
        if isinstance(entry, Group) and entry.subject is None:
            taps = taps_among(entry.choices()) | taps
    return taps
