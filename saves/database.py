"""The SQLite file: opening it, transactions, and plain words for what can go wrong."""

import errno
import os
import sqlite3
import time
from collections.abc import Callable, Generator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from . import migrations

# Seconds to wait for a lock.
PATIENCE = 2.0  # in the app, where a wait freezes the screen
COMMAND_PATIENCE = 30.0
BRIEF_WAIT = 0.04
LONGEST_DEAF = 0.5  # Ctrl+C is not heard while SQLite waits
EAGER_WAIT = 0.018  # under a log. In a longer wait SQLite tries ever less often, and newcomers get in first
MOST_WAITS = 10  # behind other processes that are getting through

DISK_FULL = "The disk is full.\nFree some space, then try again."
# SQLite has no code of its own for these.
SIGNS_OF_DAMAGE = ("no such table", "no such column", "Could not decode", "unsupported file format")


class StoreError(Exception):
    """The store cannot do what was asked. The message says why, and what to do."""


class NotInstalled(StoreError):
    """A save is of a game that this install lacks."""


class CannotWrite(StoreError):
    """Nothing was changed, and trying again later may work."""


class Locked(CannotWrite):
    """Another program holds the file, for now. This stops reads as well as writes."""


class SqliteFile:
    """The file as it is, whatever its format."""

    def __init__(self, path: Path | None) -> None:
        """Open the file, making it if need be. With no path, keep everything in memory."""
        self.path = path
        try:
            if path:
                path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise self._unwritable(error.strerror or "it cannot be made") from None
        with self._explained():
            # The journal stays as it is found. Only a server changes it, in `write_ahead`.
            self._connection = sqlite3.connect(path or ":memory:", isolation_level=None)
        self._inode = self._inode_now()
        self._log: int | None = None  # the write-ahead log's descriptor, while the store has one
        self._files = (path.with_name(f"{path.name}-wal"), path) if path else ()
        self._busy_timeout: float | None = None
        # If set, this is called in place of each wait for the disk, and its owner must wait before showing.
        self.put_off_waiting: Callable[[], object] | None = None

    def close(self) -> None:
        self._connection.close()
        self._close_the_log()

    def make_safe_to_show(self) -> None:
        """Wait for the disk, unless that has been put off.

        Under a write-ahead log, a save does this after it has given up the lock, which on a busy machine it
        would otherwise hold for many times as long. So whoever reads a move, to show it, must do this too.
        """
        (self.put_off_waiting or self.wait_for_the_disk)()

    def wait_for_the_disk(self) -> None:
        """Return once all that any process has saved would outlast a power cut. Any thread may call this."""
        if self._log is not None:
            try:
                getattr(os, "fdatasync", os.fsync)(self._log)
            except OSError as error:
                raise StoreError(
                    f"The disk is failing: {error.strerror}.\nThe last move may be lost."
                ) from None

    def run_pragma(self, pragma: str) -> None:
        """One that cannot be run inside a transaction. It waits only briefly for a lock."""
        with self._explained():
            self._set_busy_timeout(BRIEF_WAIT)
            self._connection.execute(f"PRAGMA {pragma}").fetchall()
            self._follow_the_journal()

    def copy_to(self, copy: Path) -> None:
        """Copy the store as it is at one moment, into one file. Without a write-ahead log, writers wait.

        A fault in this file raises `StoreError`, and one in writing the copy raises `OSError`.
        """
        source = self._connection
        with self._explained(), _blaming_the_copy(), closing(sqlite3.connect(copy)) as target:
            # Waiting for the disk, and checking the copy, are left until the lock has gone.
            target.execute("PRAGMA synchronous = OFF")
            try:
                self._begin(write=False, wait=COMMAND_PATIENCE)
                if not source.execute("SELECT 1 FROM sqlite_master").fetchone():
                    raise self._damaged("it is empty")
                with _blaming_the_copy():
                    source.backup(target)
            finally:
                source.rollback()
            target.execute("PRAGMA journal_mode = DELETE")
            (finding,) = target.execute("PRAGMA quick_check(1)").fetchone()
        if finding != "ok":
            raise self._damaged(finding.splitlines()[-1])
        with copy.open("r+b") as file:
            os.fsync(file.fileno())

    def _begin(self, write: bool, wait: float) -> int:
        """Begin a transaction, and return the file's format."""
        version = self._take_the_lock(write, wait)
        # With a log, SQLite would go on saving into a file that nobody can open again.
        if write and self._log is not None and self._inode_now() != self._inode:
            raise self._moved()
        if wait > LONGEST_DEAF and self._log is None:
            self._set_busy_timeout(wait)  # with no log, a commit waits for readers
        return version

    def _commit(self, write: bool) -> None:
        self._connection.commit()
        if write:
            self.make_safe_to_show()
        if self._log is None:  # no other process can take a log away from under this one
            with suppress(sqlite3.Error):  # the transaction stands, and the next one will try again
                self._follow_the_journal()

    def _set_busy_timeout(self, seconds: float) -> None:
        if seconds != self._busy_timeout:
            self._connection.execute(f"PRAGMA busy_timeout = {round(seconds * 1000)}")
            self._busy_timeout = seconds

    def _follow_the_journal(self) -> None:
        """With a write-ahead log, take over from SQLite the waiting for the disk."""
        sql = self._connection
        has_a_log = sql.execute("PRAGMA journal_mode").fetchone() == ("wal",)
        if has_a_log and self._log is None:
            with suppress(OSError):
                # SQLite takes no lock on this file, so closing it drops none.
                self._log = os.open(f"{sql.execute('PRAGMA database_list').fetchone()[2]}-wal", os.O_RDONLY)
                sql.execute("PRAGMA synchronous = NORMAL")
        elif not has_a_log and self._log is not None:
            sql.execute("PRAGMA synchronous = FULL")
            self._close_the_log()

    def _close_the_log(self) -> None:
        if self._log is not None:
            os.close(self._log)
            self._log = None

    def _take_the_lock(self, write: bool, wait: float) -> int:
        """Return the file's format. While the file keeps changing, the queue is moving, so wait again."""
        sql, waits, has_a_log = self._connection, 1, self._log is not None
        self._set_busy_timeout(min(wait, EAGER_WAIT if has_a_log else LONGEST_DEAF))
        # Under a log the first try is short, and nearly always enough, so the file is looked at after it.
        deadline, last_change = time.monotonic() + wait, None if has_a_log else self._last_change()
        while True:
            try:
                sql.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                return sql.execute("PRAGMA user_version").fetchone()[0]  # a plain BEGIN takes no lock
            except sqlite3.OperationalError as error:
                sql.rollback()
                if _code(error) != sqlite3.SQLITE_BUSY:
                    raise
                if last_change is None:
                    last_change = self._last_change()
                if time.monotonic() >= deadline:
                    if self._last_change() == last_change or waits == MOST_WAITS:
                        raise
                    deadline, last_change, waits = time.monotonic() + wait, self._last_change(), waits + 1

    def _last_change(self) -> int | None:
        """Of the write-ahead log, if there is one."""
        for file in self._files:
            with suppress(OSError):
                return file.stat().st_mtime_ns
        return None

    def _inode_now(self) -> int | None:
        with suppress(OSError):
            return self.path.stat().st_ino if self.path else None

    @contextmanager
    def _explained(self) -> Generator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise self._explanation(error) from None

    def _explanation(self, error: sqlite3.Error) -> StoreError:
        match _code(error):
            case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED | sqlite3.SQLITE_PROTOCOL:
                return Locked("Another program has locked the saved games.\nTry again soon.")
            case sqlite3.SQLITE_FULL:
                return CannotWrite(DISK_FULL)
            case sqlite3.SQLITE_IOERR:
                return CannotWrite("The disk is full, or failing.\nFree some space, then try again.")
            case sqlite3.SQLITE_READONLY if error.sqlite_errorcode == sqlite3.SQLITE_READONLY_DBMOVED:
                return self._moved()
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_PERM:
                return self._unwritable("it is read-only")
            case sqlite3.SQLITE_CANTOPEN:
                return self._unopened()
            case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
                return self._damaged(error)
            case _ if str(error).startswith(SIGNS_OF_DAMAGE):
                return self._damaged(error)
            case _:
                return StoreError(
                    f"SQLite {sqlite3.sqlite_version} refused a request: {error}.\n"
                    "Nothing was changed. Please report this as a bug in tabletui."
                )

    def _moved(self) -> CannotWrite:
        return CannotWrite(f"{self.path} was moved or replaced.\nStart tabletui again.")

    def _unopened(self) -> CannotWrite:
        """SQLite does not say why it could not open a file."""
        files = [self.path.parent, self.path] if self.path else []
        if any(os.access(file, os.F_OK) and not os.access(file, os.R_OK | os.W_OK) for file in files):
            return self._unwritable("it is read-only")
        if self.path and self.path.is_dir():
            return CannotWrite(f"{self.path} is a folder.\nMove it aside, then try again.")
        return CannotWrite(f"{self.path} cannot be opened.\nToo many files may be open. Try again soon.")

    def _unwritable(self, reason: str) -> CannotWrite:
        folder = self.path and self.path.parent
        return CannotWrite(
            f"Cannot save in {folder}: {reason}.\nMake it writable, or set TABLETUI_HOME to another."
        )

    def _damaged(self, error: sqlite3.Error | str) -> StoreError:
        advice = "It is untouched. Restore it from a backup, or move it aside to start afresh."
        return StoreError(f"{self.path} is damaged: {error}.\n{advice}")


