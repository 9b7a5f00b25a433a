"""How a long list is cut down to what can be heard."""

from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar

from ....description import Choice, Group, Phrase, Pick

T = TypeVar("T")
Entry = Choice | Pick | Group

PAGE = 8  # with the Group that holds the rest, a list has nine entries


def shortlist(
    things: Sequence[T], entry: Callable[[T], Entry], more: str, question: Phrase, shown: int = PAGE
) -> list[Entry]:
    """Entries for the first few things, and a Group called `more` for the others."""
    if len(things) <= shown + 1:
        return [entry(thing) for thing in things]
    rest = Group((more,), question, lambda: shortlist(things[shown:], entry, more, question))
    return [*map(entry, things[:shown]), rest]


def paged(entries: Sequence[Entry], more: str, question: Phrase, shown: int = PAGE) -> list[Entry]:
    """A shortlist of entries that are already made. Those that cannot be taken are not heard, and go last."""
    refused = [entry for entry in entries if isinstance(entry, Choice) and not entry.moves]
    usable = [entry for entry in entries if entry not in refused]
    return [*shortlist(usable, lambda entry: entry, more, question, shown), *refused]


def group(
    label: str, question: str, entries: Callable[[], Sequence[Entry]], subject: Hashable = None
) -> Group:
    """A Group of any number of entries, which it gives a page at a time."""
    return Group((label,), (question,), lambda: paged(entries(), "More", (question,)), subject)
