"""Information-set Monte Carlo search, which needs nothing of a game but its rules and `imagine`.

It imagines a deal that agrees with the mover's view, and plays every candidate move out in that same deal.
Comparing moves deal by deal cancels most of the luck. Later decisions in a playout are random at first, and
then follow what has paid best (UCB1). A move that has fallen clearly behind is dropped, which leaves the
steps to the close ones. Work is counted in deals and steps, never in time, so it is alike on every machine.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from math import inf, log, sqrt
from statistics import fmean
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from ..base import Move
from ..chance import Chance
from ..game import AnyGame
from ..judges import Verdict
from .yardstick import LONGEST_PLAYOUT, Outcome, Yardstick, random_move

SCOUTS = 3  # random playouts that decide how far to look
FEWEST_DEALS = 12  # before any move is dropped
CLEARLY = 3.0  # standard errors behind the leader, at which a move is dropped
TRIES = 2  # of each move at a later decision, on average, before it stops being random
CURIOSITY = 2.0  # UCB1's weight for moves that have seldom been tried
STEPS_A_THOUGHT = 300  # between two yields


class Effort(Struct, frozen=True):
    """A search stops at whichever of these it reaches first. A game with no luck counts only steps."""

    deals: int
    steps: int


class Gap(NamedTuple):
    """How far one move is behind another, over the deals in which both were played."""

    mean: float
    error: float


class _Decision:
    """What the playouts have learnt of one later decision."""

    __slots__ = ("paid", "tries", "visits")

    def __init__(self) -> None:
        self.visits = 0
        self.tries: dict[Move, int] = defaultdict(int)
        self.paid: dict[Move, float] = defaultdict(float)

    def best(self, moves: Sequence[Move]) -> Move:
        doubt = CURIOSITY * log(self.visits)

        def promise(move: Move) -> float:
            tries = self.tries[move]
            return self.paid[move] / tries + sqrt(doubt / tries) if tries else inf

        return max(moves, key=promise)


Path = list[tuple[_Decision, int, Move]]  # each decision of a playout, with its maker and their move


class Search:
    def __init__(self, game: AnyGame, yardstick: Yardstick, view: Any, chance: Chance) -> None:
        self._game, self._yardstick, self._view, self._chance = game, yardstick, view, chance
        self._seat: int = view.turn
        self._results: dict[Move, list[Outcome]] = {move: [] for move in game.moves(view)}
        self._candidates = list(self._results)
        self._decisions: dict[Hashable, _Decision] = defaultdict(_Decision)
        self._deals = self._steps = 0
        self._has_luck = game.about.has_secrets or yardstick.has_luck
        self._horizon = horizon(game, view, chance)

    def run(self, effort: Effort) -> Iterator[None]:
        """Search on until the effort is spent, or one move is left. Yield every few milliseconds."""
        deals = effort.deals if self._has_luck else inf
        while self._deals < deals and self._steps < effort.steps and not self._is_settled():
            steps = self._steps
            self._play_one_deal()
            if self._deals % FEWEST_DEALS == 0:
                self._drop_losers()
            if steps // STEPS_A_THOUGHT != self._steps // STEPS_A_THOUGHT or self._deals == 1:
                yield

    def _is_settled(self) -> bool:
        return len(self._candidates) == 1 and self._deals >= FEWEST_DEALS

    def _play_one_deal(self) -> None:
        luck = self._chance.fork("deal", self._deals)
        state, dice = self._game.imagine(self._view, luck), luck.below(2**31, "moves")
        # Nothing is learnt until all have been played, so that every candidate meets the same rivals.
        playouts = [self._play_out(state, move, dice) for move in self._candidates]
        for move, (outcome, path) in zip(self._candidates, playouts, strict=True):
            self._results[move].append(outcome)
            for decision, seat, made in path:
                decision.visits += 1
                decision.tries[made] += 1
                decision.paid[made] += outcome.wins[seat] / self._swing()
        self._deals += 1

    def _swing(self) -> float:
        """UCB1 expects payoffs that vary by about 1. Those of a short playout vary far less."""
        return self._yardstick.swing(self._horizon - self._view.turns_played)

    def _play_out(self, state: Any, move: Move, dice: int) -> tuple[Outcome, Path]:
        game, path, growing = self._game, Path(), True
        own_moves: dict[int, tuple[Move, ...]] = defaultdict(tuple, {self._seat: (move,)})
        turn, step = self._view.turns_played, 0
        for _ in range(LONGEST_PLAYOUT):
            state, _ = game.play(state, move)
            self._steps += 1
            view = game.view(state, None)
            if view.turn is None or view.turns_played >= self._horizon:
                break
            turn, step = view.turns_played, step + 1 if view.turns_played == turn else 0
            view = game.view(state, view.turn)
            moves = game.moves(view)
            move = random_move(moves, dice, turn, step)
            if growing and len(moves) > 1:
                decision = self._decisions[self._known_by(view, own_moves[view.turn])]
                if growing := decision.visits >= len(moves) * (TRIES if self._has_luck else 1):
                    move = decision.best(moves)
                path.append((decision, view.turn, move))
                if turn != self._view.turns_played:
                    own_moves[view.turn] += (move,)
        return self._yardstick.outcome(game.view(state, None), self._view.turns_played), path

    def _known_by(self, view: Any, own_moves: tuple[Move, ...]) -> Hashable:
        """What tells one later decision from another: as a rule, its maker's view.

        Where there is luck, few views come twice, and fewest after a gamble. Rivals would then play worse
        after a gamble than after a safe move. So beyond this turn, a seat goes by its own moves alone,
        and of this turn's only by the first.
        """
        if self._has_luck and view.turns_played != self._view.turns_played:
            return view.turn, view.turns_played, own_moves
        return msgspec.msgpack.encode(view)

    def _drop_losers(self) -> None:
        leader = self.leader()
        gaps = {move: self.gap(move, leader) for move in self._candidates}
        # Without luck, early playouts mislead until the replies to each move have been learnt.
        doubt = 0 if self._has_luck else 2 * self._swing() * sqrt(FEWEST_DEALS / self._deals)
        self._candidates = [move for move, gap in gaps.items() if gap.mean <= CLEARLY * gap.error + doubt]

    def leader(self) -> Move:
        return max(
            self._candidates,
            key=lambda move: sum(own.wins[self._seat] for own, _ in self._shared(move, move)),
        )

    def _shared(self, one: Move, other: Move) -> list[tuple[Outcome, Outcome]]:
        """How two moves did in the deals that both played. With no luck, half only taught the replies."""
        pairs = list(zip(self._results[one], self._results[other], strict=False))
        return pairs if self._has_luck else pairs[len(pairs) // 2 :]

    def gap(self, move: Move, leader: Move) -> Gap:
        gaps = [
            ahead.wins[self._seat] - behind.wins[self._seat] for ahead, behind in self._shared(leader, move)
        ]
        mean = fmean(gaps)
        return Gap(mean, sqrt(sum((gap - mean) ** 2 for gap in gaps)) / len(gaps))

    def verdicts(self) -> list[Verdict]:
        """A dropped move is judged against the leader in the deals that they shared."""
        seat, leader = self._seat, self.leader()
        best = [own for own, _ in self._shared(leader, leader)]
        win, lead = fmean(each.wins[seat] for each in best), fmean(each.lead(seat) for each in best)
        verdicts: list[Verdict] = []
        for move in self._results:
            loss = fmean(ahead.lead(seat) - behind.lead(seat) for ahead, behind in self._shared(leader, move))
            chance = min(win, max(0.0, win - self.gap(move, leader).mean))
            verdicts.append(Verdict(move, lead - loss, chance if len(best[0].wins) > 1 else None))
        return verdicts


def horizon(game: AnyGame, view: Any, chance: Chance) -> float:
    """The number of turns played at which playouts stop: when points have been scored, and all have moved.

    It is the same for every move. A game that is scored only at its end, or played alone, is played out.
    So is one with no luck, in which an early lead may mean nothing.
    """
    if not game.has_luck:
        return inf
    scores, waits = game.standing(view).scores, list[float]()
    for scout in range(SCOUTS if len(scores) > 1 else 0):
        luck = chance.fork("scout", scout)
        state, dice, now = game.imagine(view, luck), luck.below(2**31, "moves"), view
        for step in range(LONGEST_PLAYOUT):
            now = game.view(state, None)
            if now.turn is None or game.standing(now).scores != scores:
                break
            state, _ = game.play(state, random_move(game.moves(game.view(state, now.turn)), dice, 0, step))
        waits.append(inf if now.turn is None else now.turns_played)
    return max(view.turns_played + len(scores), sorted(waits)[SCOUTS // 2]) if waits else inf
