"""What one of the server's processes tells the system about itself."""

import resource
from contextlib import suppress
from pathlib import Path


def set_name(name: str) -> None:
    """The name that `ps` and `top` show. Only Linux has one."""
    with suppress(OSError):
        Path("/proc/self/comm").write_text(name)


def set_oom_score(score: int) -> None:
    """From 0 to 1000. When memory runs out, Linux kills the processes with the highest first."""
    with suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text(str(score))


def allow_open_files(wanted: int) -> int:
    """Raise the limit on open files as far as this, if it goes so far. Return how many of them it allows."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= wanted:
        return wanted
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return allowed
