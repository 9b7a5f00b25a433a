"""One server to a folder."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ...saves.home import Home
from ...saves.hosted.folder import LOCK_FILE
from .resources import PROC

WORKER_NAME = "tabletui-worker"  # of its process, by which a server that has no lock is found
ADVICE = "Stop it first, or give this one another TABLETUI_HOME."


class FolderLock:
    """A lock on a file, which says who holds it.

    No child inherits it, so the system releases it however the server ends.
    """

    def __init__(self, home: Home) -> None:
        """Take the lock, or raise `OSError` with nothing changed."""
        path = home.data / LOCK_FILE
        if not path.exists():
            _refuse_if_served_without_a_lock(home)
        home.data.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
        try:
            self._take(path)
            _refuse_if_served_without_a_lock(home)
        except OSError:
            self.close()
            raise
        self.describe_holder("which is starting")

    def describe_holder(self, words: str) -> None:
        """Leave words for a second server to show."""
        with suppress(OSError):  # the lock holds even if the disk is full
            os.ftruncate(self._descriptor, 0)
            os.pwrite(self._descriptor, f"process {os.getpid()}, {words}".encode(), 0)

    def close(self) -> None:
        # The file stays: if it were deleted, two servers could each lock a file of that name.
        os.close(self._descriptor)

    def _take(self, path: Path) -> None:
        try:
            fcntl.flock(self._descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            holder = path.read_text("utf-8", "replace") or f"the process that has {path.name} open"
            raise OSError(f"a server is already running in {path.parent}: {holder}.\n{ADVICE}") from None


def is_served(home: Home) -> bool:
    try:
        with (home.data / LOCK_FILE).open("rb") as file:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except BlockingIOError:
        return True
    except FileNotFoundError:
        pass
    return _server_with_open(home.store) is not None


def _refuse_if_served_without_a_lock(home: Home) -> None:
    """Raise if a server runs with no lock: 0.2.0 takes none, and anybody may delete the file."""
    if pid := _server_with_open(home.store):
        raise OSError(f"a server is already running in {home.data}: process {pid}.\n{ADVICE}")


def _server_with_open(store: Path) -> int | None:
    """Find a server by its worker, which keeps the store open. Only Linux can tell."""
    target = store.resolve()
    for process in PROC.glob("[0-9]*"):
        with suppress(OSError):  # it has ended, or is another user's
            is_a_worker = (process / "comm").read_text("latin-1").strip() == WORKER_NAME
            if is_a_worker and target in _open_files(process):
                parent = _parent_of(process)
                # A worker that has outlived its server is itself what must be stopped.
                if b"forkserver" not in (parent / "cmdline").read_bytes():
                    return int(process.name)
                return int(_parent_of(parent).name)
    return None


def _open_files(process: Path) -> Iterator[Path]:
    for descriptor in (process / "fd").iterdir():
        with suppress(FileNotFoundError):  # it has been closed since it was listed
            yield descriptor.readlink()


def _parent_of(process: Path) -> Path:
    return PROC / (process / "status").read_text("latin-1").partition("\nPPid:")[2].split()[0]
