"""The server's end of every link: who is here, and whom a change should wake."""

import asyncio
from collections.abc import Iterable

import msgspec

from .link import News, Presence

# A crowd arriving at once is announced once.
GATHERING = 0.1
BACKLOG = 64 * 1024


class Hub:
    def __init__(self) -> None:
        self._present: dict[asyncio.StreamWriter, Presence] = {}
        self._stirred: set[int | None] = set()

    async def attend(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        """Follow one process until it ends."""
        try:
            async for line in reader:
                old, new = self._present.get(writer), msgspec.json.decode(line, type=Presence)
                self._present[writer] = new
                if old is None or (old.table, old.name) != (new.table, new.name):
                    self.stir((old and old.table, new.table))
                for other, presence in self._present.items():
                    if (
                        new.table is not None
                        and presence.table == new.table
                        and presence.revision < new.revision
                    ):
                        tell(other, News())
        except (OSError, msgspec.DecodeError):
            pass  # the process was killed, perhaps in mid-line
        finally:
            if gone := self._present.pop(writer, None):
                self.stir([gone.table])
            writer.close()

    def stir(self, tables: Iterable[int | None]) -> None:
        """Soon tell these tables who is here, and everyone who is at no table."""
        if not self._stirred:
            asyncio.get_running_loop().call_later(GATHERING, self._announce)
        self._stirred |= {None, *tables}

    def _announce(self) -> None:
        news, stirred, self._stirred = News(tuple(self._present.values())), self._stirred, set()
        for writer, presence in self._present.items():
            if presence.table in stirred:
                tell(writer, news)


def tell(writer: asyncio.StreamWriter, news: News) -> None:
    # A process that is not reading must not make the server hoard news for it.
    if not writer.is_closing() and writer.transport.get_write_buffer_size() < BACKLOG:
        writer.write(msgspec.json.encode(news) + b"\n")
