"""Which player an SSH key belongs to."""

import sqlite3

from ...database import Database

MOST_KEYS = 10


def owner(database: Database, key: str) -> int | None:
    with database.transaction() as sql:
        row = sql.execute("SELECT player FROM keys WHERE key = ?", (key,)).fetchone()
    return row[0] if row else None


def keys_of(database: Database, player: int) -> list[str]:
    """Oldest first."""
    with database.transaction() as sql:
        query = "SELECT key FROM keys WHERE player = ? ORDER BY rowid"
        return [key for (key,) in sql.execute(query, (player,))]


def add(sql: sqlite3.Connection, player: int, key: str) -> bool:
    """Give a player a key, unless it has an owner. Say whether it was added."""
    return bool(sql.execute("INSERT OR IGNORE INTO keys VALUES (?, ?)", (key, player)).rowcount)


def remove(sql: sqlite3.Connection, player: int, key: str) -> None:
    sql.execute("DELETE FROM keys WHERE key = ? AND player = ?", (key, player))
