"""What every game is, to the code that all games share."""

import sys
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, ClassVar, Generic, TypeVar, cast, get_args

from msgspec import Struct

from . import notation
from .base import M, Move, V
from .chance import Chance
from .description import Choice, Choices, Description, Phrase, Taps, taps_among
from .events import Event, Events, fold
from .judges import Judges, Master
from .study import Study
from .wording import count, listed

S = TypeVar("S")
Die = tuple[str, ...]  # its faces, named as the game's `tally` names them

RULE_BOOKS = Path(__file__).parent.parent / "docs" / "rules"  # of the games that come with tabletui
# These two are named, and not imported, since they import this module.
MADE_BOARD = "tabletui.tui.games.made.board:MadeBoard"
SEARCH_JUDGES = "tabletui.core.bots.search_judges:SearchJudges"


class BadInput(ValueError):
    """Something that a person typed or supplied cannot be used. The message says why."""


class IllegalMove(BadInput):
    """The rules do not allow the move. The message is for the player."""


class GameFault(BadInput):
    """A plug-in's own code raised. The message names the game, and the cause is what it raised.

    A plug-in is something that a person supplied, so whatever outlives bad input outlives this too.
    """


class NoComponents(Struct, frozen=True, forbid_unknown_fields=True):
    """The components of a game that keeps its cards and dice in its code."""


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

    @property
    def players_in_words(self) -> str:
        """Such as "2 to 4 players"."""
        fewest, most = self.players[0], self.players[-1]
        return count(most, "player") if fewest == most else f"{fewest} to {most} players"


class Lid(Struct, frozen=True):
    """All that a menu needs of a game."""

    about: About
    board: str
    data_folder: Path


class Setup(Struct, frozen=True):
    players: int
    seed: str
    variant: str = "full"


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

    @classmethod
    def by_points(
        cls, points: Iterable[int], progress: str, *, over: bool, lowest_wins: bool = False
    ) -> "Standing":
        """A standing in which each seat has one number, and equal numbers tie."""
        sign = -1 if lowest_wins else 1
        return cls(tuple([Score((("Points", each),), (sign * each,)) for each in points]), progress, over)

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


