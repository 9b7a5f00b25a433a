"""The steps that bring a store up to date. The file numbered N turns format N - 1 into format N.

A released step is never changed: to change the tables, add the next file. It is SQL, or else Python with a
function `migrate`.
"""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from importlib import import_module
from pathlib import Path

STEPS = sorted(Path(__file__).parent.glob("[0-9]*"))


def latest() -> int:
    return len(STEPS)


def migrate(sql: sqlite3.Connection, version: int) -> None:
    """Run every step after `version`, inside the caller's transaction."""
    for step in STEPS[version:]:
        if step.suffix == ".py":
            import_module(f".{step.stem}", __package__).migrate(sql)
        else:
            for statement in _statements(step.read_text("utf-8")):
                sql.execute(statement)
    sql.execute(f"PRAGMA user_version = {latest()}")


def keep_copy(path: Path, version: int) -> None:
    """Copy a store beside itself, whole or not at all. The caller holds its write lock."""
    copy = path.with_stem(f"{path.stem}.format-{version}")
    draft = copy.with_name(f".{copy.name}.draft")
    try:
        draft.write_bytes(b"")
        shutil.copymode(path, draft)
        # SQLite must do the reading: closing the file any other way would drop this process's locks on it.
        with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(draft)) as target:
            target.execute("PRAGMA journal_mode = OFF")
            source.backup(target)
            target.execute("PRAGMA journal_mode = DELETE")  # if the store has a write-ahead log
        draft.replace(copy)
    finally:
        draft.unlink(missing_ok=True)


def _statements(script: str) -> Iterator[str]:
    """Split a script, since `executescript` would commit the transaction."""
    statement = ""
    for piece in script.split(";"):
        statement += piece + ";"
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
    yield statement
