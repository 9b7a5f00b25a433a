"""Wins, best scores and streaks, worked out from the saved games.

A player's records are kept as far as they were last worked out, so that only newer games are read.
Triggers drop them when an older game changes.
"""

import sqlite3
from contextlib import suppress
from math import inf

from msgspec import Struct, field

from ...core.bots.levels import LEVELS
from ...core.game import About
from ..database import CannotWrite
from ..packed import packed, unpacked
from ..saved_game import SavedGame
from ..seats import YOU
from ..store import Store

PEOPLE = "people"
PLOTTED = 100  # the latest games, in any plot of a player's progress
WORTH_KEEPING = 200  # games read, of anybody's. Fewer take less time than a write does
OWN_RESULT = "(seats.kind = 'you' OR profile) AND NOT seats.assisted"  # as SQL, of a row of `seats`
_COUNTED = "games.game = :game AND finished AND NOT games.assisted AND origin = 'fair'"


class Records(Struct):
    games: int = 0
    won: int = 0
    # Wins and losses, by bot level or against people.
    against: dict[str, tuple[int, int]] = field(
        default_factory=lambda: dict.fromkeys((*LEVELS, PEOPLE), (0, 0))
    )
    streak: int = 0
    best_streak: int = 0
    scores: dict[str, list[int]] = {}  # the latest by variant, oldest first
    best: dict[str, int] = {}

    def add(self, about: About, lineup: str, won: int, variant: str, score: int | None) -> None:
        """A game against several kinds of rival counts once against each. A solo game has no winner."""
        self.games += 1
        if lineup != YOU:
            self.won += won
            self.streak = self.streak + 1 if won else 0
            self.best_streak = max(self.best_streak, self.streak)
        for rival in {kind if kind in LEVELS else PEOPLE for kind in lineup.replace(YOU, "", 1).split()}:
            wins, losses = self.against.get(rival, (0, 0))
            self.against[rival] = (wins + 1, losses) if won else (wins, losses + 1)
        if score is not None and variant in about.variants:
            self.scores.setdefault(variant, []).append(score)
            del self.scores[variant][:-PLOTTED]
            self.best[variant] = (min if about.lowest_wins else max)(score, self.best.get(variant, score))


def records(store: Store, player: int, about: About) -> Records:
    whose = {"player": player, "game": about.id}
    with store.database.transaction() as sql:
        found, since = _kept(sql, whose)
        _add_games(sql, found, about, player, since)
        query = f"SELECT count(*) FROM games WHERE {_COUNTED} AND updated > :since"
        (read,) = sql.execute(query, whose | {"since": since}).fetchone()
    if read >= WORTH_KEEPING:
        with suppress(CannotWrite):
            _keep(store, player, about)
    return found


def best_before(store: Store, player: int, saved: SavedGame, about: About) -> int | None:
    """The player's best score in this game and variant, among the games that ended before this one."""
    with store.database.transaction() as sql:
        lowest, highest = sql.execute(
            f"""SELECT min(score), max(score) FROM games JOIN seats ON seats.game = id
            WHERE {_COUNTED} AND updated < :ended AND variant = :variant
            AND player = :player AND {OWN_RESULT} AND NOT resigned""",
            {"game": saved.game, "ended": saved.updated, "variant": saved.variant, "player": player},
        ).fetchone()
    return lowest if about.lowest_wins else highest


def _kept(sql: sqlite3.Connection, whose: dict[str, int | str]) -> tuple[Records, float]:
    """The records so far, and the time up to which they go."""
    query = "SELECT records, up_to FROM records WHERE player = :player AND kind = :game"
    row = sql.execute(query, whose).fetchone()
    return (kept, row[1]) if row and (kept := unpacked(row[0], Records)) else (Records(), -inf)


def _add_games(sql: sqlite3.Connection, found: Records, about: About, player: int, since: float) -> None:
    for result in sql.execute(
        f"""SELECT lineup, won, variant, CASE WHEN resigned THEN NULL ELSE score END
        FROM games JOIN seats ON seats.game = id
        WHERE {_COUNTED} AND updated > :since AND player = :player AND {OWN_RESULT}
        ORDER BY updated""",
        {"game": about.id, "player": player, "since": since},
    ):
        found.add(about, *result)


def _keep(store: Store, player: int, about: About) -> None:
    """Work them out again under the lock, since a game may have changed meanwhile."""
    whose = {"player": player, "game": about.id}
    with store.database.transaction(write=True) as sql:
        found, since = _kept(sql, whose)
        _add_games(sql, found, about, player, since)
        sql.execute(
            f"""INSERT OR REPLACE INTO records
            SELECT :player, :game, max(updated), :records FROM games WHERE {_COUNTED}""",
            whose | {"records": packed(found)},
        )
