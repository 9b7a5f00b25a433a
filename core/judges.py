"""What a game's bots, hints and reviews ask of it: opinions of moves, and of who will win."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from math import exp, inf, sqrt
from typing import Any, NamedTuple, Protocol, TypeVar

from msgspec import Struct

from .base import M, Move, View
from .chance import Chance
from .events import Words

Seen = TypeVar("Seen", bound=View, contravariant=True)

Line = tuple[Any, ...]  # moves in a row, of one turn


class Verdict(Struct, frozen=True):
    """A deep judge's opinion of one move, or of one choice that begins with it."""

    move: Move
    points: float  # more is better, in every game
    win: float | None = None  # the chance to win, where the judge plays for that
    exact: bool = False  # if so, `points` is the mover's expected final score
    then: Line = ()  # the moves after it that the value counts on

    @property
    def moves(self) -> Line:
        return self.move, *self.then


class Plan(NamedTuple):
    """Moves that belong together. Their words are made from them, so the two cannot disagree."""

    moves: Sequence[Move]  # a board stars the option that makes the first few
    words: str
    reason: str = ""  # a sentence on what it has over another plan


class Reason(NamedTuple):
    """One thing that differs between a better plan and a worse, as words to follow "this plan"."""

    of_better: bool  # otherwise it is said of the worse
    words: Words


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


class Master(ABC):
    """A game's opinions of who will win. Like its other judges, it gets a view and never a state.

    A game writes the abstract methods. The rest suit a game in which each move is a whole choice.
    """

    # How many of a game's suspected mistakes get a second look, costliest first. The others are not listed.
    most_second_looks = 1000
    # A choice that loses fewer points than this is never called a mistake, whatever it does to the chances.
    least_mistake = -inf

    def __init__(self, judges: Judges[Any, Any]) -> None:
        self.judges = judges

    @abstractmethod
    def claim(self, view: Any, chance: Chance) -> Claim:
        """Say how the viewing seat stands, at the start of anyone's turn."""

    @abstractmethod
    def weigh(self, view: Any, chance: Chance, scale: Scale) -> Iterator[list[Verdict]]:
        """Yield nothing, often, and one or more opinions, each with a `win` for every legal move.

        The bot plays by the last. A review has a whole game to get through, and stops at the first.
        """

    @abstractmethod
    def kind_of_mistake(self, view: Any, played: Line, better: Line) -> str:
        """Name the habit, from a short list, in words that follow "Your commonest mistake is"."""

    def ends_choice(self, before: Any, after: Any) -> bool:
        """Whether the move between these two views left nothing half done."""
        return True

    def first_look(self, view: Any, played: Line, chance: Chance, scale: Scale) -> Iterator[list[Verdict]]:
        """As `weigh`, for a review. Its verdicts are on whole choices, and one begins with `played`."""
        return self.weigh(view, chance, scale)

    def second_look(
        self, view: Any, better: Line, played: Line, chance: Chance, scale: Scale
    ) -> Iterator[list[Verdict]]:
        """Judge these two choices again, with another chance, and if possible in another way."""
        return self.first_look(view, played, chance, scale)

    def plan(self, view: Any, begun: Line, chance: Chance, scale: Scale) -> Plan:
        """These moves, and the best way on from them, as far as a turn is told as one."""
        return Plan(begun, self.judges.explain(view, begun[0]))

    def recount(self, views: Sequence[Any], moves: Sequence[Any]) -> str:
        """Say what these moves of one turn did, as far as a plan would go. They may stop short of that.

        The views are the mover's, before each move and after the last.
        """
        return self.judges.explain(views[0], moves[0])

    def reasons(self, view: Any, better: Line, worse: Line, seen: Sequence[Any]) -> list[Reason]:
        """What speaks for one plan over another, the weightiest first.

        If the worse was really played, `seen` has the views that `recount` would get. Otherwise it is empty.
        """
        return []

    def luck(self, seen: Sequence[Any], moves: Line, ends: Sequence[Any]) -> list[Words]:
        """Sentences on what chance did in a turn of a finished game, beside what could have been expected.

        `seen` has the mover's views, as `recount` gets them, and `ends` has every seat's after the turn.
        """
        return []
