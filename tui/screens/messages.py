"""What screens ask of the app, which alone opens and closes them.

Nothing compares or prints these, and making the methods for that would slow the start. So would making up
a docstring, which a dataclass does if it has none.
"""

from collections.abc import Callable, Generator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from textual.dom import DOMNode
from textual.message import Message
from textual.screen import Screen

from ...core.game import BadInput
from ...play.setups import GameSetup
from ...play.table.new_game import NewGame
from ...play.table.table import Table
from ...play.values import StoreError
from ..widgets.bars import KeyGroup

if TYPE_CHECKING:
    from ...core.analysis.review import Mistake
    from ...play.progress.attempt import Attempt

ScreenName = Literal[
    "menu",
    "lessons",
    "rules",
    "lobby",
    "club",
    "daily",
    "profiles",
    "saves",
    "records",
    "settings",
    "keys",
    "notices",
]


class ToTheApp(Message):
    def __post_init__(self) -> None:
        super().__post_init__()
        # Textual stops a message at the node whose task made it, and a dialog answers in its asker's task.
        self.set_sender(None)  # pyright: ignore[reportArgumentType]


@dataclass(eq=False, repr=False)
class OpenScreen(ToTheApp):
    """Open a screen that needs only the session."""

    name: ScreenName


@dataclass(eq=False, repr=False)
class OpenSetup(ToTheApp):
    """Let the player change a setup, and play it."""

    setup: GameSetup


@dataclass(eq=False, repr=False)
class StartGame(ToTheApp):
    """Play a setup as it is."""

    setup: GameSetup


@dataclass(eq=False, repr=False)
class OpenGame(ToTheApp):
    """Open a game's board, or its result."""

    game: Table | NewGame
    instead: bool = False  # in place of the screen that asks
    why_watching: str = ""  # is said as it opens, to somebody who asked for a seat


@dataclass(eq=False, repr=False)
class GoToTable(ToTheApp):
    """Close whatever is open, and open this."""

    table: Table
    why_watching: str = ""


@dataclass(eq=False, repr=False)
class OpenReview(ToTheApp):
    """Open a finished game's review."""

    table: Table


@dataclass(eq=False, repr=False)
class OpenReplay(ToTheApp):
    """Open a finished game at one of its steps."""

    table: Table
    seat: int
    cursor: int = 0
    mistake: "Mistake | None" = None  # that was made there


@dataclass(eq=False, repr=False)
class OpenPuzzles(ToTheApp):
    """List the puzzles."""

    game: str | None = None  # whose first puzzle to go straight on to


@dataclass(eq=False, repr=False)
class OpenPuzzle(ToTheApp):
    """Open one puzzle."""

    attempt: "Attempt"
    instead: bool = False


@dataclass(eq=False, repr=False)
class OpenRules(ToTheApp):
    """Open a game's rule book."""

    game_id: str


@dataclass(eq=False, repr=False)
class OpenHelp(ToTheApp):
    """Show these keys, and this rule."""

    keys: Sequence[KeyGroup]
    rule: tuple[str, str] | None  # a game's id, and a heading in its rule book


@dataclass(eq=False, repr=False)
class OpenDialog(ToTheApp):
    """Open a dialog over the screen that asks."""

    dialog: Screen[Any]
    then: Callable[[Any], object] | None = None  # is given the answer, unless that is no


class CloseScreen(ToTheApp):
    pass


class SettingsChanged(ToTheApp):
    pass


@dataclass(eq=False, repr=False)
class Failed(ToTheApp):
    """Tell the player of an error."""

    error: Exception


@contextmanager
def reporting_errors(node: DOMNode) -> Generator[None]:
    """Tell the player why something could not be done, and carry on."""
    try:
        yield
    except (BadInput, StoreError) as error:
        node.post_message(Failed(error))