class Database(SqliteFile):
    """The file in today's format, to which it is migrated if need be."""

    def __init__(self, path: Path | None, patience: float = PATIENCE) -> None:
        super().__init__(path)
        self._patience = patience
        # Kept apart because a backup's lock lets reads through, and stops writes.
        self._reads_are_locked = self._writes_are_locked = True  # so that the first look is brief
        try:
            # Find any fault now. Under a lock, the first transaction that gets through will find it.
            with suppress(Locked), self.transaction():
                pass
        except StoreError:
            self.close()
            raise
        self._reads_are_locked = self._writes_are_locked = False

    @contextmanager
    def transaction(self, *, write: bool = False) -> Generator[sqlite3.Connection]:
        """Wait out a lock once. After that, fail quickly until a transaction gets through.

        A read within another transaction is a part of that one, which is much quicker.
        """
        locked = self._writes_are_locked if write else self._reads_are_locked
        sql = self._connection
        try:
            if sql.in_transaction and not write:
                yield sql
                return
            try:
                self._begin_in_todays_format(write, BRIEF_WAIT if locked else self._patience)
                yield sql
                self._commit(write)
            finally:
                sql.rollback()
        except sqlite3.Error as error:
            if isinstance(explanation := self._explanation(error), Locked):
                self._reads_are_locked = self._writes_are_locked = True
            raise explanation from None
        self._reads_are_locked = False
        if write:
            self._writes_are_locked = False

    def _begin_in_todays_format(self, write: bool, wait: float) -> None:
        """Check the format each time, since a newer tabletui may migrate the file while this one runs."""
        while (version := self._begin(write, wait)) != migrations.latest():
            self._check_is_older(version)
            self._connection.rollback()
            # Another process may get there first.
            if self._begin(True, wait) == version:
                self._migrate(version)
            self._commit(write=True)

    def _migrate(self, version: int) -> None:
        if self.path and version > 0:
            try:
                migrations.keep_copy(self.path, version)
            except OSError as error:
                if error.errno in (errno.ENOSPC, errno.EDQUOT):
                    raise CannotWrite(DISK_FULL) from None
                raise self._unwritable(error.strerror or "no copy can be made") from None
        migrations.migrate(self._connection, version)

    def _check_is_older(self, version: int) -> None:
        if version > migrations.latest():
            raise StoreError(
                f"{self.path} was made by a newer tabletui, and is untouched.\nUpgrade tabletui to open it."
            )
        if version < 0 or (
            version == 0 and self._connection.execute("SELECT 1 FROM sqlite_master").fetchone()
        ):
            raise StoreError(
                f"{self.path} is another program's database.\nIt is untouched: move it aside to start afresh."
            )


@contextmanager
def _blaming_the_copy() -> Generator[None]:
    """SQLite does not say which of two files failed, but only the copy is opened or written here."""
    try:
        yield
    except sqlite3.Error as error:
        match _code(error):
            case sqlite3.SQLITE_FULL:
                raise OSError("its disk is full") from None
            case sqlite3.SQLITE_IOERR if error.sqlite_errorcode != sqlite3.SQLITE_IOERR_READ:
                raise OSError("its disk is full, or failing") from None
            case sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_READONLY | sqlite3.SQLITE_PERM:
                raise OSError("no file can be made in it") from None
            case _:
                raise


def _code(error: sqlite3.Error) -> int:
    """SQLite's primary result code, or 0 for an error that Python raised itself."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
