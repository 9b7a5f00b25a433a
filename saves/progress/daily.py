"""The daily game: one of each kind a day, the same for everyone."""

from datetime import UTC, date, datetime, timedelta
from hashlib import sha256
from typing import NamedTuple

from ..saved_game import SavedGame
from ..store import Store


class Par(NamedTuple):
    """What `master` made of the same dice or deal."""

    score: int
    won: bool


def today() -> str:
    return datetime.now(UTC).date().isoformat()


def daily_seed(day: str, game: str, secret: str) -> str:
    """A day's seed. A server's secret keeps its daily games from being practised at home."""
    return sha256(f"{secret} {day} {game}".encode()).hexdigest()[:32]


def tries(store: Store, player: int, day: str) -> dict[str, SavedGame | None]:
    """The games that a player has begun that day, by kind. One that they deleted unfinished is None."""
    with store.database.transaction() as sql:
        query = "SELECT kind, game FROM dailies WHERE player = ? AND day = ?"
        begun = sql.execute(query, (player, day)).fetchall()
    return {kind: next(iter(store.where("id = :id", id=game)), None) for kind, game in begun}


def finished_before(store: Store, player: int, game: str, day: str, most: int) -> list[SavedGame]:
    """The player's latest daily games of one kind."""
    return store.where(
        """id IN (SELECT dailies.game FROM dailies JOIN games ON id = dailies.game
        WHERE dailies.player = :player AND kind = :kind AND day < :day AND finished
        ORDER BY day DESC LIMIT :most)""",
        player=player, kind=game, day=day, most=most,
    )  # fmt: skip


def accuracy_in(store: Store, player: int, saved: SavedGame) -> float | None:
    """The player's accuracy in a game, once it has been reviewed, if it counts."""
    with store.database.transaction() as sql:
        query = "SELECT accuracy FROM accuracies WHERE player = ? AND kind = ? AND game = ?"
        row = sql.execute(query, (player, saved.game, saved.id)).fetchone()
    return row[0] if row else None


def streak(store: Store, player: int, day: str) -> int:
    """The days in a row with a daily game played to its end. Today does not break it by being unplayed."""
    with store.database.transaction() as sql:
        played = sql.execute(
            """SELECT DISTINCT day FROM dailies
            JOIN games ON id = dailies.game JOIN seats ON seats.game = id AND seat = 0
            WHERE dailies.player = ? AND day <= ? AND finished AND NOT resigned ORDER BY day DESC""",
            (player, day),
        )
        days, wanted = 0, date.fromisoformat(day)
        for (each,) in played:
            if days == 0 and each != day:
                wanted -= timedelta(1)
            if each != wanted.isoformat():
                break
            days, wanted = days + 1, wanted - timedelta(1)
        played.close()
    return days


def par_of(store: Store, saved: SavedGame) -> Par | None:
    with store.database.transaction() as sql:
        query = "SELECT score, won FROM pars WHERE seed = ? AND components = ?"
        row = sql.execute(query, (saved.seed, saved.components)).fetchone()
    return Par(row[0], bool(row[1])) if row else None


def keep_par(store: Store, saved: SavedGame, par: Par) -> None:
    with store.database.transaction(write=True) as sql:
        sql.execute("INSERT OR IGNORE INTO pars VALUES (?, ?, ?, ?)", (saved.seed, saved.components, *par))
