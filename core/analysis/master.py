"""What a game may add, to play for the win. One that adds nothing gets `plain.py`'s master."""

from collections.abc import Iterator, Sequence
from math import exp, sqrt
from typing import Any, Protocol, runtime_checkable

from msgspec import Struct

from ..chance import Chance
from ..game import Verdict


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


@runtime_checkable
class Mastered(Protocol):
    """A game with a master of its own."""

    def master(self, judges: Any) -> Master:
        """Make one that leans on these judges, which may be barred from some moves."""
        ...
