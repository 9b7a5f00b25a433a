"""Deadlines, stored as times so that they outlast the server."""

from msgspec import Struct

from ..database import Database

NOTE_ALIVE = "UPDATE server SET alive_at = ? WHERE EXISTS (SELECT 1 FROM clocks)"


class Deadline(Struct, frozen=True):
    turns_played: int
    seat: int
    due: float  # seconds since 1970


def deadline(database: Database, game_id: int) -> Deadline | None:
    with database.transaction() as sql:
        row = sql.execute("SELECT turns_played, seat, due FROM clocks WHERE game = ?", (game_id,)).fetchone()
    return Deadline(*row) if row else None


def set_deadline(database: Database, game_id: int, new: Deadline | None) -> None:
    with database.transaction(write=True) as sql:
        if new is None:
            sql.execute("DELETE FROM clocks WHERE game = ?", (game_id,))
        else:
            row = game_id, new.turns_played, new.seat, new.due
            sql.execute("INSERT OR REPLACE INTO clocks VALUES (?, ?, ?, ?)", row)


def due_by(database: Database, moment: float) -> list[int]:
    with database.transaction() as sql:
        return [game_id for (game_id,) in sql.execute("SELECT game FROM clocks WHERE due <= ?", (moment,))]


def note_alive(database: Database, now: float) -> None:
    """Record that the server is up. With no clock running this writes nothing, and leaves the disk alone."""
    with database.transaction(write=True) as sql:
        sql.execute(NOTE_ALIVE, (now,))


def downtime(database: Database, now: float) -> float:
    """The seconds since the server was last known to be up."""
    with database.transaction() as sql:
        return max(0, now - sql.execute("SELECT alive_at FROM server").fetchone()[0])


def give_back(database: Database, seconds: float, now: float) -> None:
    """Add time to every deadline, up to a whole turn, and record that the server is up."""
    with database.transaction(write=True) as sql:
        sql.execute(
            """UPDATE clocks
            SET due = min(due + ?, ? + (SELECT turn_seconds FROM games WHERE id = clocks.game))""",
            (seconds, now),
        )
        sql.execute(NOTE_ALIVE, (now,))
