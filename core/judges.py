"""What a game's bots, hints and reviews ask of it: opinions of moves, and of who will win."""

from collections.abc import Iterable, Iterator, Sequence
from math import exp, sqrt
from typing import Any, Protocol, TypeVar

from msgspec import Struct

from .base import M, Move, View
from .chance import Chance

Seen = TypeVar("Seen", bound=View, contravariant=True)


class Verdict(Struct, frozen=True):
    """A deep judge's opinion of one move."""

    move: Move
    points: float  # more is better, in every game
    win: float | None = None  # the chance to win, where the judge plays for that
    exact: bool = False  # if so, `points` is the mover's expected final score


def ranked(verdicts: Iterable[Verdict]) -> list[Verdict]:
    """Best first. Rounding keeps noise in the last digits from outranking real points."""
    return sorted(verdicts, key=lambda verdict: (-round(verdict.win or 0, 6), -verdict.points))


class Judges(Protocol[Seen, M]):
    """A game's opinions. They get a view and never a state, so they cannot cheat."""

    @property
    def slip(self) -> float:
        """How many points of error the `easy` bot may overlook."""
        ...

    def quick(self, view: Seen) -> dict[M, float]:
        """Put a value in points on every legal move, in a few milliseconds."""
        ...

    def deep(self, view: Seen, chance: Chance) -> Iterator[list[Verdict]]:
        """Yield ever better opinions of every legal move. The caller may stop asking."""
        ...

    def explain(self, view: Seen, move: M) -> str:
        """Say what the move does and what speaks for it, from the real figures."""
        ...

    def outlook(self, view: Seen, chance: Chance) -> float:
        """Return the final score that the viewing seat can expect."""
        ...


class Claim(Struct, frozen=True):
    """How well one seat stands. Only the gaps between the seats' strengths matter."""

    strength: float  # more is better. As a rule it is the expected final score
    turns_left: float  # of all seats together


class Scale(Struct, frozen=True):
    """How a gap in strength turns into a chance to win. The more turns are left, the less it counts."""

    floor: float
    swing: float
    power: float = 1.0

    def spread(self, turns_left: float) -> float:
        """The gap that makes one seat e times as likely to win as another."""
        return sqrt(self.floor**2 + self.swing**2 * turns_left**self.power)

    def chances(self, strengths: Sequence[float], turns_left: float) -> list[float]:
        spread, most = self.spread(turns_left), max(strengths)
        shares = [exp((strength - most) / spread) for strength in strengths]
        whole = sum(shares)
        return [share / whole for share in shares]


class Master(Protocol):
    """A game's opinions of who will win. Like its other judges, it gets a view and never a state."""

    def claim(self, view: Any, chance: Chance) -> Claim:
        """Say how the viewing seat stands, at the start of anyone's turn."""
        ...

    def weigh(self, view: Any, chance: Chance, scale: Scale) -> Iterator[list[Verdict]]:
        """Yield nothing, often, and one or more opinions, each with a `win` for every legal move.

        The bot plays by the last. A review has a whole game to get through, and stops at the first.
        """
        ...

    def explain(self, view: Any, move: Any, chance: Chance, scale: Scale) -> str:
        """Say what the move does, with the rest of the turn that it begins."""
        ...

    def kind_of_mistake(self, view: Any, played: Any, better: Any) -> str:
        """Name the habit, from a short list, in words that follow "Your commonest mistake is"."""
        ...
