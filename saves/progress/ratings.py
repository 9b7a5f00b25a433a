"""Players' ratings, by `openskill`: their own, which bots' fixed ratings anchor, and a server's club's.

Ratings are worked out from results, a batch at a time, when one is next asked for.
"""

import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from math import sqrt
from statistics import fmean
from typing import NamedTuple

from ...core.bots.levels import LEVELS, Level
from ...core.bots.ratings import NORMAL, bot_ratings
from ...core.registry import GAMES
from ..database import CannotWrite, Database
from ..saved_game import SavedGame
from ..store import Store
from .records import PLOTTED
from .results import Duel, Finisher, Result, rated_results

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


def rated(own: Rating, duels: Sequence[tuple[Rating, Duel]]) -> Rating:
    """A rating after one game: the mean of a duel with each rival, which is fair at any size of table."""
    after = [_after_a_duel(own, rival, duel) for rival, duel in duels]
    return Rating(fmean(each.mu for each in after), fmean(each.sigma for each in after))


def _after_a_duel(own: Rating, rival: Rating, duel: Duel) -> Rating:
    from openskill.models import BradleyTerryFull  # which would slow every start

    model = BradleyTerryFull()
    won = model.rate([[model.rating(*own)], [model.rating(*rival)]])[0][0]
    lost = model.rate([[model.rating(*rival)], [model.rating(*own)]])[1][0]
    if won.mu == lost.mu:
        return own
    expected = (own.mu - lost.mu) / (won.mu - lost.mu)  # the result that would change nothing
    # The judge takes both to play equally well. Without this, settling early would be a draw with any bot.
    edge = sqrt(duel.left)
    ahead, behind = duel.ahead * expected**edge, (1 - duel.ahead) * (1 - expected) ** edge
    share = ahead / (ahead + behind) if ahead + behind else duel.ahead
    # What was not played says nothing about a player, so it makes their rating no surer.
    return Rating(lost.mu + share * (won.mu - lost.mu), won.sigma + duel.left * (own.sigma - won.sigma))


def history(store: Store, player: int, game: str) -> dict[int, Rating]:
    """A player's rating after each of their latest games, oldest first, by the saved game's id."""
    take_in_a_batch(store.database)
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
    sql.execute("UPDATE games SET rated = 0 WHERE rated")


def take_in_a_batch(database: Database) -> bool:
    """Rate the oldest of the games that are waiting, and say whether it is worth calling again."""
    installed = ", ".join(f"'{game}'" for game in GAMES)  # the others wait until they are
    batch = f"""SELECT id FROM games WHERE decided IS NOT NULL AND NOT rated AND +games.game IN ({installed})
        ORDER BY decided, id LIMIT {BATCH}"""
    with database.transaction() as sql:
        if not sql.execute(batch).fetchone():
            return False
    with suppress(CannotWrite):
        with database.transaction(write=True) as sql:
            for result in rated_results(sql, batch):
                _rate_players(sql, result)
                if result.shared:
                    _rate_in_the_club(sql, result)
            taken = sql.execute(f"UPDATE games SET rated = 1 WHERE id IN ({batch})").rowcount
        return taken == BATCH
    return False


def _rate_players(sql: sqlite3.Connection, result: Result) -> None:
    before = {each.seat: _latest(sql, result.kind, each) for each in result.finishers}
    for own in result.players:
        if duels := [(before[rival.seat][1], result.duel(own, rival)) for rival in result.rivals_of(own)]:
            number, rating = before[own.seat]
            row = own.player, result.kind, number + 1, result.game, *rated(rating, duels)
            sql.execute("INSERT INTO ratings VALUES (?, ?, ?, ?, ?, ?)", row)


def _latest(sql: sqlite3.Connection, game: str, finisher: Finisher) -> tuple[int, Rating]:
    """How many games have rated whoever is in this seat, and at what."""
    if finisher.kind in LEVELS:
        return 0, rating_of_bot(game, finisher.kind)
    query = "SELECT number, mu, sigma FROM ratings WHERE player = ? AND kind = ? ORDER BY number DESC LIMIT 1"
    row = sql.execute(query, (finisher.player, game)).fetchone()
    return (row[0], Rating(*row[1:])) if row else (0, Rating())


def _rate_in_the_club(sql: sqlite3.Connection, result: Result) -> None:
    """Rate the people against each other, unless an older game does not say who gave up first."""
    people, kind = result.players, result.kind
    if len(people) < 2 or all(each.resigned and not (each.settlement or each.won) for each in people):
        return
    find = "SELECT mu, sigma FROM club_ratings WHERE kind = ? AND player = ?"
    before = {each.seat: Rating(*sql.execute(find, (kind, each.player)).fetchone() or ()) for each in people}
    for own in people:
        duels = [(rival, result.duel(own, rival)) for rival in people if rival is not own]
        rating = rated(before[own.seat], [(before[rival.seat], duel) for rival, duel in duels])
        sql.execute(
            """INSERT INTO club_ratings VALUES (?, ?, ?, ?, 1, ?, ?) ON CONFLICT (kind, player)
            DO UPDATE SET mu = excluded.mu, sigma = excluded.sigma, games = games + 1,
            provisional = excluded.provisional, points = excluded.points""",
            (kind, own.player, *rating, rating.provisional, rating.points),
        )
        sql.executemany(
            """INSERT INTO head_to_head VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (player, kind, rival) DO UPDATE
            SET ahead = ahead + excluded.ahead, behind = behind + excluded.behind,
            level = level + excluded.level""",
            [
                (own.player, kind, rival.player, duel.ahead > 0.5, duel.ahead < 0.5, duel.ahead == 0.5)
                for rival, duel in duels
            ],
        )
