"""The server's one queue of studies. Each is done once, however many people ask for it."""

import asyncio
import os
import socket
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from ..play.link import Study, Word
from ..saves.home import Home
from .logs import log
from .processes.launcher import CannotStart, Launcher
from .processes.study_job import Job

AT_ONCE = max(1, (os.cpu_count() or 1) // 2)  # of the slow ones, and as many again of the quick
LONGEST_STEP = 2**24  # bytes

Run = Callable[[Study, int], AsyncIterator[str]]  # does a study for a player, and yields its steps


class Asker(NamedTuple):
    process: object
    request: int
    player: int
    is_waiting: bool  # for it to finish, and does not merely want it done
    tell: Callable[[Word], object]


@dataclass(eq=False)
class Entry:
    study: Study
    askers: list[Asker] = field(default_factory=list[Asker])
    latest: Word | None = None  # that its askers were told
    task: asyncio.Task[None] | None = None


class StudyQueue:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._entries: dict[Study, Entry] = {}  # oldest first

    def ask(self, study: Study, asker: Asker) -> None:
        entry = self._entries.setdefault(study, Entry(study))
        entry.askers.append(asker)
        if entry.latest:
            asker.tell(entry.latest)
        self._move_up()

    def withdraw(self, process: object, request: int | None = None) -> None:
        """Drop one of a process's requests, or all. A study that has begun goes on, so none is done twice."""
        for entry in list(self._entries.values()):
            entry.askers = [
                each
                for each in entry.askers
                if each.process is not process or request not in (None, each.request)
            ]
            if not entry.askers and not entry.task:
                del self._entries[entry.study]
        self._move_up()

    async def close(self) -> None:
        running = [entry.task for entry in self._entries.values() if entry.task]
        self._entries = {study: entry for study, entry in self._entries.items() if entry.task}
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)

    def _move_up(self) -> None:
        """Start what there is room for. Chances are quick, and have a line apart from reviews."""
        for quick in (True, False):
            line = [entry for entry in self._entries.values() if (entry.study.kind == "chances") == quick]
            line.sort(key=lambda entry: (not entry.task, not any(each.is_waiting for each in entry.askers)))
            for place, entry in enumerate(line):
                if place >= AT_ONCE:
                    self._tell(entry, Word(ahead=place))
                elif not entry.task:
                    entry.task = asyncio.create_task(self._do(entry, entry.askers[0].player))

    async def _do(self, entry: Entry, player: int) -> None:
        try:
            async for step in self._run(entry.study, player):
                self._tell(entry, Word(step=step))
        finally:
            del self._entries[entry.study]
            self._tell(entry, Word(is_over=True))
        self._move_up()

    def _tell(self, entry: Entry, word: Word) -> None:
        if word != entry.latest:
            entry.latest = word
            for asker in entry.askers:
                asker.tell(word)


async def in_a_process(launcher: Launcher, home: Home, study: Study, player: int) -> AsyncIterator[str]:
    """Do a study in a process of its own, and yield its steps. If it fails, whoever asked does it."""
    try:
        ours, theirs = socket.socketpair()
        with ours:
            with theirs:
                process = await launcher.start_own(Job(home, study, player), theirs)
            reader, writer = await asyncio.open_connection(sock=ours, limit=LONGEST_STEP)
            try:
                while (line := await reader.readline()).endswith(b"\n"):
                    yield line.decode()
            except asyncio.CancelledError:
                process.kill()
                raise
            finally:
                writer.close()
                outcome = await process.stop()
    except (OSError, CannotStart) as error:
        outcome = str(error)
    if outcome != "0":
        log.warning("the %s of game %d failed: %s", study.kind, study.game, outcome or "it was killed")
