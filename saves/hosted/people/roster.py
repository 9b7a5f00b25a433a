"""A server's players as its host sees them: who is online, enrolled or banned."""

import sqlite3
import time
from collections.abc import Collection
from typing import NamedTuple
from unicodedata import normalize

from ....core.game import BadInput
from ...database import Database

BANNED = "the host has banned this player"
REMOVED = "the host has removed this player"
IS_SERVED = "key GLOB 'player *'"  # as SQL, of a row of `players` that is a server's, and not a profile


class Member(NamedTuple):
    player: int
    name: str
    online: bool  # as the server last noted, which is out of date if it was killed
    banned: bool
    last_seen: float | None  # seconds since 1970


def everybody(database: Database) -> list[Member]:
    with database.transaction() as sql:
        query = f"SELECT id, name, online, banned, last_seen FROM players WHERE {IS_SERVED}"
        found = [
            Member(id, name, bool(online), bool(banned), seen)
            for id, name, online, banned, seen in sql.execute(query)
        ]
    return sorted(found, key=lambda member: member.name.casefold())


def named(database: Database, name: str) -> Member | None:
    """Find a member by name, in any letter case."""
    wanted = normalize("NFC", name).strip().casefold()
    return next((each for each in everybody(database) if each.name.casefold() == wanted), None)


def lately_seen(database: Database, most: int) -> dict[int, str]:
    """The names of players who have a place and no ban, by id, with the latest seen first."""
    with database.transaction() as sql:
        query = f"""SELECT id, name FROM players WHERE {IS_SERVED} AND visiting IS NULL AND NOT banned
            ORDER BY last_seen DESC, id DESC LIMIT ?"""
        return dict(sql.execute(query, (most,)).fetchall())


def why_kept_out(sql: sqlite3.Connection, player: int) -> str:
    """`BANNED`, `REMOVED` or nothing. No id is used twice, so a missing player has been removed."""
    row = sql.execute("SELECT banned FROM players WHERE id = ?", (player,)).fetchone()
    if row is None:
        return REMOVED
    return BANNED if row[0] else ""


def check_welcome(sql: sqlite3.Connection, player: int) -> None:
    if reason := why_kept_out(sql, player):
        raise BadInput(reason)


def is_enrolled(database: Database, player: int) -> bool:
    with database.transaction() as sql:
        query = "SELECT 1 FROM players WHERE id = ? AND enrolled"
        return sql.execute(query, (player,)).fetchone() is not None


def note_online(sql: sqlite3.Connection, players: Collection[int]) -> None:
    """These players are online, and nobody else is."""
    is_here = f"(id IN ({', '.join(map(str, players))}))"
    sql.execute(
        f"UPDATE players SET online = {is_here}, last_seen = ? WHERE online != {is_here}", (time.time(),)
    )


def note_seen(sql: sqlite3.Connection, players: Collection[int]) -> None:
    sql.executemany("UPDATE players SET last_seen = ? WHERE id = ?", [(time.time(), id) for id in players])


def note_addresses(sql: sqlite3.Connection, ssh_command: str, web_url: str) -> None:
    sql.execute("UPDATE server SET ssh_command = ?, web_url = ?", (ssh_command, web_url))


def addresses(database: Database) -> tuple[str, str]:
    """How the server was reached when it last ran, by SSH and on the web. Nothing, if it was not."""
    with database.transaction() as sql:
        return sql.execute("SELECT ssh_command, web_url FROM server").fetchone()
