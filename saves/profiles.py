"""The people who play on this machine, each with their own games, records and puzzles."""

import secrets
import sqlite3
from collections.abc import Iterable

from msgspec.structs import replace

from ..core.game import BadInput
from .names import checked_name
from .players import LOCAL
from .seats import HUMAN, Seat, is_proper
from .store import Store

PROFILE = "profile "  # how the key of each but the first begins


def profiles(store: Store) -> dict[int, str]:
    """Their names by id, the first profile first."""
    with store.database.transaction() as sql:
        return _profiles(sql)


def find_or_add(store: Store, name: str) -> int:
    name = checked_name(name)
    if found := named(profiles(store), name):
        return found
    with store.database.transaction(write=True) as sql:
        if found := named(_profiles(sql), name):
            return found  # another process was first
        key = PROFILE + secrets.token_hex(8)
        return sql.execute("INSERT INTO players (key, name) VALUES (?, ?)", (key, name)).lastrowid or 0


def delete(store: Store, player: int) -> None:
    """Delete a profile and its games. One that it played with another profile stays on the other's list."""
    if player == LOCAL:
        raise BadInput("the first profile cannot be deleted")
    for saved in store.games(player):
        store.delete(saved.id, player)
    with store.database.transaction(write=True) as sql:
        sql.execute("UPDATE seats SET player = NULL, deleted = 1 WHERE player = ?", (player,))
        sql.execute("DELETE FROM players WHERE id = ?", (player,))


def with_profiles(store: Store, player: int, seats: Iterable[Seat]) -> tuple[Seat, ...]:
    """Give each human seat to the profile of that name, if there is one. A server's players have none."""
    others = profiles(store)
    if not others.pop(player, None):
        return tuple(seats)
    given: list[Seat] = []
    for seat in seats:
        if seat.kind == HUMAN and is_proper(seat.name) and (profile := named(others, seat.name)):
            seat = replace(seat, name=others.pop(profile), player=profile, profile=True)
        given.append(seat)
    return tuple(given)


def _profiles(sql: sqlite3.Connection) -> dict[int, str]:
    query = "SELECT id, name FROM players WHERE id = ? OR key GLOB ? ORDER BY id"
    return dict(sql.execute(query, (LOCAL, f"{PROFILE}*")).fetchall())


def named(known: dict[int, str], name: str) -> int | None:
    """Find a profile, in any letter case. The first, whose name is edited by hand, hides no other."""
    wanted = name.casefold()
    return next((player for player, other in reversed(known.items()) if other.casefold() == wanted), None)
