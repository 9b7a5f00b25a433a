"""The server's end of every link: who is here, and whom to notify of a change."""

import asyncio
from collections.abc import Iterable

import msgspec

from ..session import OnlinePlayer
from .link import News

ANNOUNCE_DELAY = 0.1  # seconds, so that many arrivals make one announcement
MAX_UNREAD_BYTES = 64 * 1024


class Hub:
    def __init__(self) -> None:
        self._present: dict[asyncio.StreamWriter, OnlinePlayer] = {}
        self._changed_tables: set[int | None] = set()

    async def serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        """Follow one process until it ends."""
        try:
            async for line in reader:
                old, new = self._present.get(writer), msgspec.json.decode(line, type=OnlinePlayer)
                self._present[writer] = new
                if old is None or (old.table, old.name) != (new.table, new.name):
                    self.announce_soon((old and old.table, new.table))
                for other, presence in self._present.items():
                    if (
                        new.table is not None
                        and presence.table == new.table
                        and presence.revision < new.revision
                    ):
                        send_news(other, News())
        except (OSError, msgspec.DecodeError):
            pass  # the process was killed, perhaps in mid-line
        finally:
            if gone := self._present.pop(writer, None):
                self.announce_soon([gone.table])
            writer.close()

    def announce_soon(self, tables: Iterable[int | None]) -> None:
        """Send the list of who is online to these tables, and to everyone who is at no table."""
        if not self._changed_tables:
            asyncio.get_running_loop().call_later(ANNOUNCE_DELAY, self._announce)
        self._changed_tables |= {None, *tables}

    def _announce(self) -> None:
        news = News(tuple(self._present.values()))
        for writer, presence in self._present.items():
            if presence.table in self._changed_tables:
                send_news(writer, news)
        self._changed_tables.clear()


def send_news(writer: asyncio.StreamWriter, news: News) -> None:
    # A process that is not reading must not make the server buffer without bound.
    if not writer.is_closing() and writer.transport.get_write_buffer_size() < MAX_UNREAD_BYTES:
        writer.write(msgspec.json.encode(news) + b"\n")
