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
from ..saved_game import SavedGame
from ..seats import Settlement, settlement_from
from ..store import Store
from .packed import packed, unpacked

PEOPLE = "people"
PLOTTED = 100  # the latest games, in any plot of a player's progress
WORTH_KEEPING = 200  # games read, of anybody's. Fewer take less time than a write does
# As SQL, of a row of `seats` joined to its game.
_OWN = "(seats.kind = 'you' OR profile)"
_PLAYED_OUT = "settlement IS NULL AND finished AND NOT games.assisted AND NOT seats.assisted"
HAS_A_RESULT = f"({_OWN} AND (settlement IS NOT NULL OR {_PLAYED_OUT}))"
_COUNTED = "games.game = :game AND decided IS NOT NULL AND origin = 'fair'"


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

    def add(self, others: list[str], won: bool, settlement: Settlement | None) -> None:
        """Count a game, once against each kind of rival in it. A solo game has no winner."""
        rivals = {kind if kind in LEVELS else PEOPLE for kind in others}
        lost = not won
        if settlement:
            won, lost = settlement.why == "outlasted", settlement.is_a_loss
        self.games += 1
        if rivals:
            self.won += won
            self.streak = self.streak + 1 if won else 0
            self.best_streak = max(self.best_streak, self.streak)
        # Outlasting the other people beats no bot.
        for rival in {PEOPLE} if settlement and won else rivals:
            wins, losses = self.against.get(rival, (0, 0))
            self.against[rival] = wins + won, losses + lost

    def add_score(self, about: About, variant: str, score: int) -> None:
        if variant in about.variants:
            self.scores.setdefault(variant, []).append(score)
            del self.scores[variant][:-PLOTTED]
            self.best[variant] = (min if about.lowest_wins else max)(score, self.best.get(variant, score))


def records(store: Store, player: int, about: About) -> Records:
    whose = {"player": player, "game": about.id}
    with store.database.transaction() as sql:
        found, since = _kept(sql, whose)
        _add_games(sql, found, about, player, since)
        query = f"SELECT count(*) FROM games WHERE {_COUNTED} AND decided > :since"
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
            WHERE {_COUNTED} AND decided < :ended AND variant = :variant
            AND player = :player AND {_OWN} AND {_PLAYED_OUT} AND NOT resigned""",
            {"game": saved.game, "ended": saved.decided, "variant": saved.variant, "player": player},
        ).fetchone()
    return lowest if about.lowest_wins else highest


def _kept(sql: sqlite3.Connection, whose: dict[str, int | str]) -> tuple[Records, float]:
    """The records so far, and the time up to which they go."""
    query = "SELECT records, up_to FROM records WHERE player = :player AND kind = :game"
    row = sql.execute(query, whose).fetchone()
    return (kept, row[1]) if row and (kept := unpacked(row[0], Records)) else (Records(), -inf)


def _add_games(sql: sqlite3.Connection, found: Records, about: About, player: int, since: float) -> None:
    # Two players who have become one may hold two seats. The first stands for them.
    for _, seats, own_kind, lineup, won, stored, variant, score in sql.execute(
        f"""SELECT min(seat), count(*), seats.kind, lineup, won, settlement, variant,
        CASE WHEN NOT resigned AND settlement IS NULL THEN score END
        FROM games JOIN seats ON seats.game = id
        WHERE {_COUNTED} AND decided > :since AND player = :player AND {HAS_A_RESULT}
        GROUP BY decided, id ORDER BY decided, id""",
        {"game": about.id, "player": player, "since": since},
    ):
        settlement = settlement_from(stored)
        against_themselves = seats > 1 and seats == len(lineup.split())
        if against_themselves or (settlement and settlement.why == "void"):
            continue
        found.add(lineup.replace(own_kind, "", 1).split(), bool(won), settlement)
        if score is not None:
            found.add_score(about, variant, score)


def _keep(store: Store, player: int, about: About) -> None:
    """Store the records. They are worked out again under the lock, since a game may have changed."""
    whose = {"player": player, "game": about.id}
    with store.database.transaction(write=True) as sql:
        found, since = _kept(sql, whose)
        _add_games(sql, found, about, player, since)
        sql.execute(
            f"""INSERT OR REPLACE INTO records
            SELECT :player, :game, max(decided), :records FROM games WHERE {_COUNTED}""",
            whose | {"records": packed(found)},
        )
