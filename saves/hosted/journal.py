"""What has happened in other processes, waiting for the server to log it and tell the open sessions.

An entry is written in the transaction that it describes, so none is lost while no server runs.
"""

import sqlite3
import time
from typing import Literal, NamedTuple

from ..database import Database

HostCommand = Literal["enrol", "rename", "ban", "unban", "remove", "close"]
READ_AT_ONCE = 100


class Entry(NamedTuple):
    id: int
    at: float  # seconds since 1970
    text: str
    command: HostCommand | None
    player: int | None
    game: int | None


def note(
    sql: sqlite3.Connection, text: str, command: HostCommand | None = None, player: int | None = None
) -> None:
    """Add an entry. Its text goes to the log, so it must hold no pass and no message."""
    row = time.time(), text, command, player
    sql.execute("INSERT INTO journal (at, text, command, player) VALUES (?, ?, ?, ?)", row)


def entries_after(database: Database, last: int) -> list[Entry]:
    with database.transaction() as sql:
        query = f"SELECT {', '.join(Entry._fields)} FROM journal WHERE id > ? ORDER BY id LIMIT ?"
        return [Entry(*row) for row in sql.execute(query, (last, READ_AT_ONCE))]


def drop_up_to(sql: sqlite3.Connection, last: int) -> None:
    sql.execute("DELETE FROM journal WHERE id <= ?", (last,))
