"""A server's leaderboards, its players' records against each other, and the day's board."""

from collections.abc import Iterable
from typing import NamedTuple

from ...core.game import About
from ..database import Database
from ..progress.ratings import Rating, take_in_a_batch

LONGEST_LIST = 50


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
    place: int
    won: bool
    score: int


def daily_secret(database: Database) -> str:
    with database.transaction() as sql:
        return sql.execute("SELECT secret FROM server").fetchone()[0]


def leaderboard(database: Database, game: str, player: int) -> list[Standing]:
    """The best, and then this player if they are not among them. Provisional ratings come last."""
    take_in_a_batch(database)
    members = "club_ratings JOIN players ON id = player WHERE kind = :game"
    query = f"SELECT player, name, mu, sigma, games, provisional, points FROM {members}"
    values = {"game": game, "player": player}
    with database.transaction() as sql:
        order = f"ORDER BY provisional, points DESC, player LIMIT {LONGEST_LIST}"
        rows = sql.execute(f"{query} {order}", values).fetchall()
        places = _places(row[-2:] for row in rows)
        if (own := sql.execute(f"{query} AND player = :player", values).fetchone()) and own not in rows:
            above = f"SELECT count(*) FROM {members} AND (provisional, -points) < (:provisional, -:points)"
            (count,) = sql.execute(above, values | {"provisional": own[-2], "points": own[-1]}).fetchone()
            rows.append(own)
            places.append(count + 1)
    return [
        Standing(id, name, place, Rating(mu, sigma), games)
        for (id, name, mu, sigma, games, *_), place in zip(rows, places, strict=True)
    ]


def rivalries(database: Database, game: str, player: int) -> list[Rivalry]:
    """Whomever the player has met most, first."""
    take_in_a_batch(database)
    with database.transaction() as sql:
        rows = sql.execute(
            f"""SELECT rival, name, ahead, behind, level FROM head_to_head JOIN players ON id = rival
            WHERE player = ? AND kind = ? ORDER BY ahead + behind + level DESC, rival LIMIT {LONGEST_LIST}""",
            (player, game),
        )
        return [Rivalry(*row) for row in rows]


def daily_board(database: Database, about: About, day: str) -> list[DailyScore]:
    """A day's results: wins first, then by score. Equal results share a place."""
    with database.transaction() as sql:
        rows = sql.execute(
            f"""SELECT players.id, players.name, won, score FROM dailies
            JOIN games ON games.id = dailies.game JOIN seats ON seats.game = games.id AND seat = 0
            JOIN players ON players.id = dailies.player
            WHERE day = ? AND dailies.kind = ? AND finished AND NOT resigned
            AND NOT games.assisted AND NOT seats.assisted
            ORDER BY won DESC, score {"ASC" if about.lowest_wins else "DESC"}, updated""",
            (day, about.id),
        ).fetchall()
    places = _places(row[2:] for row in rows)
    return [
        DailyScore(id, name, place, won, score)
        for (id, name, won, score), place in zip(rows, places, strict=True)
    ]


def _places(results: Iterable[object]) -> list[int]:
    """The place of each result, which are in order, from 1. Equal results share a place."""
    first: dict[object, int] = {}
    return [first.setdefault(result, place) for place, result in enumerate(results, start=1)]
