"""The visitors' processes that are running, and whether the machine has room for another."""

import asyncio
import math
import os
import time
from dataclasses import dataclass, field

from . import resources

# A start takes as much CPU as twenty keys, so a core is left for the keys of those who are in.
STARTING_AT_ONCE = max(1, (os.cpu_count() or 1) - 1)
# In seconds.
LONGEST_START = 0.5  # after which the next visitor waits no longer
LOOK_EVERY = 0.015
THREADS_SHOW_AFTER = 5  # in the system's figures
MEASURE_EVERY = 5  # at most


@dataclass
class Place:
    allowed: int  # bytes
    taken: int = 0  # as last measured. A process seldom shrinks, so an old figure errs on the safe side
    given_at: float = field(default_factory=time.monotonic)


class Places:
    def __init__(self) -> None:
        self._places: dict[int, Place] = {}  # by process id
        self._starting = set[int]()
        self._measured_at = -math.inf

    def give(self, pid: int, *, in_lines: bool) -> None:
        self._places[pid] = Place(_allowance(in_lines))
        self._starting.add(pid)

    def free(self, pid: int) -> None:
        del self._places[pid]
        self._starting.discard(pid)

    async def until_few_are_starting(self) -> None:
        """Wait for a core to start on. A process has started once it is found idle twice running."""
        was_idle = set[int]()
        while True:
            long_ago = time.monotonic() - LONGEST_START
            recent = {pid for pid in self._starting if self._places[pid].given_at > long_ago}
            idle = {pid for pid in recent if not resources.is_busy(pid)}
            self._starting, was_idle = recent - (idle & was_idle), idle
            if len(self._starting) < STARTING_AT_ONCE:
                return
            await asyncio.sleep(LOOK_EVERY)

    async def shortage(self, *, in_lines: bool) -> str | None:
        """The resource that is too short for another visitor, if any, leaving the others room to grow."""
        if not self._has_memory(in_lines) and time.monotonic() > self._measured_at + MEASURE_EVERY:
            await self._measure()
        if not self._has_memory(in_lines):
            return "memory"
        lately = time.monotonic() - THREADS_SHOW_AFTER
        starting = sum(place.given_at > lately for place in self._places.values())
        return None if resources.has_threads(len(self._places) + 1, starting + 1) else "processes"

    def _has_memory(self, in_lines: bool) -> bool:
        still_to_take = sum(max(0, place.allowed - place.taken) for place in self._places.values())
        return resources.has_memory(still_to_take + _allowance(in_lines))

    async def _measure(self) -> None:
        for pid, place in list(self._places.items()):
            place.taken = resources.own_memory(pid)
            await asyncio.sleep(0)  # so that keys are carried meanwhile
        self._measured_at = time.monotonic()


def _allowance(in_lines: bool) -> int:
    return resources.MEMORY_IN_LINES if in_lines else resources.MEMORY_AT_BOARDS
