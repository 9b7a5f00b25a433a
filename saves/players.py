"""The people whom a store knows, and what it remembers for each."""

import msgspec
from msgspec import Struct

from .database import Database
from .seats import YOU

LOCAL = 1
GUEST = "guest "


class Memory(Struct, frozen=True):
    """Choices that the app remembers, and that are not worth a line in the settings."""

    game: str = ""
    variant: str = ""
    seats: tuple[str, ...] = ()
    tutorials_offered: tuple[str, ...] = ()


class Players:
    def __init__(self, database: Database) -> None:
        self._database = database

    def admit(self, key: str, suggested_name: str) -> tuple[int, str]:
        """Return the id and the name of the player with this key, who may be new."""
        find = "SELECT id, name FROM players WHERE key = ?"
        with self._database.transaction() as sql:
            if known := sql.execute(find, (key,)).fetchone():
                return known
        with self._database.transaction(write=True) as sql:
            sql.execute("INSERT OR IGNORE INTO players (key, name) VALUES (?, ?)", (key, suggested_name))
            return sql.execute(find, (key,)).fetchone()

    def name(self, player: int) -> str:
        with self._database.transaction() as sql:
            return sql.execute("SELECT name FROM players WHERE id = ?", (player,)).fetchone()[0]

    def rename(self, player: int, name: str) -> None:
        if name != self.name(player):
            with self._database.transaction(write=True) as sql:
                sql.execute("UPDATE players SET name = ? WHERE id = ?", (name, player))
                sql.execute("UPDATE seats SET name = ? WHERE player = ? AND kind = ?", (name, player, YOU))
                # So that every table at which they sit reads the new name.
                sql.execute(
                    """UPDATE games SET revision = revision + 1
                    WHERE NOT finished AND id IN (SELECT game FROM seats WHERE player = ?)""",
                    (player,),
                )

    def memory(self, player: int) -> Memory:
        with self._database.transaction() as sql:
            text = sql.execute("SELECT memory FROM players WHERE id = ?", (player,)).fetchone()[0]
        try:
            return msgspec.json.decode(text, type=Memory)
        except msgspec.MsgspecError:
            return Memory()

    def remember(self, player: int, memory: Memory) -> None:
        with self._database.transaction(write=True) as sql:
            sql.execute(
                "UPDATE players SET memory = ? WHERE id = ?", (msgspec.json.encode(memory).decode(), player)
            )

    def with_key_like(self, start: str) -> list[int]:
        with self._database.transaction() as sql:
            return [
                player for (player,) in sql.execute("SELECT id FROM players WHERE key LIKE ?", (f"{start}%",))
            ]

    def forget(self, player: int) -> None:
        with self._database.transaction(write=True) as sql:
            sql.execute("UPDATE seats SET player = NULL, deleted = 1 WHERE player = ?", (player,))
            sql.execute("DELETE FROM players WHERE id = ?", (player,))
