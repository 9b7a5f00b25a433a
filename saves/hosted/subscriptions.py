"""Each player's secret topic for notices, and whether they want any."""

import sqlite3
import time
from math import ceil

from ...core.game import BadInput
from ...core.wording import count
from ..database import Database
from .codes import new_code
from .people import roster

TOPIC_LENGTH = 16  # which makes 79 bits
SECONDS_BETWEEN_TESTS = 30


def topic(database: Database, player: int, *, to_show: bool = False) -> str:
    """A player's topic, which is made when it is first needed."""
    query = "SELECT topic FROM subscriptions WHERE player = ? AND seen >= ?"
    with database.transaction() as sql:
        if found := sql.execute(query, (player, to_show)).fetchone():
            return found[0]
    with database.transaction(write=True) as sql:
        _make_row(sql, player, seen=to_show)
        return sql.execute(query, (player, to_show)).fetchone()[0]


def replace_topic(sql: sqlite3.Connection, player: int) -> None:
    sql.execute("UPDATE subscriptions SET topic = ? WHERE player = ?", (_new_topic(), player))


def is_seen(database: Database, player: int) -> bool:
    """Whether the player has been shown their topic, or has made a choice."""
    with database.transaction() as sql:
        query = "SELECT 1 FROM subscriptions WHERE player = ? AND seen"
        return sql.execute(query, (player,)).fetchone() is not None


def is_wanted(database: Database, player: int) -> bool:
    with database.transaction() as sql:
        query = "SELECT 1 FROM subscriptions WHERE player = ? AND NOT wanted"
        return sql.execute(query, (player,)).fetchone() is None


def set_wanted(database: Database, player: int, *, wanted: bool) -> None:
    with database.transaction(write=True) as sql:
        _make_row(sql, player, seen=True)
        sql.execute("UPDATE subscriptions SET wanted = ? WHERE player = ?", (wanted, player))


def ask_for_a_test(database: Database, player: int) -> None:
    now = time.time()
    with database.transaction(write=True) as sql:
        _make_row(sql, player, seen=True)
        (last,) = sql.execute("SELECT tested_at FROM subscriptions WHERE player = ?", (player,)).fetchone()
        if last is not None and 0 <= now - last < SECONDS_BETWEEN_TESTS:
            wait = count(ceil(last + SECONDS_BETWEEN_TESTS - now), "second")
            raise BadInput(f"You have just asked for a test. Wait {wait} before another.")
        sql.execute(
            "UPDATE subscriptions SET tested_at = ?, tested_topic = topic WHERE player = ?", (now, player)
        )


def _make_row(sql: sqlite3.Connection, player: int, *, seen: bool) -> None:
    roster.check_welcome(sql, player)
    sql.execute(
        """INSERT INTO subscriptions (player, topic, seen) VALUES (?, ?, ?)
        ON CONFLICT (player) DO UPDATE SET seen = max(seen, excluded.seen)""",
        (player, _new_topic(), seen),
    )


def _new_topic() -> str:
    return new_code(TOPIC_LENGTH).lower()
