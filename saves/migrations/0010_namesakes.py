"""Number a server's namesakes for good. Whoever came first keeps the name."""

import sqlite3

from ..names import distinct_names
from ..seats import RESERVED_NAMES


def migrate(sql: sqlite3.Connection) -> None:
    players = sql.execute("SELECT id, name FROM players WHERE key GLOB 'player *' ORDER BY id").fetchall()
    names = distinct_names([*RESERVED_NAMES, *(name for _, name in players)])[len(RESERVED_NAMES) :]
    for (player, old), new in zip(players, names, strict=True):
        if new != old:
            sql.execute("UPDATE players SET name = ? WHERE id = ?", (new, player))
            sql.execute("UPDATE seats SET name = ? WHERE player = ? AND kind = 'you'", (new, player))
