"""A player's records and rating in each game, and on a server how they stand among its players."""

from typing import NamedTuple

from ...core.bots.levels import Level
from ...core.registry import GAMES
from ...saves.hosted import club
from ...saves.progress.daily import today
from ...saves.progress.ratings import Rating, history, next_opponent, rating_of_bot
from ...saves.progress.records import Records as Totals
from ...saves.progress.records import records
from ...saves.progress.reviews import Form, form_of
from ..identity import Identity

__all__ = ["LEFT_OUT", "Club", "Progress", "Records", "Totals"]

LEFT_OUT = "Not counted: void and imported games, open hands, own seeds or components."


class Progress(NamedTuple):
    """A player's progress in one of the games."""

    totals: Totals
    form: Form
    ratings: list[Rating]  # after each of the latest games, oldest first
    next_opponent: Level
    opponents_rating: int


class Club(NamedTuple):
    leaders: list[club.Standing]
    rivals: list[club.Rivalry]
    daily: list[club.DailyScore]


class Records:
    def __init__(self, me: Identity) -> None:
        self._me = me

    def progress(self, game: str) -> Progress:
        store, player = self._me.store, self._me.player
        totals, ratings = (
            records(store, player, GAMES[game].about),
            list(history(store, player, game).values()),
        )
        opponent = next_opponent(game, ratings[-1] if ratings else None)
        return Progress(
            totals, form_of(store, player, game), ratings, opponent, rating_of_bot(game, opponent).points
        )

    def club(self, game: str) -> Club:
        database, player = self._me.store.database, self._me.player
        return Club(
            club.leaderboard(database, game, player),
            club.rivalries(database, game, player),
            club.daily_board(database, GAMES[game].about, today()),
        )
