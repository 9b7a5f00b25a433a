"""What happened in a step, as sentences for the log."""

from collections.abc import Sequence
from itertools import groupby

from msgspec import Struct

from .description import Phrase, said, sentences
from .wording import times

# A number among the words stands for that seat's name, which the rules do not know.
Words = tuple[str | int, ...]


class Event(Struct, frozen=True, omit_defaults=True):
    kind: str  # one of its game's `EventKind`s
    words: Words
    reveals: bool = False  # somebody learned something, so taking it back is not free
    figures: tuple[int, ...] = ()  # for boards and tallies; `kind` decides their meaning
    secret_of: int | None = None
    veiled: Words = ()  # what the other seats are told of a secret

    def seen_by(self, seat: int | None) -> "Event":
        if self.secret_of in (None, seat):
            return self
        return Event(self.kind, self.veiled, self.reveals)

    def sentence(self, names: Sequence[str]) -> str:
        return said(self.words, names)


Events = tuple[Event, ...]


def fold(events: Events, seat: int | None) -> Phrase:
    """Say all that this seat did in one sentence, and then whatever else happened."""
    own = [event.words[1:] for event in events if event.words[0] == seat]
    others = [event.words for event in events if event.words[0] != seat]
    if seat is None or not own:
        return sentences(*others)
    clauses = [each for clause, run in groupby(map(_clause, own)) for each in _repeated(clause, len([*run]))]
    compound = any("," in str(word) or " and " in str(word) for clause in clauses for word in clause)
    story: Words = (seat,)
    for place, clause in enumerate(clauses):
        if place:
            story += (";" if compound else "," if place < len(clauses) - 1 else " and",)
        story += clause
    return sentences((*story, "!" if str(own[-1][-1]).endswith("!") else "."), *others)


def _clause(words: Words) -> Words:
    """What follows a seat's name in an event, without its stop."""
    return *words[:-1], str(words[-1]).rstrip(" .!")


def _repeated(clause: Words, number: int) -> list[Words]:
    """Say it once, with a count. But after a list, a count would seem to be that of its last thing."""
    if any("," in str(word) for word in clause):
        return [clause] * number
    return [(*clause[:-1], times(clause[-1], number))]
