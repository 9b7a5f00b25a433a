"""Which player an SSH key is. A one-time code makes two keys the same player."""

import sqlite3
import time

from ...core.game import BadInput
from ..database import Database
from ..players import GUEST
from .codes import Guesser, look_up, new_code

FINGERPRINT = "SHA256:"  # how every SSH key's begins
CODE_LENGTH = 8
CODE_MINUTES = 10
MOST_KEYS = 10


def owner(database: Database, key: str) -> int | None:
    with database.transaction() as sql:
        return _owner(sql, key)


def enrol(database: Database, key: str, name: str, most_players: int | None) -> int | None:
    """Make a player for a key, unless the server remembers as many as it may."""
    with database.transaction(write=True) as sql:
        if known := _owner(sql, key):
            return known
        remembered = "SELECT count(*) FROM players WHERE key LIKE ?"
        if (
            most_players is not None
            and sql.execute(remembered, (f"{FINGERPRINT}%",)).fetchone()[0] >= most_players
        ):
            return None
        return sql.execute("INSERT INTO players (key, name) VALUES (?, ?)", (key, name)).lastrowid


def keys_of(database: Database, player: int) -> list[str]:
    """Oldest first."""
    with database.transaction() as sql:
        return _keys_of(sql, player)


def offer_code(database: Database, player: int) -> str:
    """Make the code with which another key can become this player. It replaces any earlier one."""
    code = new_code(CODE_LENGTH)
    with database.transaction(write=True) as sql:
        row = player, code, time.time() + 60 * CODE_MINUTES
        sql.execute("INSERT OR REPLACE INTO link_codes VALUES (?, ?, ?)", row)
    return code


def link(database: Database, player: int, guesser: Guesser, code: str) -> int:
    """Give the guesser's keys and games to the player whose code this is, and return that player."""
    query = "SELECT player FROM link_codes WHERE code = :code AND expires > :now"
    target = look_up(database, guesser, query, code)
    if target == player:
        raise BadInput("that code is your own; enter it after logging in with the other key")
    with database.transaction(write=True) as sql:
        if target is None or not sql.execute("DELETE FROM link_codes WHERE player = ?", (target,)).rowcount:
            raise BadInput(f"that code is wrong, used, or more than {CODE_MINUTES} minutes old")
        keys = _keys_of(sql, player) or [guesser.key]
        if _owner(sql, guesser.key) not in (None, player):
            raise BadInput("this key has been linked already; connect again")
        if len(keys) + len(_keys_of(sql, target)) > MOST_KEYS:
            raise BadInput(f"a player has at most {MOST_KEYS} keys; remove one first")
        _hand_over(sql, player, target)
        sql.execute("DELETE FROM players WHERE id = ?", (player,))
        sql.executemany("INSERT INTO linked_keys VALUES (?, ?)", [(key, target) for key in keys])
    return target


def remove(database: Database, player: int, key: str) -> None:
    with database.transaction(write=True) as sql:
        first, *others = _keys_of(sql, player)
        if not others:
            raise BadInput("your only key cannot be removed")
        if key == first:
            key = others[0]  # which moves up to take its place
            sql.execute("UPDATE players SET key = ? WHERE id = ?", (key, player))
        sql.execute("DELETE FROM linked_keys WHERE key = ? AND player = ?", (key, player))
        # Whoever had the key may have made a code with it.
        sql.execute("DELETE FROM link_codes WHERE player = ?", (player,))


def _hand_over(sql: sqlite3.Connection, player: int, target: int) -> None:
    ids = {"old": player, "new": target}
    if sql.execute(
        """SELECT 1 FROM games JOIN seats ON seats.game = id
        WHERE shared AND NOT finished AND player = :old AND kind = 'you' AND NOT resigned""",
        ids,
    ).fetchone():
        raise BadInput("this key has a seat at a shared table; finish that game, or resign, first")
    # Where the two played each other, one person cannot have both results.
    sql.execute(
        """UPDATE seats SET player = NULL, deleted = 1
        WHERE player = :old AND game IN (SELECT game FROM seats WHERE player = :new)""",
        ids,
    )
    sql.execute("UPDATE seats SET player = :new WHERE player = :old", ids)
    sql.execute("UPDATE OR IGNORE dailies SET player = :new WHERE player = :old", ids)
    sql.execute("UPDATE OR IGNORE puzzles SET player = :new WHERE player = :old", ids)
    sql.execute("UPDATE messages SET player = :new WHERE player = :old", ids)
    sql.execute("UPDATE OR IGNORE mutes SET player = :new WHERE player = :old AND muted != :new", ids)
    sql.execute("UPDATE OR IGNORE mutes SET muted = :new WHERE muted = :old AND player != :new", ids)


def _owner(sql: sqlite3.Connection, key: str) -> int | None:
    query = "SELECT id FROM players WHERE key = :key UNION SELECT player FROM linked_keys WHERE key = :key"
    row = sql.execute(query, {"key": key}).fetchone()
    return row[0] if row else None


def _keys_of(sql: sqlite3.Connection, player: int) -> list[str]:
    first = sql.execute("SELECT key FROM players WHERE id = ? AND key NOT LIKE ?", (player, f"{GUEST}%"))
    others = sql.execute("SELECT key FROM linked_keys WHERE player = ? ORDER BY rowid", (player,))
    return [key for (key,) in (*first, *others)]
