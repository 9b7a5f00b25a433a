"""Other processes, as Linux shows them in /proc."""

import os
import signal
import time
from contextlib import contextmanager, suppress
from pathlib import Path


def wait_until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.01)
    return found


def state_of(pid):
    """R or S if it runs, T if it is stopped, and nothing once it has ended."""
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0].strip("ZX")
    return ""


def threads(pid):
    with suppress(OSError):
        return [int(folder.name) for folder in Path(f"/proc/{pid}/task").iterdir()]
    return []


def children(parent):
    found = []
    for thread in threads(parent):
        with suppress(OSError):  # it has ended since
            found += map(int, Path(f"/proc/{parent}/task/{thread}/children").read_text().split())
    return found


def open_files(pid):
    """By their descriptors."""
    found = {}
    for descriptor in Path(f"/proc/{pid}/fd").iterdir():
        with suppress(OSError):  # it has been closed since
            found[int(descriptor.name)] = descriptor.readlink()
    return found


def stop(pid):
    """Return only once every thread has stopped, which is some time after the signal."""
    os.kill(pid, signal.SIGSTOP)
    wait_until(lambda: {*map(state_of, threads(pid))} <= {"T", ""})


@contextmanager
def stopped(pid):
    stop(pid)
    try:
        yield
    finally:
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGCONT)
