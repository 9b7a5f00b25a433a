"""The changes that only a host makes. Each is one transaction, with its entry in the journal."""

import sqlite3
import time

import msgspec

from ....core.game import BadInput
from ...database import Database
from ...saved_game import SavedGame
from ...seats import OPEN_NAME, Settlement
from .. import journal
from . import browsers, members, passes, roster
from .roster import Member

_HAS_OPEN_SEATS = "EXISTS (SELECT 1 FROM seats AS other WHERE other.game = seats.game AND kind = 'open')"


def enrol(database: Database, name: str, member: Member | None) -> str:
    """Make a member, or a new player if there is none. Return their new pass."""
    with database.transaction(write=True) as sql:
        player = member.player if member else members.add(sql, name)
        if reason := roster.why_kept_out(sql, player):
            raise BadInput(f"{name} cannot be enrolled: {reason}")
        sql.execute("UPDATE players SET enrolled = 1, visiting = NULL WHERE id = ?", (player,))
        browsers.remove_all(sql, player)  # whoever found a lost pass may have signed one in
        journal.note(sql, f"the host enrolled {name}", "enrol", player)
        return passes.issue(sql, player)


def rename(database: Database, member: Member, name: str) -> None:
    with database.transaction(write=True) as sql:
        members.set_free_name(sql, member.player, name)
        journal.note(sql, f"the host renamed {member.name} to {name}", "rename", member.player)


def ban(database: Database, member: Member) -> None:
    with database.transaction(write=True) as sql:
        shut_out(sql, member.player)
        journal.note(sql, f"the host banned {member.name}", "ban", member.player)


def unban(database: Database, member: Member) -> None:
    with database.transaction(write=True) as sql:
        sql.execute("UPDATE players SET banned = 0 WHERE id = ?", (member.player,))
        journal.note(sql, f"the host unbanned {member.name}", "unban", member.player)


def begin_removal(database: Database, member: Member) -> None:
    """Ban the player, so that they begin nothing while their games are deleted."""
    with database.transaction(write=True) as sql:
        shut_out(sql, member.player)
        journal.note(sql, f"the host is removing {member.name}", "remove", member.player)


def finish_removal(database: Database, member: Member) -> None:
    """Delete the player. Their results stay, since their rivals' ratings are worked out from them."""
    with database.transaction(write=True) as sql:
        sql.execute(
            """UPDATE games SET revision = revision + 1
            WHERE NOT finished AND id IN (SELECT game FROM seats WHERE player = ?)""",
            (member.player,),
        )
        sql.execute("UPDATE seats SET player = NULL, deleted = 1 WHERE player = ?", (member.player,))
        sql.execute("DELETE FROM mutes WHERE muted = ?", (member.player,))
        sql.execute("DELETE FROM players WHERE id = ?", (member.player,))
        journal.note(sql, f"the host removed {member.name}", "remove", member.player)


def shut_out(sql: sqlite3.Connection, player: int) -> None:
    """Ban a player. Their messages and invitations go, and bots stand in for them."""
    sql.execute("UPDATE players SET banned = 1, visiting = NULL WHERE id = ?", (player,))
    sql.execute("DELETE FROM messages WHERE player = ?", (player,))
    sql.execute(
        """UPDATE games SET revision = revision + 1
        WHERE shared AND NOT finished AND id IN (SELECT game FROM seats WHERE ? IN (player, kept_for))""",
        (player,),
    )
    sql.execute("UPDATE seats SET kept_for = NULL WHERE kept_for = ?", (player,))
    own_seats = """player = ? AND kind = 'you' AND NOT resigned
        AND game IN (SELECT id FROM games WHERE shared AND NOT finished)"""
    gathering = sql.execute(f"SELECT game FROM seats WHERE {own_seats} AND {_HAS_OPEN_SEATS}", (player,))
    for (game_id,) in gathering.fetchall():
        _give_seat_back(sql, game_id, player)
    sql.execute(f"UPDATE seats SET stand_in = 1 WHERE {own_seats}", (player,))


def close(database: Database, saved: SavedGame) -> None:
    """End a table with no winner. A result that was fixed already stands, and every other is void."""
    values = {"id": saved.id, "now": time.time(), "void": msgspec.json.encode(Settlement("void")).decode()}
    with database.transaction(write=True) as sql:
        if not sql.execute(
            """UPDATE games SET closed = 1, finished = 1, turn = NULL, progress = 'Closed', updated = :now,
            decided = coalesce(decided, :now), revision = revision + 1 WHERE id = :id AND NOT finished""",
            values,
        ).rowcount:
            raise BadInput(f"table {saved.code} has ended already")
        sql.execute(
            "UPDATE seats SET settlement = :void WHERE game = :id AND kind = 'you' AND settlement IS NULL",
            values,
        )
        sql.execute("DELETE FROM clocks WHERE game = :id", values)
        if sql.execute("SELECT 1 FROM seats WHERE game = :id AND kind = 'open'", values).fetchone():
            _drop_table(sql, saved.id)
        journal.note(sql, f"the host closed table {saved.code}", "close")


def _give_seat_back(sql: sqlite3.Connection, game_id: int, player: int) -> None:
    """Open a player's seat before the game. The table passes to another of its people, or else goes."""
    others = "SELECT player FROM seats WHERE game = ? AND kind = 'you' AND player != ? ORDER BY seat"
    if (heir := sql.execute(others, (game_id, player)).fetchone()) is None:
        _drop_table(sql, game_id)
        return
    sql.execute(
        "UPDATE seats SET kind = 'open', name = ? WHERE game = ? AND kind = 'you' AND player = ?",
        (OPEN_NAME, game_id, player),
    )
    sql.execute("UPDATE seats SET player = ? WHERE game = ? AND player = ?", (heir[0], game_id, player))


def _drop_table(sql: sqlite3.Connection, game_id: int) -> None:
    """Delete a table that never began, and so has nothing to keep."""
    sql.execute("DELETE FROM steps WHERE game = ?", (game_id,))
    sql.execute("DELETE FROM seats WHERE game = ?", (game_id,))
    sql.execute("DELETE FROM games WHERE id = ?", (game_id,))
