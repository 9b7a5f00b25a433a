"""Making two of a server's players one, with all that either had."""

import sqlite3

from ....core.game import BadInput
from ...players import merge_memories, set_name
from ...progress.ratings import rate_again
from .. import journal
from . import roster
from .keys import MOST_KEYS
from .members import ANSWERED

# Where both players have a row for the same thing, the kept player's stays.
_HAND_OVER = (
    "UPDATE players SET enrolled = 1 WHERE id = :kept AND (SELECT enrolled FROM players WHERE id = :gone)",
    "UPDATE seats SET player = :kept WHERE player = :gone",
    "UPDATE seats SET kept_for = :kept WHERE kept_for = :gone",
    "UPDATE keys SET player = :kept WHERE player = :gone",
    "UPDATE browsers SET player = :kept WHERE player = :gone",
    "UPDATE messages SET player = :kept WHERE player = :gone",
    "UPDATE OR IGNORE accuracies SET player = :kept WHERE player = :gone",
    "UPDATE OR IGNORE dailies SET player = :kept WHERE player = :gone",
    "UPDATE OR IGNORE puzzles SET player = :kept WHERE player = :gone",
    "UPDATE OR IGNORE subscriptions SET player = :kept WHERE player = :gone",
    "UPDATE OR IGNORE sent_notices SET player = :kept WHERE player = :gone",
    "UPDATE OR IGNORE mutes SET player = :kept WHERE player = :gone AND muted != :kept",
    "UPDATE OR IGNORE mutes SET muted = :kept WHERE muted = :gone AND player != :kept",
)
_PLAYED_TO_THE_END = """game IN (
    SELECT id FROM games JOIN seats ON seats.game = id WHERE id = dailies.game AND finished AND NOT resigned
)"""
# So first the kept player's row makes way, if the other's has got further.
_MAKE_WAY = (
    f"""DELETE FROM dailies WHERE player = :kept AND NOT {_PLAYED_TO_THE_END}
    AND (day, kind) IN (SELECT day, kind FROM dailies WHERE player = :gone AND {_PLAYED_TO_THE_END})""",
    f"""DELETE FROM puzzles WHERE player = :kept AND NOT {ANSWERED}
    AND position IN (SELECT position FROM puzzles WHERE player = :gone AND {ANSWERED})""",
    """DELETE FROM subscriptions WHERE player = :kept AND NOT seen
    AND EXISTS (SELECT 1 FROM subscriptions WHERE player = :gone AND seen)""",
)
_NEEDLESS_INVITATIONS = """kept_for = :kept AND EXISTS (
    SELECT 1 FROM seats AS other WHERE other.game = seats.game AND (
        other.kind = 'you' AND other.player = :kept OR other.kept_for = :kept AND other.seat < seats.seat
    )
)"""


def check(sql: sqlite3.Connection, kept: int, gone: int) -> None:
    both = {"kept": kept, "gone": gone}
    for player in (kept, gone):
        roster.check_welcome(sql, player)
    if sql.execute(
        """SELECT 1 FROM games JOIN seats ON seats.game = id
        WHERE shared AND NOT finished AND kind = 'you' AND player IN (:kept, :gone)
        GROUP BY id HAVING count(*) > 1""",
        both,
    ).fetchone():
        raise BadInput("you both sit at one table, so you cannot become one player until that game ends")
    keys = "SELECT count(*) FROM keys WHERE player IN (:kept, :gone)"
    if sql.execute(keys, both).fetchone()[0] > MOST_KEYS:
        raise BadInput(f"a player has at most {MOST_KEYS} keys; remove one first")


def merge(sql: sqlite3.Connection, kept: int, gone: int, whose_pass: int) -> None:
    both = {"kept": kept, "gone": gone}
    players = "SELECT id, name, pass_hash FROM players WHERE id IN (:kept, :gone)"
    found = {id: (name, pass_hash) for id, name, pass_hash in sql.execute(players, both)}
    if len(found) < 2:
        raise BadInput("one of those players has been merged already; connect again")
    check(sql, kept, gone)
    decided = "SELECT 1 FROM games JOIN seats ON seats.game = id WHERE decided IS NOT NULL AND player = :gone"
    has_results = sql.execute(decided, both).fetchone()
    sql.execute(
        """UPDATE games SET revision = revision + 1
        WHERE id IN (SELECT game FROM seats WHERE kept_for IN (:kept, :gone))""",
        both,
    )
    for statement in (*_MAKE_WAY, *_HAND_OVER):
        sql.execute(statement, both)
    sql.execute(f"UPDATE seats SET kept_for = NULL WHERE {_NEEDLESS_INVITATIONS}", both)
    merge_memories(sql, kept, gone)
    sql.execute("DELETE FROM players WHERE id = :gone", both)
    sql.execute(
        "UPDATE players SET pass_hash = ?, visiting = NULL WHERE id = ?", (found[whose_pass][1], kept)
    )
    set_name(sql, kept, found[kept][0])
    journal.note(sql, f"{found[gone][0]} was linked to {found[kept][0]} by a pass, and they are one player")
    if has_results:
        rate_again(sql)
