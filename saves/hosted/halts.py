"""Where a plug-in's fault has stopped a shared table. The server notes it, so that players can be told."""

from ..database import Database


def is_halted(database: Database, game_id: int, cursor: int) -> bool:
    with database.transaction() as sql:
        row = sql.execute("SELECT 1 FROM halts WHERE game = ? AND cursor = ?", (game_id, cursor)).fetchone()
    return row is not None


def note_halt(database: Database, game_id: int, cursor: int) -> None:
    with database.transaction(write=True) as sql:
        sql.execute("INSERT OR REPLACE INTO halts VALUES (?, ?)", (game_id, cursor))
