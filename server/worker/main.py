"""The process that runs shared tables, so that no thinking blocks the one that carries SSH."""

import asyncio
import os
import socket
import sys
from contextlib import suppress
from pathlib import Path

import msgspec

from ...play.table.clock import Clock
from ...saves.home import Home
from ...saves.store import Store
from ..link import Changed, News, encoded
from ..logs import log_to_stderr
from . import PROCESS_NAME
from .pulse import answer_in_a_thread
from .shared_tables import SharedTables

LONGEST_NEWS = 2**20


def work(home: Home, connection: socket.socket, pulse: socket.socket) -> int:
    """Run until the server has gone."""
    os.setsid()
    with suppress(OSError):
        Path("/proc/self/comm").write_text(PROCESS_NAME)
    log_to_stderr()
    answer_in_a_thread(pulse)
    # While a bot thinks in another thread, a transaction must not be kept waiting with the lock in hand.
    sys.setswitchinterval(0.0005)
    with suppress(ConnectionError):
        asyncio.run(_work(home, connection))
    return 0


async def _work(home: Home, connection: socket.socket) -> None:
    reader, writer = await asyncio.open_connection(sock=connection, limit=LONGEST_NEWS)

    def tell(table: int | None, players: tuple[int, ...]) -> None:
        writer.write(encoded(Changed(table, players)))

    async def take_news() -> bool:
        if not (line := await reader.readline()).endswith(b"\n"):
            return False
        news = msgspec.json.decode(line, type=News)
        tables.take_news(news.online, news.tables)
        return True

    async def listen() -> None:
        while await take_news():
            pass

    tables = SharedTables(Store(home.store), home, Clock(), tell)
    # The first news is who is here. Without it, every live table would seem deserted.
    if await take_news():
        tasks = asyncio.create_task(tables.run()), asyncio.create_task(listen())
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()
