"""What a player's process and the server tell each other, as lines of JSON.

No move travels this way. The store is the one truth, and news only says when to look at it.
"""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress

import msgspec
from msgspec import Struct
from msgspec.structs import replace


class Presence(Struct, frozen=True):
    player: int
    name: str
    table: int | None = None
    revision: int = 0


class News(Struct, frozen=True):
    here: tuple[Presence, ...] | None = None  # None if nobody has come or gone
    farewell: str | None = None


class Link:
    """The player's end."""

    def __init__(self, connection: socket.socket, me: Presence, *, guest: bool) -> None:
        self.guest = guest
        self.here = (me,)
        self._connection, self._me, self._unread = connection, me, b""

    def listen(self, hear: Callable[[str | None], None]) -> None:
        """Call `hear` at each piece of news, with the farewell if it is one."""

        def read() -> None:
            data = b""
            with suppress(OSError):
                data = self._connection.recv(65536)
            if not data:
                asyncio.get_running_loop().remove_reader(self._connection)
                hear("The server has gone. Your games are saved.")
                return
            *lines, self._unread = (self._unread + data).split(b"\n")
            farewell = None
            for news in (msgspec.json.decode(line, type=News) for line in lines):
                self.here, farewell = news.here or self.here, news.farewell or farewell
            hear(farewell)

        asyncio.get_running_loop().add_reader(self._connection, read)
        self._send()

    def players_at(self, table: int) -> set[int]:
        return {each.player for each in self.here if each.table == table}

    def sit_at(self, table: int, revision: int) -> None:
        self._become(replace(self._me, table=table, revision=revision))

    def leave(self, table: int) -> None:
        if self._me.table == table:
            self._become(replace(self._me, table=None, revision=0))

    def rename(self, name: str) -> None:
        self._become(replace(self._me, name=name))

    def _become(self, me: Presence) -> None:
        if me != self._me:
            self._me = me
            self._send()

    def _send(self) -> None:
        # If the server has gone, reading will say so.
        with suppress(OSError):
            self._connection.sendall(msgspec.json.encode(self._me) + b"\n")
