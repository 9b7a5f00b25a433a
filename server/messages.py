"""What the hub and the server's other processes tell each other, as lines of JSON.

No move and no chat travels this way. The store is the one truth, and news only says when to look at it.

A process has one connection to the hub, which carries any number of sessions. The process numbers them.
"""

import msgspec
from msgspec import Struct

from ..play.link import OnlinePlayer, Study, Word

# Who has come, changed or gone (None), by the hub's number for their session.
RosterChanges = dict[int, OnlinePlayer | None]


class Here(Struct, frozen=True, tag=True):
    """A session has begun, or something about it has changed."""

    who: OnlinePlayer
    session: int = 0
    key: str = ""  # with which it logged in, where the connection as a whole has none


class Gone(Struct, frozen=True, tag=True):
    session: int


class Changed(Struct, frozen=True, tag=True):
    """Something is new for those at this table, or at none, and for these players wherever they are."""

    table: int | None
    players: tuple[int, ...] = ()


class Reading(Struct, frozen=True, tag=True):
    """The rooms whose chat a session shows."""

    rooms: frozenset[int]
    session: int


class Said(Struct, frozen=True, tag=True):
    room: int


class Ask(Struct, frozen=True, tag=True):
    request: int  # the process's own number for it
    study: Study
    player: int
    is_waiting: bool


class Withdraw(Struct, frozen=True, tag=True):
    request: int


class SendAway(Struct, frozen=True, tag=True):
    """End a player's sessions, other than the sender's."""

    player: int
    farewell: str
    keys: tuple[str, ...] | None = None  # only those that logged in with one of these. "" is no key
    session: int = 0


Report = Here | Gone | Changed | Reading | Said | Ask | Withdraw | SendAway


class News(Struct, frozen=True, omit_defaults=True):
    sessions: tuple[int, ...] | None = None  # whom it wakes. None is all that the connection carries
    online: RosterChanges = {}  # since the last news on this connection
    farewell: str | None = None
    personal: bool = False  # what waits for this player may have changed
    lobby: bool = False  # its tables may have changed
    name: str | None = None  # which the host has given this player
    tables: tuple[int, ...] = ()  # for the worker: those that may have changed
    answer: tuple[int, Word] | None = None  # to the request with this number


def encoded(message: Report | News) -> bytes:
    return msgspec.json.encode(message) + b"\n"


decode_report = msgspec.json.Decoder[Report](Report).decode
decode_news = msgspec.json.Decoder(News).decode


class Roster:
    """Who is online, as one process has been told."""

    def __init__(self) -> None:
        self._by_number: dict[int, OnlinePlayer] = {}
        self.online: tuple[OnlinePlayer, ...] = ()

    def take(self, changes: RosterChanges) -> None:
        for number, who in changes.items():
            if who is None:
                self._by_number.pop(number, None)
            else:
                self._by_number[number] = who
        if changes:
            self.online = tuple(self._by_number.values())
