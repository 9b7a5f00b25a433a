"""Waiting for the disk in a thread, once for any number of moves, so that no page waits for another's."""

import asyncio

from ..database import Database


class Disk:
    def __init__(self, database: Database) -> None:
        self._database, database.put_off_waiting = database, self._note_a_change
        self._changes = self._safe = 0  # how many have been saved or read, and how many are on the disk
        self._waiting: asyncio.Task[None] | None = None

    async def catch_up(self) -> None:
        """Return once all that this process has saved or read would outlast a power cut."""
        wanted = self._changes
        while self._safe < wanted:
            if self._waiting is None or self._waiting.done():
                self._waiting = asyncio.create_task(self._wait())
            await asyncio.shield(self._waiting)

    def _note_a_change(self) -> None:
        self._changes += 1

    async def _wait(self) -> None:
        covered = self._changes
        await asyncio.to_thread(self._database.wait_for_the_disk)
        self._safe = covered
