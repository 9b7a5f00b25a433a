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

from ..session import OnlinePlayer


class News(Struct, frozen=True):
    online: tuple[OnlinePlayer, ...] | None = None  # None if nobody has come or gone
    farewell: str | None = None


class Link:
    """The player's end."""

    def __init__(self, connection: socket.socket, me: OnlinePlayer, *, guest: bool) -> None:
        self.guest = guest
        self.online: tuple[OnlinePlayer, ...] = (me,)
        self._connection, self._me, self._unread = connection, me, b""

    def listen(self, on_news: Callable[[str | None], None]) -> None:
        def read() -> None:
            data = b""
            with suppress(OSError):
                data = self._connection.recv(65536)
            if not data:
                asyncio.get_running_loop().remove_reader(self._connection)
                on_news("The server has gone. Your games are saved.")
                return
            *lines, self._unread = (self._unread + data).split(b"\n")
            farewell = None
            for news in (msgspec.json.decode(line, type=News) for line in lines):
                self.online, farewell = news.online or self.online, news.farewell or farewell
            on_news(farewell)

        asyncio.get_running_loop().add_reader(self._connection, read)
        self._send()

    def update(self, **changes: object) -> None:
        if (me := replace(self._me, **changes)) != self._me:
            self._me = me
            self._send()

    def _send(self) -> None:
        # If the server has gone, reading will say so.
        with suppress(OSError):
            self._connection.sendall(msgspec.json.encode(self._me) + b"\n")
