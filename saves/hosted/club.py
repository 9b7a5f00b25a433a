"""Ratings between a server's players, their records against each other, and the day's board.

A finished table is taken in when the club is next looked at, so those of older releases count too.
"""

import sqlite3
from contextlib import suppress
from itertools import groupby, permutations
from typing import NamedTuple

from ...core.game import About
from ...core.registry import GAMES
from ..database import CannotWrite, Database
from ..progress.ratings import Rating, places_of, rated

LONGEST_LIST = 50
_NEW = "shared AND finished AND NOT in_the_club"


class Standing(NamedTuple):
    player: int
    name: str
    place: int
    rating: Rating
    games: int


class Rivalry(NamedTuple):
    player: int  # the rival
    name: str
    ahead: int  # games in which the player finished ahead of them
    behind: int
    level: int


class DailyScore(NamedTuple):
    player: int
    name: str
    won: bool
    score: int


class _Finish(NamedTuple):
    game: int
    kind: str
    variant: str
    player: int
    resigned: bool
    won: bool
    score: int


def daily_secret(database: Database) -> str:
    with database.transaction() as sql:
        return sql.execute("SELECT secret FROM server").fetchone()[0]


def leaderboard(database: Database, game: str, player: int) -> list[Standing]:
    """The best, and then this player if they are not among them."""
    _take_in_new_games(database)
    query = """SELECT player, name, mu, sigma, games,
        (SELECT count(*) + 1 FROM club_ratings AS other WHERE other.kind = :game AND other.mu > own.mu)
        FROM club_ratings AS own JOIN players ON id = player WHERE kind = :game"""
    with database.transaction() as sql:
        values = {"game": game, "player": player}
        rows = sql.execute(f"{query} ORDER BY mu DESC LIMIT {LONGEST_LIST}", values).fetchall()
        rows += [row for row in sql.execute(f"{query} AND player = :player", values) if row not in rows]
    return [Standing(id, name, place, Rating(mu, sigma), games) for id, name, mu, sigma, games, place in rows]


def rivalries(database: Database, game: str, player: int) -> list[Rivalry]:
    """Whomever the player has met most, first."""
    _take_in_new_games(database)
    with database.transaction() as sql:
        rows = sql.execute(
            f"""SELECT rival, name, ahead, behind, level FROM head_to_head JOIN players ON id = rival
            WHERE player = ? AND kind = ? ORDER BY ahead + behind + level DESC, rival LIMIT {LONGEST_LIST}""",
            (player, game),
        )
        return [Rivalry(*row) for row in rows]


def daily_board(database: Database, about: About, day: str) -> list[DailyScore]:
    """Wins first, then by score, then whoever finished first."""
    with database.transaction() as sql:
        rows = sql.execute(
            f"""SELECT players.id, players.name, won, score FROM dailies
            JOIN games ON games.id = dailies.game JOIN seats ON seats.game = games.id AND seat = 0
            JOIN players ON players.id = dailies.player
            WHERE day = ? AND dailies.kind = ? AND finished AND NOT resigned
            AND NOT games.assisted AND NOT seats.assisted
            ORDER BY won DESC, score {"ASC" if about.lowest_wins else "DESC"}, updated""",
            (day, about.id),
        )
        return [DailyScore(*row) for row in rows]


def _take_in_new_games(database: Database) -> None:
    with database.transaction() as sql:
        if not sql.execute(f"SELECT 1 FROM games WHERE {_NEW}").fetchone():
            return
    with suppress(CannotWrite), database.transaction(write=True) as sql:
        rows = sql.execute(
            f"""SELECT games.id, games.game, variant, player, resigned, won, score
            FROM games JOIN seats ON seats.game = games.id JOIN players ON players.id = player
            WHERE {_NEW} AND origin = 'fair' AND NOT games.assisted AND kind = 'you'
            ORDER BY updated, games.id, seat"""
        ).fetchall()
        for _, people in groupby(map(_Finish._make, rows), lambda finish: finish.game):
            _take_in(sql, list(people))
        sql.execute(f"UPDATE games SET in_the_club = 1 WHERE {_NEW}")


def _take_in(sql: sqlite3.Connection, people: list[_Finish]) -> None:
    """A practice variant does not count, and nor does a game that everybody gave up."""
    kind, variant = people[0].kind, people[0].variant
    if len(people) < 2 or kind not in GAMES or all(each.resigned for each in people):
        return
    if variant != (about := GAMES[kind].about).variants[0]:
        return
    places = dict(zip((each.player for each in people), places_of(about, people), strict=True))
    find = "SELECT mu, sigma FROM club_ratings WHERE kind = ? AND player = ?"
    before = [Rating(*sql.execute(find, (kind, player)).fetchone() or ()) for player in places]
    for player, rating in zip(places, rated(before, list(places.values())), strict=True):
        sql.execute(
            """INSERT INTO club_ratings VALUES (?, ?, ?, ?, 1) ON CONFLICT (kind, player)
            DO UPDATE SET mu = excluded.mu, sigma = excluded.sigma, games = games + 1""",
            (kind, player, *rating),
        )
    for (player, own), (rival, theirs) in permutations(places.items(), 2):
        sql.execute(
            """INSERT INTO head_to_head VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (player, kind, rival) DO UPDATE
            SET ahead = ahead + excluded.ahead, behind = behind + excluded.behind,
            level = level + excluded.level""",
            (player, kind, rival, own < theirs, own > theirs, own == theirs),
        )
