"""What happened in a step, as sentences for the log."""

from collections.abc import Sequence

from msgspec import Struct

from .description import said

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
