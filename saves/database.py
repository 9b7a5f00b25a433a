"""The SQLite file: opening it, transactions, and plain words for what can go wrong."""

import errno
import sqlite3
from collections.abc import Generator
from contextlib import contextmanager
from pathlib import Path

from . import migrations

PATIENCE = 5.0  # seconds to wait for another process's transaction
DISK_FULL = "The disk is full.\nFree some space, then try again."


class StoreError(Exception):
    """The store cannot do what was asked. The message says why, and what to do."""


class CannotWrite(StoreError):
    """Nothing was changed, and trying again later may work."""


class Database:
    def __init__(self, path: Path | None) -> None:
        """Open the file, making it if need be. With no path, keep everything in memory."""
        self.path = path
        try:
            if path:
                path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise self._unwritable(error.strerror or "it cannot be made") from None
        with self._explained():
            # The default rollback journal stays: homes are often on NFS, where WAL is unsafe.
            self._connection = sqlite3.connect(path or ":memory:", timeout=PATIENCE, isolation_level=None)
        try:
            with self.transaction():
                pass
        except StoreError:
            self.close()
            raise

    def close(self) -> None:
        self._connection.close()

    @contextmanager
    def transaction(self, *, write: bool = False) -> Generator[sqlite3.Connection]:
        """Check the format each time, since a newer tabletui may migrate the file while this one runs."""
        with self._transaction(write) as sql:
            if self._version(sql) == migrations.latest():
                yield sql
                return
        self._migrate()
        with self._transaction(write) as sql:
            yield sql

    @contextmanager
    def _transaction(self, write: bool) -> Generator[sqlite3.Connection]:
        with self._explained():
            self._connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            with self._connection:
                yield self._connection

    def _migrate(self) -> None:
        with self._transaction(write=True) as sql:
            version = self._version(sql)
            if version == migrations.latest():
                return  # another process was first
            if self.path and version > 0:
                try:
                    migrations.keep_copy(self.path, version)
                except OSError as error:
                    if error.errno in (errno.ENOSPC, errno.EDQUOT):
                        raise CannotWrite(DISK_FULL) from None
                    raise self._unwritable(error.strerror or "no copy can be made") from None
            migrations.migrate(sql, version)

    def _version(self, sql: sqlite3.Connection) -> int:
        version: int = sql.execute("PRAGMA user_version").fetchone()[0]
        if version > migrations.latest():
            raise StoreError(
                f"{self.path} was made by a newer tabletui, and is untouched.\nUpgrade tabletui to open it."
            )
        if version < 0 or (version == 0 and sql.execute("SELECT 1 FROM sqlite_master").fetchone()):
            raise self._damaged("it is not a tabletui store")
        return version

    @contextmanager
    def _explained(self) -> Generator[None]:
        try:
            yield
        except sqlite3.Error as error:
            match getattr(error, "sqlite_errorcode", 0) & 0xFF:
                case sqlite3.SQLITE_FULL:
                    raise CannotWrite(DISK_FULL) from None
                case sqlite3.SQLITE_IOERR:
                    raise CannotWrite(
                        "The disk is full, or failing.\nFree some space, then try again."
                    ) from None
                case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
                    raise self._unwritable("it is read-only") from None
                case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
                    raise CannotWrite(
                        "Another program has locked the saved games.\nTry again soon."
                    ) from None
                case _:
                    raise self._damaged(str(error)) from None

    def _unwritable(self, reason: str) -> CannotWrite:
        folder = self.path and self.path.parent
        return CannotWrite(
            f"Cannot save in {folder}: {reason}.\nMake it writable, or set TABLETUI_HOME to another."
        )

    def _damaged(self, reason: str) -> StoreError:
        advice = "It is untouched. Restore it from a backup, or move it aside to start afresh."
        return StoreError(f"{self.path} is damaged: {reason}.\n{advice}")
