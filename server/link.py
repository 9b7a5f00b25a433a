"""What the server and its other processes tell each other, as lines of JSON.

No move and no message travels this way. The store is the one truth, and news only says when to look at it.
"""

import asyncio
import socket
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ..play.house_variants import HouseVariants
from ..play.link import Allowance, Arrival, OnlinePlayer


class Here(Struct, frozen=True, tag=True):
    who: OnlinePlayer


class Changed(Struct, frozen=True, tag=True):
    """Something is new for those at this table, or at none, and for these players wherever they are."""

    table: int | None
    players: tuple[int, ...] = ()


class SendAway(Struct, frozen=True, tag=True):
    """End a player's sessions, other than the sender's."""

    player: int
    farewell: str
    keys: tuple[str, ...] | None = None  # only those that logged in with one of these. "" is no key


Report = Here | Changed | SendAway


class News(Struct, frozen=True, omit_defaults=True):
    online: tuple[OnlinePlayer, ...] | None = None  # None if nobody has come or gone
    farewell: str | None = None
    personal: bool = False  # what waits for this player may have changed
    name: str | None = None  # which the host has given this player
    tables: tuple[int, ...] = ()  # for the worker: those that may have changed


def encoded(message: Report | News) -> bytes:
    return msgspec.json.encode(message) + b"\n"


class Link:
    """The player's end."""

    def __init__(
        self,
        connection: socket.socket,
        me: OnlinePlayer,
        arrival: Arrival,
        allowance: Allowance,
        components: Path | None = None,
    ) -> None:
        self.arrival, self.allowance = arrival, allowance
        self.house_variants = HouseVariants(components)
        self.online: tuple[OnlinePlayer, ...] = (me,)
        self.me, self._connection, self._unread = me, connection, b""

    def listen(self, on_news: Callable[[str | None, bool], None]) -> None:
        def read() -> None:
            data = b""
            with suppress(OSError):
                data = self._connection.recv(65536)
            if not data:
                asyncio.get_running_loop().remove_reader(self._connection)
                on_news("The server has gone. Your games are saved.", False)
                return
            *lines, self._unread = (self._unread + data).split(b"\n")
            farewell, personal = None, False
            for news in (msgspec.json.decode(line, type=News) for line in lines):
                self.online, farewell = news.online or self.online, news.farewell or farewell
                personal = personal or news.personal
                if news.name:
                    self.update(name=news.name)
            on_news(farewell, personal)

        asyncio.get_running_loop().add_reader(self._connection, read)
        self._send(Here(self.me))

    def update(self, **changes: object) -> None:
        if (me := replace(self.me, **changes)) != self.me:
            self.me = me
            self._send(Here(me))

    def tell(self, table: int | None, players: Iterable[int]) -> None:
        self._send(Changed(table, tuple(players)))

    def send_away(self, player: int, farewell: str, keys: Iterable[str] | None = None) -> None:
        self._send(SendAway(player, farewell, None if keys is None else tuple(keys)))

    def _send(self, report: Report) -> None:
        # If the server has gone, reading will say so.
        with suppress(OSError):
            self._connection.sendall(encoded(report))
