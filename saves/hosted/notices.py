"""The notices that players who are away should be sent.

There is no queue. A notice is due for as long as the store shows its cause, such as a turn, and has no record
of its being sent. So a restart loses none, and one whose cause has passed is never found.
"""

import time
from typing import Literal, NamedTuple

from ..database import Database
from ..saved_game import LONGEST_LIVE_TURN

Kind = Literal["test", "hurry", "turn", "invitation", "result"]
TestState = Literal["", "waiting", "sent"]

HURRY_AT = 0.25  # of a turn, as when the clock on screen turns to a warning
# In seconds.
AWAY_AFTER = 3  # so that somebody who only reconnects is sent nothing
TIME_TO_READ = 1  # whoever left sooner than this after a result may have missed it
TESTS_LAST = 600
RESULTS_LAST = 3 * 86400
INVITATIONS_LAST = 7 * 86400
RECORDS_LAST = 60 * 86400  # far longer than any cause


class Notice(NamedTuple):
    player: int
    game: int  # 0 for a test
    kind: Kind
    occasion: str  # what tells it from an earlier one of its kind


# A clock runs only while a person is to move, and the table is not paused.
# Once the result is fixed, play goes on only for fun.
_RUNNING_CLOCKS = """clocks JOIN games ON games.id = clocks.game AND turn = clocks.seat AND decided IS NULL
    JOIN seats ON seats.game = clocks.game AND seats.seat = turn AND NOT (stand_in OR resigned OR won)"""
# In some games a seat moves twice in one turn, with others between.
_THIS_TURN = """turns_played || '.' || coalesce((
    SELECT number FROM steps WHERE steps.game = games.id AND number <= cursor AND steps.seat != turn
    ORDER BY number DESC LIMIT 1
), 0)"""
# Time since the clocks were last watched does not count, since a server that was down gives it back.
_TIME_LEFT = "due - min(:now, (SELECT alive_at FROM server))"
_IS_LATE = f"turn_seconds > {LONGEST_LIVE_TURN} AND {_TIME_LEFT} <= turn_seconds * {HURRY_AT}"
_TURNS = f"""SELECT player, games.id AS game, CASE WHEN {_IS_LATE} THEN 'hurry' ELSE 'turn' END AS kind,
    {_THIS_TURN} AS occasion FROM {_RUNNING_CLOCKS} WHERE due > :now"""
_INVITATIONS = f"""SELECT kept_for, id, 'invitation', '' FROM seats AS kept CROSS JOIN games ON id = kept.game
    WHERE kept_for IS NOT NULL AND NOT finished AND updated > :now - {INVITATIONS_LAST} AND NOT EXISTS (
        SELECT 1 FROM seats JOIN mutes ON muted = seats.player AND mutes.player = kept.kept_for
        WHERE seats.game = kept.game AND kind = 'you'
    )"""
# An unrated game is not decided by a resignation, though whoever is left has won.
_ENDED_AT = "coalesce(decided, CASE WHEN won THEN updated END)"
_RESULTS = f"""SELECT player, games.id, 'result', ''
    FROM games CROSS JOIN seats ON seats.game = games.id JOIN players ON players.id = player
    WHERE updated > :now - {RESULTS_LAST} AND {_ENDED_AT} > :now - {RESULTS_LAST} AND shared AND kind = 'you'
    AND NOT resigned AND NOT deleted AND coalesce(last_seen, 0) < {_ENDED_AT} + {TIME_TO_READ}"""
_IS_AWAY = f"NOT online AND coalesce(last_seen, 0) NOT BETWEEN :now - {AWAY_AFTER} AND :now + {AWAY_AFTER}"
_WANTS_THEM = "NOT EXISTS (SELECT 1 FROM subscriptions WHERE player = players.id AND NOT wanted)"
_TESTS = f"""SELECT player, 0 AS game, 'test' AS kind, CAST(tested_at AS TEXT) AS occasion FROM subscriptions
    WHERE tested_topic = topic AND tested_at > :now - {TESTS_LAST}"""
_SENT = """SELECT 1 FROM sent_notices AS sent WHERE sent.player = cause.player AND sent.game = cause.game
    AND sent.kind = cause.kind AND sent.occasion = cause.occasion"""


def due(database: Database, service: str, now: float) -> list[Notice]:
    """Those that this service has yet to be sent. Only a test goes to a player who is online."""
    causes = " UNION ALL ".join((_TESTS, _TURNS, _INVITATIONS, _RESULTS))
    query = f"""SELECT cause.* FROM ({causes}) AS cause CROSS JOIN players ON players.id = cause.player
        WHERE NOT banned AND (kind = 'test' OR {_IS_AWAY} AND {_WANTS_THEM})
        AND NOT EXISTS ({_SENT} AND service = :service)"""
    with database.transaction() as sql:
        return [Notice(*row) for row in sql.execute(query, {"service": service, "now": now})]


def note_sent(database: Database, service: str, notice: Notice) -> None:
    now = time.time()
    with database.transaction(write=True) as sql:
        row = notice.player, notice.game, notice.kind, service, notice.occasion, now
        sql.execute("INSERT OR REPLACE INTO sent_notices VALUES (?, ?, ?, ?, ?, ?)", row)
        sql.execute("DELETE FROM sent_notices WHERE at < ?", (now - RECORDS_LAST,))


def last_test(database: Database, player: int) -> TestState:
    """How a player's test notice stands. Nothing, unless they have asked for one lately."""
    with database.transaction() as sql:
        query = f"SELECT EXISTS ({_SENT}) FROM ({_TESTS}) AS cause WHERE player = :player"
        found = sql.execute(query, {"player": player, "now": time.time()}).fetchone()
    if found is None:
        return ""
    return "sent" if found[0] else "waiting"
