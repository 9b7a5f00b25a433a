"""The process that runs shared tables, so that no thinking blocks the one that carries SSH."""

import asyncio
import os
import socket
import sys
from contextlib import suppress

from ...play.table.clock import Clock
from ...saves.home import Home
from ...saves.store import Store
from ..logs import log_to_stderr
from ..machine import this_process
from ..machine.folder_lock import WORKER_NAME
from ..messages import Changed, Roster, decode_news, encoded
from .pulse import answer_in_a_thread
from .shared_tables import SharedTables

LONGEST_NEWS = 4 * 2**20


def work(home: Home, connection: socket.socket, pulse: socket.socket) -> int:
    """Run until the server has gone."""
    os.setsid()
    this_process.set_name(WORKER_NAME)
    log_to_stderr()
    answer_in_a_thread(pulse)
    # While a bot thinks in another thread, a transaction must not be kept waiting with the lock in hand.
    sys.setswitchinterval(0.0005)
    with suppress(ConnectionError):
        asyncio.run(run_the_tables(Store(home.store, is_frugal=True), home, Clock(), connection))
    return 0


async def run_the_tables(store: Store, home: Home, clock: Clock, connection: socket.socket) -> None:
    reader, writer = await asyncio.open_connection(sock=connection, limit=LONGEST_NEWS)

    def tell(table: int | None, players: tuple[int, ...]) -> None:
        writer.write(encoded(Changed(table, players)))

    async def take_news() -> bool:
        if not (line := await reader.readline()).endswith(b"\n"):
            return False
        news = decode_news(line)
        roster.take(news.online)
        tables.take_news(roster.online, news.tables)
        return True

    async def listen() -> None:
        while await take_news():
            pass

    tables, roster = SharedTables(store, home, clock, tell), Roster()
    # The first news is who is here. Without it, every live table would seem deserted.
    if await take_news():
        tasks = asyncio.create_task(tables.run()), asyncio.create_task(listen())
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            for task in tasks:
                task.cancel()
