"""A player's browsers, each known by a random cookie, and links that sign one in. Only hashes are kept."""

import secrets
import sqlite3
import time
from hashlib import sha256

from ....core.game import BadInput
from ...database import Database
from ..codes import new_code

MOST_BROWSERS = 10  # a player. The oldest is then signed out
LINK_MINUTES = 10
LINK_LENGTH = 16  # which makes 79 bits


def add(sql: sqlite3.Connection, player: int) -> str:
    """Sign a browser in, and return its cookie."""
    cookie = secrets.token_urlsafe(24)
    sql.execute("INSERT INTO browsers (hash, player) VALUES (?, ?)", (_hashed(cookie), player))
    own = "SELECT id FROM browsers WHERE player = ? AND link_expires IS NULL ORDER BY id DESC"
    sql.execute(f"DELETE FROM browsers WHERE id IN ({own} LIMIT -1 OFFSET ?)", (player, MOST_BROWSERS))
    return cookie


def owner(database: Database, cookie: str) -> int | None:
    with database.transaction() as sql:
        query = "SELECT player FROM browsers WHERE hash = ? AND link_expires IS NULL"
        row = sql.execute(query, (_hashed(cookie),)).fetchone()
    return row[0] if row else None


def count(database: Database, player: int) -> int:
    with database.transaction() as sql:
        query = "SELECT count(*) FROM browsers WHERE player = ? AND link_expires IS NULL"
        return sql.execute(query, (player,)).fetchone()[0]


def remove(sql: sqlite3.Connection, secret: str) -> bool:
    """Sign out the browser with this cookie, or use up the link with this code. Say whether there was one."""
    return bool(sql.execute("DELETE FROM browsers WHERE hash = ?", (_hashed(secret),)).rowcount)


def remove_all(sql: sqlite3.Connection, player: int, but: str = "") -> None:
    sql.execute("DELETE FROM browsers WHERE player = ? AND hash != ?", (player, _hashed(but)))


def new_link(sql: sqlite3.Connection, player: int) -> str:
    """Make a link's code, which is too long to guess. Any earlier link stops working."""
    code = new_code(LINK_LENGTH)
    sql.execute("DELETE FROM browsers WHERE player = ? AND link_expires IS NOT NULL", (player,))
    row = _hashed(code), player, time.time() + 60 * LINK_MINUTES
    sql.execute("INSERT INTO browsers (hash, player, link_expires) VALUES (?, ?, ?)", row)
    return code


def owner_of_link(sql: sqlite3.Connection, code: str) -> int:
    query = "SELECT player FROM browsers WHERE hash = ? AND link_expires > ?"
    if (row := sql.execute(query, (_hashed(code), time.time())).fetchone()) is None:
        raise BadInput(
            f"that link works once, and for {LINK_MINUTES} minutes; get a new one, or use your pass"
        )
    return row[0]


def _hashed(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()
