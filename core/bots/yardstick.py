"""Turns the scores of an unfinished game into chances to win, by what a few random games show."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import sqrt
from statistics import fmean, pstdev, pvariance
from typing import Any, NamedTuple

from ..analysis.default_master import LOGISTIC
from ..base import Move
from ..game import AnyGame, Setup, Standing
from ..judges import Scale

LONGEST_PLAYOUT = 10_000  # moves, so that a game that never ends cannot hang a bot
FEWEST_GAMES, MOST_GAMES, ENOUGH_MOVES = 4, 40, 3000
DOUBT = 0.02  # so that no lead is as good as a win
HASTE = 0.0002  # doubt for each turn before a result, so that a win now is better than a win later
RACING = 4.0  # times the variance of a random race, since good players take fewer and larger turns


class Outcome(NamedTuple):
    """How a playout ended, by seat."""

    wins: Sequence[float]  # chances. Somebody who plays alone has their points here
    strengths: Sequence[int]  # points, of which more is better

    def lead(self, seat: int) -> float:
        rivals = [points for other, points in enumerate(self.strengths) if other != seat]
        return self.strengths[seat] - max(rivals, default=0)


class Yardstick:
    def __init__(self, game: AnyGame, players: int) -> None:
        self._game, self._players = game, players
        games = self._random_games()
        ends = [views[-1] for views in games]
        turns = [max(1, view.turns_played) for view in ends]
        strengths = [self.strengths(game.standing(view)) for view in ends]
        tops = [max(map(abs, each)) for each in strengths]
        self.turns = fmean(turns)
        # Whether points come in most rounds, and not only as a deal or the game ends.
        self.scores_often = fmean(map(self._scorings, games)) > self.turns / players / 2
        # A race ends at a score, and good players get there in fewer turns than random ones do.
        is_a_race = min(tops) > 1 and 2 * pstdev(tops) / fmean(tops) < pstdev(turns) / self.turns
        self._goal = fmean(tops) if is_a_race else None
        # The variance of a gap between two seats' final scores.
        if players == 1:
            self._variance = max(1, pvariance([points for (points,) in strengths]))
        else:
            self._variance = max(1, fmean((each[0] - each[-1]) ** 2 for each in strengths))
        if is_a_race:
            self._variance *= RACING
        self.scale = Scale(0, sqrt(self._variance / self.turns) / LOGISTIC)

    def _random_games(self) -> list[list[Any]]:
        """The views of each game, step by step."""
        game, games, moves = self._game, list[list[Any]](), 0
        while len(games) < FEWEST_GAMES or (moves < ENOUGH_MOVES and len(games) < MOST_GAMES):
            state, _ = game.start(Setup(self._players, f"yardstick {len(games)}", game.about.variants[0]))
            games.append(views := list(random_playout(game, state, len(games))))
            moves += len(views) - 1
        return games

    def _scorings(self, views: Sequence[Any]) -> int:
        """How often the scores changed before the end."""
        scores = [self._game.standing(view).scores for view in views[:-1]]
        return sum(before != after for before, after in pairwise(scores))

    def strengths(self, standing: Standing) -> list[int]:
        sign = -1 if self._game.about.lowest_wins else 1
        return [sign * score.total for score in standing.scores]

    def turns_left(self, view: Any, strengths: Sequence[float]) -> float:
        if self._goal:  # a race is as open as its two leaders have far to go
            done = fmean(sorted(map(abs, strengths))[-2:]) / self._goal
        else:
            done = view.turns_played / self.turns
        return max(self._players, self.turns * (1 - done), self.turns / 8)

    def outcome(self, view: Any, began: int) -> Outcome:
        """Judge the end of a playout, which began when so many turns had been played."""
        standing = self._game.standing(view)
        strengths = self.strengths(standing)
        if self._players == 1:
            return Outcome(strengths, strengths)
        if winners := standing.winners:
            chances = [(seat in winners) / len(winners) for seat in range(self._players)]
            doubt = min(DOUBT, HASTE * max(0, view.turns_played - began - 1))
        else:
            chances, doubt = self.scale.chances(strengths, self.turns_left(view, strengths)), DOUBT
        return Outcome([(1 - doubt) * chance + doubt / self._players for chance in chances], strengths)

    def swing(self, turns: float) -> float:
        """About how widely an outcome's `wins` vary after so many turns."""
        whole = 2 * sqrt(self._variance) if self._players == 1 else 1
        return whole * sqrt(min(1, turns / self.turns)) / 2


def random_playout(game: AnyGame, state: Any, dice: int) -> Iterator[Any]:
    """Play at random to the end, and yield a spectator's view of each position, from this one on."""
    for step in range(LONGEST_PLAYOUT):
        yield (view := game.view(state, None))
        if view.turn is None:
            return
        state, _ = game.play(state, random_move(game.moves(game.view(state, view.turn)), dice, 0, step))


def random_move(moves: Sequence[Move], dice: int, turn: int, step: int) -> Move:
    """The same three numbers give the same choice. `Chance` would take as long as the move itself."""
    mixed = (dice * 0x9E3779B97F4A7C15 + turn * 0xBF58476D1CE4E5B9 + step * 0x94D049BB133111EB) % 2**64
    mixed = (mixed ^ mixed >> 31) * 0xD6E8FEB86659FD93 % 2**64
    return moves[(mixed >> 32) * len(moves) >> 32]
