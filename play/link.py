"""What a visitor's process knows of its server, and what the two tell each other."""

from collections.abc import AsyncGenerator, Callable, Iterable
from typing import Literal, Protocol

from msgspec import Struct

from .house_variants import HouseVariants

TOPIC = "{topic}"  # in a service's URL or address, where each player's own goes


class OnlinePlayer(Struct, frozen=True):
    player: int
    name: str
    table: int | None = None
    revision: int = 0
    shared: bool = False  # whether that table is
    gathering: bool = False  # whether it has open seats, to which anyone online may be invited
    pace: str = "normal"  # at which they would like its bots to play


class NoticeService(Struct, frozen=True):
    """Where a server sends notices, as far as its players may know."""

    name: str
    address: str = ""  # to subscribe to, with `TOPIC` in it. The club's channel has none


class Addresses(Struct, frozen=True):
    """How a friend reaches a server."""

    ssh_command: str = ""
    web_url: str = ""  # of its pages, if it has any

    def line_to(self, code: str) -> str:
        """The command that joins the table with this code."""
        return f"{self.ssh_command} join {code}"

    def link_to(self, code: str) -> str:
        """The same for a browser. Nothing, if the server has no pages."""
        return f"{self.web_url}/tables/{code}" if self.web_url else ""


class Arrival(Struct, frozen=True):
    """How a visitor came to a server."""

    key: str = ""  # its fingerprint, if they have one
    address: str = "127.0.0.1"
    newcomer: bool = False  # they came as nobody whom the server knew
    taken_name: str = ""  # the name that they asked for, if it was somebody else's
    # These two are the server's, and the same for every visitor.
    addresses: Addresses = Addresses()
    notice_services: tuple[NoticeService, ...] = ()


class Allowance(Struct, frozen=True):
    """What a server has room for."""

    open_tables: int = 20  # a player's unfinished games
    players: int | None = None  # who are remembered; later ones may only watch
    store_mb: int | None = None  # beyond which no new game is begun
    free_mb: int = 100  # of the disk, below which there are no new games or players


StudyKind = Literal["review", "chances", "par"]


class Study(Struct, frozen=True):
    """Some slow thinking about a finished game, which a server does in its turn."""

    kind: StudyKind
    game: int


class Word(Struct, frozen=True, omit_defaults=True):
    """Word from a server of how a study is going."""

    ahead: int = 0  # how many are before it in the queue
    step: str = ""  # the latest, as JSON
    is_over: bool = False


class ServerLink(Protocol):
    """What an SSH session and its server tell each other."""

    arrival: Arrival
    allowance: Allowance
    house_variants: HouseVariants
    me: OnlinePlayer
    online: tuple[OnlinePlayer, ...]
    lobby_revision: (
        int  # it rises when the lobby's tables, or those that wait for this player, may have changed
    )

    def listen(self, on_news: Callable[[str | None, bool], None]) -> None:
        """Call `on_news` at each piece of news: with any farewell, and whether it is for this player."""

    def tell(self, table: int | None, players: Iterable[int]) -> None:
        """Have those at this table, or at none, and these players wherever they are, look at the store."""

    def note_reading(self, room: int) -> None:
        """Ask for news of this room's chat. That lapses unless it is asked for again after the news."""

    def tell_room(self, room: int) -> None:
        """Have whoever is reading this room's chat read it again."""

    def study(self, study: Study, *, is_waiting: bool) -> AsyncGenerator[Word]:
        """Join the queue, ahead of those for whom nobody `is_waiting`. Closing the generator leaves it."""
        ...

    def send_away(self, player: int, farewell: str, keys: Iterable[str] | None = None) -> None:
        """End a player's other sessions: all, or those that came with these keys. "" stands for no key."""

    def update(self, **changes: object) -> None:
        """Tell the server what has changed in this player's `OnlinePlayer`."""


def players_at(link: ServerLink | None, table: int) -> set[int]:
    """Who on the server has this table open."""
    return {each.player for each in link.online if each.table == table} if link else set()