class Game(ABC, Generic[S, V, M]):
    """The rules, for one set of components. A game writes the abstract methods, and may replace the rest."""

    about: ClassVar[About]
    components_type: ClassVar[type[Struct]] = NoComponents
    state_type: ClassVar[type[Struct]]  # these two are read from `Game[State, View, Move]`
    move_types: ClassVar[tuple[type[Move], ...]]
    rule_book: ClassVar[Path | None] = None  # with none, the class's docstring is the rules
    board: ClassVar[str] = MADE_BOARD  # as `module:Class`, so that nothing draws until the game is opened
    # Whether a turn is several choices that make sense only together, so that a hint gives a whole `plan`.
    long_turns: ClassVar[bool] = False
    # Whether `play` raises `IllegalMove` itself, with a reason. If not, it is given only listed moves.
    refuses_illegal_moves: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        for base in vars(cls).get("__orig_bases__", ()):
            if getattr(base, "__origin__", None) is Game:
                cls.state_type, _, moves = get_args(base)
                cls.move_types = get_args(moves) or (moves,)

    def __init__(self, components: Any = None) -> None:
        self.components = components

    @classmethod
    def data_folder(cls) -> Path:
        """Where its components are, its lesson, and whatever was fitted to it."""
        module = sys.modules[cls.__module__]
        file = Path(module.__file__ or "")
        # A lone module lies among other packages' folders.
        return file.with_name("data" if module.__package__ else f"{file.stem}_data")

    # The rules.

    @abstractmethod
    def start(self, setup: Setup) -> tuple[S, Events]: ...

    @abstractmethod
    def view(self, state: S, seat: int | None) -> V: ...

    @abstractmethod
    def moves(self, view: V) -> Sequence[M]:
        """List the legal moves. Only the seat whose turn it is has any."""

    @abstractmethod
    def play(self, state: S, move: M) -> tuple[S, Events]:
        """Return the next state and what happened."""

    def imagine(self, view: V, chance: Chance) -> S:
        """Make up the secrets, and a new seed, for a state that agrees with the view.

        A game whose only secret is its `seed` can leave this, if its view has the state's other fields.
        """
        fields = self.state_type.__struct_fields__
        if missing := [name for name in fields if name != "seed" and not hasattr(view, name)]:
            raise TypeError(f"the view lacks the state's {listed(missing)}: add that, or else write imagine")
        values = {name: chance.seed if name == "seed" else getattr(view, name) for name in fields}
        return cast(S, self.state_type(**values))

    @property
    def has_luck(self) -> bool:
        return self.about.has_secrets or "seed" in self.state_type.__struct_fields__

    @abstractmethod
    def standing(self, view: V) -> Standing: ...

    def parse(self, text: str) -> M:
        """Read a move in any letter case and spacing, or raise `IllegalMove`."""
        try:
            return notation.read(text, self.move_types)
        except ValueError:
            raise IllegalMove("That is not a move.") from None

    def migrate(self, state: dict[str, Any], state_format: int) -> dict[str, Any]:
        """Turn a state's JSON in this format into the next format's. Needed once `state_format` rises."""
        raise ValueError(f"there was never a format {state_format}")

    # What a player is shown, and asked.

    @abstractmethod
    def describe(self, view: V) -> Description:
        """All that this seat can see, in words: a summary, what the mover is asked, and a few panels."""

    def choices(self, view: V) -> Choices:
        """What the mover can do next. Each call goes on from the last choice, so no turn is listed whole."""
        return [Choice((str(move).capitalize(),), (move,)) for move in self.moves(view)]

    def taps(self, view: V) -> Taps:
        """What tapping each item does, on a page. By default that follows from the choices' subjects."""
        return taps_among(self.choices(view))

    def unasked(self, view: V) -> M | None:
        """The mover's next move, if nobody need be asked for it: the only one, unless it is a roll."""
        moves = self.moves(view)
        return moves[0] if len(moves) == 1 and not moves[0].is_roll else None

    def goes_with(self, move: M, following: M) -> bool:
        """Whether two moves in a row are parts of one choice, and so are undone together."""
        return False

    def retell(self, turn: Events) -> Events:
        """Shorten a finished turn for the log. The events are as the reader may see them."""
        return turn

    def recap(self, events: Events, seat: int, after: V | None = None) -> Phrase:
        """Tell one finished turn in a few words. The events are as the reader may see them.

        `after` is a view as the turn ended. With it, points that no event tells of are counted too.
        """
        return fold(self.retell(events), seat)

    def what_scored(self, view: V, seat: int) -> str:
        """Say, to follow a player's name and total, where their points came from in a finished game."""
        parts = sorted(self.standing(view).scores[seat].parts, key=lambda part: -part[1])
        return listed(f"{label} {points}" for label, points in parts if points)

    def tally(self, events: Iterable[Event]) -> Sequence[Tally]:
        """Count the faces that were rolled, in a game with dice."""
        return []

    def dice(self, events: Events) -> Counter[Die]:
        """Count how often each die was thrown. Left empty, all dice are taken to be alike."""
        return Counter()

    # Opinions, for bots, hints and reviews.

    @cached_property
    def judges(self) -> Judges[V, M]:
        """Made on first use, so that starting the app does not wait for them. The default ones search."""
        return resolve_name(SEARCH_JUDGES)(self)

    def plan(self, view: V, first: M) -> tuple[Sequence[Move], str]:
        """Return a move and those that should follow it this turn, and all that in words."""
        return (first,), self.judges.explain(view, first)

    def master(self, judges: Any) -> Master | None:
        """Its own judge of who will win, which leans on these judges. They may be barred from some moves."""
        return judges.master() if isinstance(judges, resolve_name(SEARCH_JUDGES)) else None

    def study(self) -> Study[Any, Any, Any] | None:
        """What it adds to the general part of the balance report."""
        return None

    # A table that the deep judge needs, and that is slow to work out, and so worth keeping.

    def solution(self, variant: str) -> bytes | None:
        """The table, or None if it has yet to be worked out. Most games have an empty one."""
        return b""

    def solve(self, variant: str) -> Iterator[float]:
        """Work out the table, yielding progress from 0 to 1."""
        yield from ()

    def learn(self, variant: str, solution: bytes) -> None:
        """Take a table that was worked out before."""
        return


AnyGame = Game[Any, Any, Any]


def mover_view(game: AnyGame, state: Any) -> Any:
    """Return the view of the seat whose turn it is, or a spectator's once the game is over."""
    return game.view(state, game.view(state, None).turn)
