"""Whether the machine has room for one more visitor, with enough left for those who are in.

Linux says how much memory and how many threads are left. Elsewhere, only a fork that fails shows it.
"""

import math
import os
import re
import resource
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from .this_process import allow_open_files

PROC, CGROUPS = Path("/proc"), Path("/sys/fs/cgroup")
MB = 2**20
# The memory that a visitor's process comes to have to itself, after many screens and games.
MEMORY_AT_BOARDS, MEMORY_IN_LINES = 45 * MB, 25 * MB
THREADS_AT_START, THREADS_LATER = 3, 2
# A socket, a terminal, a link and a status socket; and the socket of somebody who is being refused.
FILES_A_CONNECTION = 5
SPARE_FILES = 20
FEWEST_CONNECTIONS = 20  # so that memory that is short only as the server starts does not cap it for good


def connections_for_the_memory() -> int:
    """How many of the smallest sessions fit in what is free now, or in half of all if that is not known."""
    half = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // 2
    return max(FEWEST_CONNECTIONS, min(_spare_memory(), default=half) // MEMORY_IN_LINES)


def connections_that_fit(wanted: int) -> int:
    """How many of these connections the limit on open files allows, once it has been raised."""
    reserved = len(list(Path("/dev/fd").iterdir())) + SPARE_FILES
    return (allow_open_files(reserved + wanted * FILES_A_CONNECTION) - reserved) // FILES_A_CONNECTION


def has_memory(wanted: int) -> bool:
    return min(_spare_memory(), default=math.inf) >= wanted


def has_threads(running: int, starting: int) -> bool:
    """Whether so many visitors' processes can have their threads. `running` includes those `starting`."""
    return min(_spare_threads(), default=math.inf) >= starting * THREADS_AT_START + running * THREADS_LATER


def own_memory(pid: int) -> int:
    """What a process shares with no other. It takes Linux a few milliseconds to count."""
    return 1024 * _field(_read(PROC / str(pid) / "smaps_rollup"), "Private_Dirty")


def is_busy(pid: int) -> bool:
    """Whether a process is running, or waiting for a core."""
    return _read(PROC / str(pid) / "stat").rpartition(") ")[2].startswith("R")


def cores_are_full() -> bool:
    """Whether others than the caller want every core at this moment."""
    running = re.search(r"(\d+)/", _read(PROC / "loadavg"))
    return running is not None and int(running[1]) > (os.cpu_count() or 1)


def _spare_memory() -> Iterator[int]:
    if available := _field(_read(PROC / "meminfo"), "MemAvailable"):
        yield available * 1024
    for group in _cgroups("memory"):
        # The kernel takes back cached files before it kills a process.
        stat = _read(group / "memory.stat")
        if (spare := _spare(group / "memory.max", group / "memory.current")) is not None:
            yield spare + _field(stat, "inactive_file") + _field(stat, "active_file")
        if (spare := _spare(group / "memory.limit_in_bytes", group / "memory.usage_in_bytes")) is not None:
            yield spare + _field(stat, "total_inactive_file") + _field(stat, "total_active_file")


def _spare_threads() -> Iterator[int]:
    """How many more threads each limit allows. Limits on processes count threads too."""
    for group in _cgroups("pids"):
        if (spare := _spare(group / "pids.max", group / "pids.current")) is not None:
            yield spare
    limit, user = resource.getrlimit(resource.RLIMIT_NPROC)[0], os.getuid()
    # The limit is the user's, over all their programs, and root is exempt.
    if limit != resource.RLIM_INFINITY and user != 0:
        statuses = (_read(folder / "status") for folder in PROC.glob("[0-9]*"))
        yield limit - sum(_field(status, "Threads") for status in statuses if _field(status, "Uid") == user)


def _cgroups(controller: str) -> Iterator[Path]:
    """The folders of the server's control group and of those above it, in version 1 or 2."""
    for line in _read(PROC / "self" / "cgroup").splitlines():
        _, controllers, path = line.split(":", 2)
        if controllers in ("", controller):
            group = Path(path.lstrip("/"))
            for folder in (group, *group.parents):
                yield CGROUPS / controllers / folder


def _spare(limit_file: Path, usage_file: Path) -> int | None:
    """A limit less its usage. None if there is no limit: the file is missing, or says "max"."""
    with suppress(ValueError):
        return int(_read(limit_file)) - int(_read(usage_file))
    return None


def _field(text: str, name: str) -> int:
    found = re.search(rf"^{name}:?\s+(\d+)", text, re.MULTILINE)
    return int(found[1]) if found else 0


def _read(path: Path) -> str:
    try:
        return path.read_text("latin-1")
    except OSError:
        return ""
