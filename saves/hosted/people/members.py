"""A server's players, each with a name that is theirs alone.

A newcomer is only visiting until they are given a place. One who leaves without it is forgotten.
"""

import os
import secrets
import sqlite3

from ....core.game import BadInput
from ...database import Database
from ...names import free_name, is_taken
from ...players import set_name
from ...progress.puzzle_days import GAPS
from ...seats import RESERVED_NAMES
from .. import journal
from . import roster
from .roster import IS_SERVED

# As SQL, of a row of `puzzles`. One of the starter set begins a step from being learnt.
ANSWERED = f"(game IS NOT NULL OR due IS NULL OR solved != {len(GAPS) - 1})"


def add_visitor(database: Database, name: str) -> int:
    """Make a player, with a number after their name if it is taken."""
    with database.transaction(write=True) as sql:
        _forget_the_departed(sql)
        return _insert(sql, free_name(name, _names(sql, but=None)), os.getpid())


def add(sql: sqlite3.Connection, name: str) -> int:
    """Make a player who has a place from the start."""
    _forget_the_departed(sql)
    _check_free(sql, name, but=None)
    return _insert(sql, name, None)


def _forget_the_departed(sql: sqlite3.Connection) -> None:
    """A process that is killed, or loses its link, does not clear up after itself."""
    visitors = sql.execute("SELECT id, visiting FROM players WHERE visiting IS NOT NULL").fetchall()
    sql.executemany("DELETE FROM players WHERE id = ?", [(id,) for id, pid in visitors if not _runs(pid)])


def _insert(sql: sqlite3.Connection, name: str, visiting: int | None) -> int:
    row = f"player {secrets.token_hex(8)}", name, visiting
    return sql.execute("INSERT INTO players (key, name, visiting) VALUES (?, ?, ?)", row).lastrowid or 0


def forget(database: Database, visitor: int) -> None:
    with database.transaction(write=True) as sql:
        sql.execute("DELETE FROM players WHERE id = ? AND visiting IS NOT NULL", (visitor,))


def is_visiting(database: Database, player: int) -> bool:
    with database.transaction() as sql:
        query = "SELECT 1 FROM players WHERE id = ? AND visiting IS NOT NULL"
        return sql.execute(query, (player,)).fetchone() is not None


def has_answered_a_puzzle(database: Database, player: int) -> bool:
    with database.transaction() as sql:
        query = f"SELECT 1 FROM puzzles WHERE player = ? AND {ANSWERED}"
        return sql.execute(query, (player,)).fetchone() is not None


def places_taken(sql: sqlite3.Connection) -> int:
    return sql.execute(f"SELECT count(*) FROM players WHERE {IS_SERVED} AND visiting IS NULL").fetchone()[0]


def give_place(sql: sqlite3.Connection, player: int) -> None:
    sql.execute("UPDATE players SET visiting = NULL WHERE id = ?", (player,))


def rename(database: Database, player: int, name: str) -> None:
    with database.transaction(write=True) as sql:
        roster.check_welcome(sql, player)
        (old,) = sql.execute("SELECT name FROM players WHERE id = ?", (player,)).fetchone()
        set_free_name(sql, player, name)
        if name != old:
            journal.note(sql, f"{old} is now called {name}")


def set_free_name(sql: sqlite3.Connection, player: int, name: str) -> None:
    _check_free(sql, name, but=player)
    set_name(sql, player, name)


def _check_free(sql: sqlite3.Connection, name: str, but: int | None) -> None:
    if is_taken(name, _names(sql, but)):
        raise BadInput(f"the name {name} is taken here, or looks like one that is. Choose another.")


def _names(sql: sqlite3.Connection, but: int | None) -> list[str]:
    rows = sql.execute(f"SELECT name FROM players WHERE {IS_SERVED} AND id IS NOT ?", (but,))
    return [*RESERVED_NAMES, *(name for (name,) in rows)]


def _runs(pid: int) -> bool:
    try:
        os.kill(pid, 0)
    except OSError:
        return False
    return True
