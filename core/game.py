"""What every game offers to the code that all games share."""

from collections.abc import Callable, Collection, Generator, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, ClassVar, Generic, Protocol, TypeVar, runtime_checkable

from msgspec import Struct

from .chance import Chance
from .events import Event, Events


class BadInput(ValueError):
    """Something that a person typed or supplied cannot be used. The message says why."""


class IllegalMove(BadInput):
    """The rules do not allow the move. The message is for the player."""


class About(Struct, frozen=True):
    """What the lid of the box says."""

    id: str
    title: str
    blurb: str
    players: range
    variants: tuple[str, ...] = ("full",)
    has_secrets: bool = True
    lowest_wins: bool = False
    state_format: int = 1


class Setup(Struct, frozen=True):
    players: int
    seed: str
    variant: str = "full"


class Move(Struct, frozen=True, tag=True):
    """One small step. `str(move)` is the text that `Game.parse` reads."""

    # People make their own rolls even when nothing else is possible.
    is_roll: ClassVar[bool] = False


class View(Struct, frozen=True):
    """What one seat may know. Each game adds its own fields."""

    seat: int | None  # None for a spectator
    turn: int | None  # whose turn it is, or None once the game is over
    turns_played: int


class Score(Struct, frozen=True):
    parts: tuple[tuple[str, int], ...]
    rank: tuple[int, ...]  # the highest wins; later entries break ties
    remark: str = ""

    @property
    def total(self) -> int:
        return sum(points for _, points in self.parts)


class Standing(Struct, frozen=True):
    scores: tuple[Score, ...]
    progress: str
    over: bool
    brief_progress: str = ""  # for a narrow place, where `progress` is long

    @property
    def winners(self) -> tuple[int, ...]:
        return self.leaders(range(len(self.scores))) if self.over else ()

    def leaders(self, seats: Sequence[int]) -> tuple[int, ...]:
        best = max((self.scores[seat].rank for seat in seats), default=None)
        return tuple(seat for seat in seats if self.scores[seat].rank == best)


class Tally(Struct, frozen=True):
    """How often a face came up, beside how often fair dice would show it."""

    face: str
    rolled: int
    expected: float


class Verdict(Struct, frozen=True):
    """A deep judge's opinion of one move."""

    move: Move
    points: float  # more is better, in every game
    win: float | None = None  # the chance to win, where the judge plays for that
    exact: bool = False  # if so, `points` is the mover's expected final score


def ranked(verdicts: Iterable[Verdict]) -> list[Verdict]:
    """Best first. Rounding keeps noise in the last digits from outranking real points."""
    return sorted(verdicts, key=lambda verdict: (-round(verdict.win or 0, 6), -verdict.points))


S = TypeVar("S")
V = TypeVar("V", bound=View)
M = TypeVar("M", bound=Move)
Seen = TypeVar("Seen", bound=View, contravariant=True)
Past = TypeVar("Past", contravariant=True)


class Judges(Protocol[Seen, M]):
    """A game's opinions. They get a view and never a state, so they cannot cheat."""

    # How many points of error the `easy` bot may overlook.
    slip: float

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


class Game(Protocol[S, V, M]):
    """The rules, for one set of components."""

    about: ClassVar[About]
    components_type: ClassVar[type[Struct]]
    state_type: ClassVar[type[Struct]]

    def __init__(self, components: Any) -> None: ...

    def start(self, setup: Setup) -> tuple[S, Events]: ...

    def view(self, state: S, seat: int | None) -> V: ...

    def moves(self, view: V) -> Sequence[M]:
        """List the legal moves. Only the seat whose turn it is has any."""
        ...

    def play(self, state: S, move: M) -> tuple[S, Events]:
        """Return the next state and what happened, or raise `IllegalMove`."""
        ...

    def imagine(self, view: V, chance: Chance) -> S:
        """Make up the secrets, and a new seed, for a state that agrees with the view."""
        ...

    def standing(self, view: V) -> Standing: ...

    def parse(self, text: str) -> M:
        """Read a move in any letter case and spacing, or raise `IllegalMove`."""
        ...

    def tally(self, events: Iterable[Event]) -> Sequence[Tally]:
        """Count the dice that were rolled. A game without dice returns nothing."""
        ...

    @cached_property
    def judges(self) -> Judges[V, M]:
        """Made on first use, so that starting the app does not wait for them."""
        ...


@runtime_checkable
class Solvable(Protocol):
    """A game whose deep judge needs a table that is slow to work out, and so worth keeping."""

    def solution(self, variant: str) -> bytes | None: ...

    def solve(self, variant: str) -> Generator[float, None, None]:
        """Work out the table, yielding progress from 0 to 1."""
        ...

    def learn(self, variant: str, solution: bytes) -> None: ...


@runtime_checkable
class Migratable(Protocol):
    """A game whose `state_format` has risen, and which must still open what it saved before."""

    def migrate(self, state: dict[str, Any], state_format: int) -> dict[str, Any]:
        """Turn a state's JSON in this format into the next format's."""
        ...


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
    """A game's own part of the balance report."""

    def options(self, variant: str) -> Sequence[Option]: ...

    def findings(self, states: Sequence[Past], moves: Sequence[M]) -> Findings:
        """Look over a finished game. Each move was made in the state of the same index."""
        ...

    def ban(self, options: Collection[Option]) -> Ban[V, M]: ...


@runtime_checkable
class Studied(Protocol):
    """A game that adds to the general part of the balance report."""

    def study(self) -> Study[Any, Any, Any]: ...


AnyGame = Game[Any, Any, Any]


def mover_view(game: AnyGame, state: Any) -> Any:
    """Return the view of the seat whose turn it is, or a spectator's once the game is over."""
    return game.view(state, game.view(state, None).turn)
