"""A game's own part of the balance report."""

from collections.abc import Callable, Collection, Sequence
from typing import Generic, Protocol, TypeVar

from msgspec import Struct

from .base import M, V
from .judges import Judges

Past = TypeVar("Past", contravariant=True)


class Option(Struct, frozen=True):
    """One of the things that a player chooses among: a card, a category, a role."""

    kind: str  # in the plural. An option is compared with the others of its kind
    name: str


class Measure(Struct, frozen=True):
    """A question whose answer is one sum over all games, divided by another."""

    name: str  # for scripts
    label: str  # for people
    is_share: bool = True  # otherwise it is an average


class Findings(Struct, frozen=True):
    """What one finished game tells a designer."""

    ended_by: dict[str, bool]  # each thing that can end a game, and whether it ended this one
    offered: Sequence[tuple[Option, int]]  # with the seat, once for each time
    taken: Sequence[tuple[Option, int]]
    measures: dict[Measure, tuple[float, float]]  # an amount, and out of how many


class Ban(Struct, Generic[V, M], frozen=True):
    """How a bot plays without some options. It must plan without them too, or it would lose too much."""

    allows: Callable[[V, M], bool]
    judges: Judges[V, M]
    mask: Callable[[V], V] | None = None  # hides the options from the judges


class Study(Protocol[Past, V, M]):
    def options(self, variant: str) -> Sequence[Option]: ...

    def findings(self, states: Sequence[Past], moves: Sequence[M]) -> Findings:
        """Look over a finished game. Each move was made in the state of the same index."""
        ...

    def ban(self, options: Collection[Option]) -> Ban[V, M]: ...
