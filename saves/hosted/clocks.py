"""Deadlines, stored as times so that they outlast the server."""

from msgspec import Struct

from ..database import Database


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
    """With no clock running this writes nothing, so an idle server leaves its disk alone."""
    with database.transaction(write=True) as sql:
        sql.execute("UPDATE server SET alive_at = ? WHERE EXISTS (SELECT 1 FROM clocks)", (now,))


def give_back(database: Database, now: float) -> None:
    """Add the time since `note_alive` to every clock, up to a whole turn."""
    with database.transaction(write=True) as sql:
        sql.execute(
            """UPDATE clocks SET due = min(
                due + max(0, :now - (SELECT alive_at FROM server)),
                :now + (SELECT turn_seconds FROM games WHERE id = clocks.game)
            )""",
            {"now": now},
        )
        sql.execute("UPDATE server SET alive_at = ?", (now,))
