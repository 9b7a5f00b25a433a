"""Players' ratings, by `openskill`, against bots whose ratings are fixed.

Finished games are taken in when a rating is next asked for, so those of older releases count too.
"""

import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple, Protocol

from ...core.bots.levels import LEVELS, Level
from ...core.bots.ratings import NORMAL, bot_ratings
from ...core.game import About
from ...core.registry import GAMES
from ..database import CannotWrite
from ..saved_game import SavedGame
from ..store import Store
from .records import OWN_RESULT, PLOTTED

# At this scale, as in chess, 400 points more wins ten games for each that it loses.
SHOWN_FOR_NORMAL, POINTS_A_MU = 1500, 29.5
SETTLED_SIGMA = 4.0
BOT_SIGMA = 0.001
CAUTION = 0.75  # sigmas, so that a newcomer who loses to `easy` is not sent on to `normal`
BATCH = 50  # games that are taken in at once, so that neither a screen nor the store's lock waits long


class Rating(NamedTuple):
    mu: float = NORMAL
    sigma: float = NORMAL / 3

    @property
    def points(self) -> int:
        return round(SHOWN_FOR_NORMAL + POINTS_A_MU * (self.mu - NORMAL))

    @property
    def provisional(self) -> bool:
        return self.sigma > SETTLED_SIGMA


class Finisher(Protocol):
    @property
    def resigned(self) -> bool: ...
    @property
    def won(self) -> bool: ...
    @property
    def score(self) -> int: ...


class Result(NamedTuple):
    """One seat of a finished game."""

    game: int
    game_kind: str
    variant: str
    kind: str
    player: int | None  # None unless the result goes in their records
    resigned: bool
    won: bool
    score: int


def rated(before: Sequence[Rating], places: Sequence[int]) -> list[Rating]:
    """The ratings after one game. A lower place is better, and equal places tie."""
    from openskill.models import PlackettLuce  # which would slow every start

    model = PlackettLuce()
    teams = model.rate([[model.rating(*each)] for each in before], ranks=[float(place) for place in places])
    return [Rating(team[0].mu, team[0].sigma) for team in teams]


def history(store: Store, player: int, game: str) -> dict[int, Rating]:
    """A player's rating after each of their latest games, oldest first, by the saved game's id."""
    take_in_a_batch(store)
    with store.database.transaction() as sql:
        query = (
            "SELECT game, mu, sigma FROM ratings WHERE player = ? AND kind = ? ORDER BY number DESC LIMIT ?"
        )
        latest = sql.execute(query, (player, game, PLOTTED)).fetchall()
    return {id: Rating(mu, sigma) for id, mu, sigma in reversed(latest)}


def around(store: Store, player: int, saved: SavedGame) -> tuple[Rating, Rating] | None:
    """A player's rating before and after one of their latest games, if it was rated."""
    latest = history(store, player, saved.game)
    # The oldest of a full history has a rating before it that was not read.
    before = [Rating() if len(latest) < PLOTTED else None, *latest.values()]
    was = dict(zip(latest, before, strict=False)).get(saved.id)
    return (was, latest[saved.id]) if was else None


def rating_of_bot(game: str, level: Level) -> Rating:
    return Rating(bot_ratings(GAMES[game])[level], BOT_SIGMA)


def next_opponent(game: str, rating: Rating | None) -> Level:
    """The weakest bot that is at least an even match, or nearly. A newcomer starts with `easy`."""
    if rating is None:
        return "easy"
    bots = bot_ratings(GAMES[game])
    for level in LEVELS[1:]:
        if bots[level] >= rating.mu - CAUTION * rating.sigma:
            return level
    return LEVELS[-1]


def rate_again(sql: sqlite3.Connection) -> None:
    """Have every rating and record worked out afresh, as after two players have become one."""
    for table in ("ratings", "records", "club_ratings", "head_to_head"):
        sql.execute(f"DELETE FROM {table}")
    sql.execute("UPDATE games SET rated = 0, in_the_club = 0 WHERE rated OR in_the_club")


def take_in_a_batch(store: Store) -> bool:
    """Rate the oldest of the games that are waiting, and say whether it is worth calling again."""
    batch = f"SELECT id FROM games WHERE finished AND NOT rated ORDER BY updated LIMIT {BATCH}"
    with store.database.transaction() as sql:
        if not sql.execute(batch).fetchone():
            return False
    with suppress(CannotWrite):
        with store.database.transaction(write=True) as sql:
            rows = sql.execute(
                f"""SELECT id, games.game, variant, kind, CASE WHEN {OWN_RESULT} THEN player END,
                resigned, won, score FROM games JOIN seats ON seats.game = id
                WHERE id IN ({batch}) AND origin = 'fair' AND NOT games.assisted
                ORDER BY updated, id, seat"""
            ).fetchall()
            for _, seats in groupby(map(Result._make, rows), lambda result: result.game):
                _take_in(sql, list(seats))
            taken = sql.execute(f"UPDATE games SET rated = 1 WHERE id IN ({batch})").rowcount
        return taken == BATCH
    return False


def _take_in(sql: sqlite3.Connection, seats: list[Result]) -> None:
    """A solo game has no rival, and the bots were not measured in the shorter variants."""
    game, kind, variant = seats[0][:3]
    if len(seats) < 2 or kind not in GAMES or variant != GAMES[kind].about.variants[0]:
        return
    known = [_latest(sql, seat) for seat in seats]
    after = rated([rating for _, rating in known], places_of(GAMES[kind].about, seats))
    for seat, (number, _), rating in zip(seats, known, after, strict=True):
        if seat.player is not None:
            row = seat.player, kind, number + 1, game, *rating
            sql.execute("INSERT INTO ratings VALUES (?, ?, ?, ?, ?, ?)", row)


def _latest(sql: sqlite3.Connection, seat: Result) -> tuple[int, Rating]:
    """How many games have rated whoever is in this seat, and at what."""
    if seat.kind in LEVELS:
        return 0, rating_of_bot(seat.game_kind, seat.kind)
    query = "SELECT number, mu, sigma FROM ratings WHERE player = ? AND kind = ? ORDER BY number DESC LIMIT 1"
    row = sql.execute(query, (seat.player, seat.game_kind)).fetchone()
    return (row[0], Rating(*row[1:])) if row else (0, Rating())


def places_of(about: About, seats: Sequence[Finisher]) -> list[int]:
    """From 0, with ties equal. Whoever resigned comes last."""
    orders = [
        (each.resigned, not each.won, each.score if about.lowest_wins else -each.score) for each in seats
    ]
    return [sorted(orders).index(order) for order in orders]
