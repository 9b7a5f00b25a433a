"""Who finished ahead of whom, in the games that are rated. A result outlives its game's steps."""

import sqlite3
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ...core.bots.levels import LEVELS
from ...core.registry import GAMES
from ..seats import Settlement, settlement_from
from .records import HAS_A_RESULT


class Duel(NamedTuple):
    """One seat's result against one rival."""

    ahead: float  # 1 for a win, a half for a tie, or the judge's chance
    left: float = 0.0  # the share of the game that was not played


class Finisher(NamedTuple):
    seat: int
    kind: str
    player: int | None  # who may have been deleted since. None for a bot, or somebody long forgotten
    resigned: bool
    won: bool
    score: int
    settlement: Settlement | None


class Result(NamedTuple):
    game: int
    kind: str
    shared: bool
    finishers: Sequence[Finisher]

    @property
    def players(self) -> list[Finisher]:
        return [each for each in self.finishers if each.player is not None]

    def rivals_of(self, own: Finisher) -> list[Finisher]:
        return [each for each in self.finishers if each is not own]

    def duel(self, own: Finisher, rival: Finisher) -> Duel:
        """One seat's result against another. Whichever was settled first fixed it."""
        if own.settlement and rival.seat in own.settlement.ahead:
            return Duel(own.settlement.ahead[rival.seat], own.settlement.left)
        if rival.settlement and own.seat in rival.settlement.ahead:
            return Duel(1 - rival.settlement.ahead[own.seat], rival.settlement.left)
        mine, theirs = self._rank(own), self._rank(rival)
        return Duel(0.5 if mine == theirs else float(mine > theirs))

    def _rank(self, finisher: Finisher) -> tuple[bool, bool, int]:
        score = -finisher.score if GAMES[self.kind].about.lowest_wins else finisher.score
        return finisher.won, not finisher.resigned, score


def is_rated_variant(game: str, variant: str) -> bool:
    """Whether it is the game's first variant, the only one in which the bots were measured."""
    return game in GAMES and variant == GAMES[game].about.variants[0]


def rated_results(sql: sqlite3.Connection, games: str) -> Iterator[Result]:
    """The results of the games that a query selects, oldest first, without people who have no profile."""
    rows = sql.execute(
        f"""SELECT id, games.game, variant, shared,
        seat, kind, coalesce(player, former_player), resigned, won, score, settlement
        FROM games JOIN seats ON seats.game = id
        WHERE id IN ({games}) AND origin = 'fair' AND (kind NOT IN ('you', 'human', 'open') OR {HAS_A_RESULT})
        ORDER BY decided, id, seat"""
    ).fetchall()
    for (game, kind, variant, shared), seats in groupby(rows, lambda row: row[:4]):
        finishers: list[Finisher] = []
        for seat, who, player, resigned, won, score, stored in (row[4:] for row in seats):
            settlement, player = settlement_from(stored), None if who in LEVELS else player
            # Two players who have become one may hold two seats. The first stands for them.
            seen = player is not None and any(each.player == player for each in finishers)
            if not seen and not (settlement and settlement.why == "void"):
                finishers.append(Finisher(seat, who, player, resigned, won, score, settlement))
        if is_rated_variant(kind, variant):
            yield Result(game, kind, shared, finishers)
