"""The people whom a store knows, and what it remembers for each."""

import sqlite3
from contextlib import suppress

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from .database import Database, StoreError
from .seats import UNKNOWN_NAME, USUAL_NAME, YOU

LOCAL = 1
SERVER = 0  # who moves the bots at shared tables, and has no seat


class LastSetup(Struct, frozen=True):
    variant: str = ""
    seats: tuple[str, ...] = ()  # as `--seats` spells them
    open_hands: bool = False
    turn_seconds: int = 0  # this and the next are a shared table's
    private: bool = False


class Memory(Struct, frozen=True):
    """Choices that the app remembers, and that are not worth a line in the settings."""

    game: str = ""  # the last that was set up
    variant: str = ""  # this and the seats are that game's, as 0.1.0 stored them
    seats: tuple[str, ...] = ()
    tutorials_offered: tuple[str, ...] = ()
    lessons_done: tuple[str, ...] = ()
    setups: dict[str, LastSetup] = {}  # by game, with " shared" after it for a server's table

    def setup_of(self, game_id: str) -> LastSetup:
        """How a game was last set up. Version 0.1.0 kept only the last game's setup."""
        only_one = LastSetup(self.variant, self.seats) if game_id == self.game else LastSetup()
        return self.setups.get(game_id, only_one)


class Players:
    def __init__(self, database: Database) -> None:
        self._database = database
        # What was last read, which serves while the store cannot be.
        self._names: dict[int, str] = {}
        self._memories: dict[int, Memory] = {}

    def name(self, player: int) -> str:
        with suppress(StoreError), self._database.transaction() as sql:
            self._names[player] = _name(sql, player)
        return self._names.get(player, USUAL_NAME)

    def rename(self, player: int, name: str) -> None:
        with self._database.transaction() as sql:
            old_name = _name(sql, player)
        if name != old_name:
            with self._database.transaction(write=True) as sql:
                set_name(sql, player, name)
        self._names[player] = name

    def memory(self, player: int) -> Memory:
        with suppress(StoreError), self._database.transaction() as sql:
            self._memories[player] = _memory(sql, player)
        return self._memories.setdefault(player, Memory())

    def remember(self, player: int, memory: Memory) -> None:
        """Keep what the caller changed in the last `memory()`, whose other fields may be out of date."""
        with self._database.transaction(write=True) as sql:
            stored = _memory(sql, player)
            given = asdict(self._memories.get(player, stored))
            changes = {field: value for field, value in asdict(memory).items() if value != given[field]}
            # These only grow, so what another terminal has added stays.
            changes["tutorials_offered"] = _union(stored.tutorials_offered, memory.tutorials_offered)
            changes["lessons_done"] = _union(stored.lessons_done, memory.lessons_done)
            changed = {game: new for game, new in memory.setups.items() if new != given["setups"].get(game)}
            merged = replace(stored, **changes | {"setups": stored.setups | changed})
            text = msgspec.json.encode(merged).decode()
            sql.execute("UPDATE players SET memory = ? WHERE id = ?", (text, player))
        self._memories[player] = merged


def set_name(sql: sqlite3.Connection, player: int, name: str) -> None:
    sql.execute("UPDATE players SET name = ? WHERE id = ?", (name, player))
    sql.execute("UPDATE seats SET name = ? WHERE player = ? AND (kind = ? OR profile)", (name, player, YOU))
    # So that every table at which they sit reads the new name.
    sql.execute(
        """UPDATE games SET revision = revision + 1
        WHERE NOT finished AND id IN (SELECT game FROM seats WHERE player = ?)""",
        (player,),
    )


def merge_memories(sql: sqlite3.Connection, kept: int, gone: int) -> None:
    """Join two players' memories. Where they differ, the kept player's holds."""
    own, other = _memory(sql, kept), _memory(sql, gone)
    merged = replace(
        own,
        tutorials_offered=_union(own.tutorials_offered, other.tutorials_offered),
        lessons_done=_union(own.lessons_done, other.lessons_done),
        setups=other.setups | own.setups,
    )
    sql.execute("UPDATE players SET memory = ? WHERE id = ?", (msgspec.json.encode(merged).decode(), kept))


def _union(old: tuple[str, ...], new: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(old + new))


def _name(sql: sqlite3.Connection, player: int) -> str:
    row = sql.execute("SELECT name FROM players WHERE id = ?", (player,)).fetchone()
    return row[0] if row else UNKNOWN_NAME


def _memory(sql: sqlite3.Connection, player: int) -> Memory:
    """A player's memory. It is empty if it is damaged, or they have just been merged into another."""
    row = sql.execute("SELECT memory FROM players WHERE id = ?", (player,)).fetchone()
    try:
        return msgspec.json.decode(row[0], type=Memory) if row else Memory()
    except msgspec.MsgspecError:
        return Memory()
