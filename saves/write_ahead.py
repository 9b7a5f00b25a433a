"""SQLite's write-ahead log, which a store has only while it is served from a local disk.

With it, reading never waits, and a save waits for the disk once instead of three times. It needs shared
memory, which is unsafe on a network disk, and it makes the store three files, which is awkward at rest.
"""

import os
import re
import shutil
from pathlib import Path

from .database import SqliteFile

MOUNTS = Path("/proc/self/mounts")
LOCAL_FILE_SYSTEMS = re.compile("bcachefs|btrfs|ext[234]|f2fs|jfs|overlay|reiserfs|tmpfs|xfs|zfs")
LEAST_FREE_BYTES = 16 * 2**20


def why_unsuitable(store: Path) -> str:
    """Why this store may not have a log, or nothing if it may. Where in doubt, it may not."""
    if not LOCAL_FILE_SYSTEMS.fullmatch(kind := _file_system_of(store)):
        return f"its disk ({kind or 'of an unknown kind'}) may not be local"
    # If the log's index could not be made, the store could not even be read.
    if shutil.disk_usage(store.parent).free < LEAST_FREE_BYTES:
        return "its disk is nearly full"
    return ""


def begin(store: SqliteFile) -> None:
    """Start the log. Every process that has the store open follows at its next transaction."""
    store.run_pragma("journal_mode = WAL")


def fold_in(store: SqliteFile) -> None:
    """Copy the log into the store, holding up nobody. Otherwise some player's move would have to."""
    store.run_pragma("wal_checkpoint(PASSIVE)")


def end(store: SqliteFile) -> None:
    """Make the store one file again. `Locked` if another process has it open."""
    store.run_pragma("journal_mode = DELETE")


def _file_system_of(path: Path) -> str:
    """The kind of file system that holds a path. Only Linux says."""
    try:
        lines = MOUNTS.read_bytes().splitlines()
    except OSError:
        return ""
    path, kinds = path.resolve(), dict[Path, str]()
    for _, point, kind, *_ in map(bytes.split, lines):
        unescaped = re.sub(rb"\\([0-7]{3})", lambda octal: bytes([int(octal[1], 8)]), point)
        kinds[Path(os.fsdecode(unescaped))] = os.fsdecode(kind)  # a later mount covers an earlier
    return next((kinds[folder] for folder in (path, *path.parents) if folder in kinds), "")
