"""Information-set Monte Carlo tree search (ISMCTS), which needs only a game's rules and its `imagine`.

Each iteration imagines a deal that agrees with the mover's view (a determinization), and plays every
candidate move out in that same deal, which cancels most of the luck. A playout goes down the tree by UCB1,
adds one node, and is random from there. The candidates are raced: one that cannot gain on the leader is
dropped, which leaves the work to the close ones. Work is counted in deals and steps, never in time, so it is
alike on every machine.
"""

from collections.abc import Hashable, Iterator, Sequence
from math import inf, log, sqrt
from statistics import fmean, median
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from ..base import Move
from ..chance import Chance
from ..game import AnyGame
from ..judges import Verdict
from .yardstick import LONGEST_PLAYOUT, Outcome, Yardstick, random_move, random_playout

SCOUTS = 3  # random playouts that decide how far to look
TRIES = 2  # of each move at a node, on average, before it stops being random
EXPLORATION = 2.0  # UCB1's weight for moves that have seldom been tried
# Deals between two looks at the race. Fewer often meet no rare loss, such as a 1 on a die, and so look sure.
LAP = 36
CONFIDENCE = 2.0  # standard errors
# These two are in swings: see `Yardstick.swing`.
NEGLIGIBLE = 0.02  # a gain that is not worth searching for
UNLEARNT = 7.0  # doubt after one deal with no luck, where playouts mislead until the replies have been learnt
STEPS_A_THOUGHT = 300  # between two yields


class Effort(Struct, frozen=True):
    """A search stops at whichever of these it reaches first. A game with no luck counts only steps."""

    deals: int
    steps: int


class Gap(NamedTuple):
    """How far one move is behind the best, over the deals in which both were played."""

    mean: float
    error: float


class _Node:
    """What the playouts have learnt of one later decision."""

    def __init__(self, moves: Sequence[Move]) -> None:
        self.visits = 0
        self._tries, self._rewards = dict.fromkeys(moves, 0), dict.fromkeys(moves, 0.0)

    def select(self) -> Move:
        def ucb1(move: Move) -> float:
            if not (tries := self._tries[move]):
                return inf
            return self._rewards[move] / tries + sqrt(EXPLORATION * log(self.visits) / tries)

        return max(self._tries, key=ucb1)

    def update(self, move: Move, reward: float) -> None:
        self.visits += 1
        self._tries[move] += 1
        self._rewards[move] += reward


Path = list[tuple[_Node, int, Move]]  # each node of a playout, with its seat and their move


class Search:
    def __init__(self, game: AnyGame, yardstick: Yardstick, view: Any, chance: Chance) -> None:
        self._game, self._yardstick, self._view = game, yardstick, view
        # Callers give many positions one chance. A freak run of deals must not come back in all of them.
        # The bytes are sorted because the order of a set differs from process to process.
        self._chance = chance.fork(bytes(sorted(msgspec.msgpack.encode(view))).hex())
        self._seat: int = view.turn
        self._has_luck = game.has_luck
        self._horizon = horizon(game, yardstick, view, self._chance)
        self._swing = yardstick.swing(self._horizon - view.turns_played)
        self._tree: dict[Hashable, _Node] = {}
        self._outcomes: dict[Move, list[Outcome]] = {move: [] for move in game.moves(view)}
        self._candidates = list(self._outcomes)
        self._beaten_by: dict[Move, Move] = {}  # each move that was dropped, and the leader at the time
        self._deals = self._steps = 0

    def run(self, effort: Effort) -> Iterator[None]:
        """Search on until the effort is spent, or one move is left. Yield every few milliseconds."""
        deals = effort.deals if self._has_luck else inf
        while self._deals < deals and self._steps < effort.steps and not self._is_settled():
            steps = self._steps
            self._play_one_deal()
            if self._deals % LAP == 0:
                self._drop_losers()
            if steps // STEPS_A_THOUGHT != self._steps // STEPS_A_THOUGHT or self._deals == 1:
                yield

    def _is_settled(self) -> bool:
        return len(self._candidates) == 1 and self._deals >= LAP

    def _play_one_deal(self) -> None:
        luck = self._chance.fork("deal", self._deals)
        state, dice = self._game.imagine(self._view, luck), luck.below(2**31, "moves")
        # Nothing is learnt until all have been played, so that every candidate meets the same rivals.
        playouts = [self._play_out(state, move, dice) for move in self._candidates]
        for move, (outcome, path) in zip(self._candidates, playouts, strict=True):
            self._outcomes[move].append(outcome)
            for node, seat, made in path:
                node.update(made, outcome.wins[seat] / self._swing)
        self._deals += 1

    def _play_out(self, state: Any, move: Move, dice: int) -> tuple[Outcome, Path]:
        game, path, in_tree = self._game, Path(), True
        own_moves: dict[int, tuple[Move, ...]] = {self._seat: (move,)}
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
            if in_tree and len(moves) > 1:
                node = self._node(view, moves, made := own_moves.get(view.turn, ()))
                if in_tree := node.visits >= len(moves) * (TRIES if self._has_luck else 1):
                    move = node.select()
                path.append((node, view.turn, move))
                if turn != self._view.turns_played:
                    own_moves[view.turn] = (*made, move)
        return self._yardstick.outcome(game.view(state, None), self._view.turns_played), path

    def _node(self, view: Any, moves: Sequence[Move], own_moves: tuple[Move, ...]) -> _Node:
        """The node of an information set, which as a rule is the mover's view.

        Where there is luck, few views come twice, and fewest after a gamble. Rivals would then play worse
        after a gamble than after a safe move. So beyond this turn, a seat goes by the moves that it has
        and those that it has made, and of this turn's only by the first.
        """
        if self._has_luck and view.turns_played != self._view.turns_played:
            known = view.turn, view.turns_played, own_moves, tuple(moves)
        else:
            known = _hashable(view)
        if (node := self._tree.get(known)) is None:
            node = self._tree[known] = _Node(moves)
        return node

    def _drop_losers(self) -> None:
        gaps, leader = self._gaps_of(self._candidates), self._leader()
        unlearnt = 0 if self._has_luck else UNLEARNT * self._swing / sqrt(self._deals)
        for move, gap in gaps.items():
            possible_gain = CONFIDENCE * gap.error + unlearnt - gap.mean
            if move != leader and possible_gain < NEGLIGIBLE * self._swing:
                self._candidates.remove(move)
                self._beaten_by[move] = leader

    def _leader(self) -> Move:
        return max(self._candidates, key=lambda move: sum(each.wins[self._seat] for each in self._own(move)))

    def _own(self, move: Move) -> list[Outcome]:
        """The outcomes that count. With no luck, the first half only taught the replies."""
        outcomes = self._outcomes[move]
        return outcomes if self._has_luck else outcomes[len(outcomes) // 2 :]

    def _pairs(self, move: Move, leader: Move) -> Iterator[tuple[Outcome, Outcome]]:
        """The leader's outcome and the move's, deal by deal. A dropped move is set beside what beat it."""
        own, deals = self._own(move), len(self._outcomes[move])
        best = self._outcomes[self._beaten_by.get(move, leader)]
        return zip(best[deals - len(own) : deals], own, strict=True)

    def _gaps_of(self, moves: Sequence[Move]) -> dict[Move, Gap]:
        seat, leader, gaps = self._seat, self._leader(), dict[Move, Gap]()
        for move in moves:
            losses = [best.wins[seat] - own.wins[seat] for best, own in self._pairs(move, leader)]
            mean = fmean(losses)
            gaps[move] = Gap(max(0.0, mean), sqrt(sum((loss - mean) ** 2 for loss in losses)) / len(losses))
        return gaps

    def gaps(self) -> dict[Move, Gap]:
        return self._gaps_of(list(self._outcomes))

    def verdicts(self) -> list[Verdict]:
        seat, leader = self._seat, self._leader()
        outcomes = self._own(leader)
        win, lead = fmean(each.wins[seat] for each in outcomes), fmean(each.lead(seat) for each in outcomes)
        is_solo, verdicts = len(outcomes[0].wins) == 1, list[Verdict]()
        for move, gap in self.gaps().items():
            loss = fmean(best.lead(seat) - own.lead(seat) for best, own in self._pairs(move, leader))
            verdicts.append(Verdict(move, lead - loss, None if is_solo else max(0.0, win - gap.mean)))
        return verdicts


def _hashable(view: Any) -> Hashable:
    try:
        hash(view)
    except TypeError:  # it holds a list or a dict
        return msgspec.msgpack.encode(view)
    return view


def horizon(game: AnyGame, yardstick: Yardstick, view: Any, chance: Chance) -> float:
    """The number of turns played at which playouts stop: when all have moved, and points have been scored.

    It is the same for every move, and no further than it must be: random players are no threat, so after
    long enough any lead looks safe. A game that is scored only at its end, or played alone, is played out.
    So is one with no luck, in which an early lead may mean nothing.
    """
    scores = game.standing(view).scores
    if not game.has_luck or len(scores) == 1:
        return inf
    one_round = view.turns_played + len(scores)
    if yardstick.scores_often:
        return one_round

    def next_scoring(luck: Chance) -> float:
        for now in random_playout(game, game.imagine(view, luck), luck.below(2**31, "moves")):
            if now.turn is not None and game.standing(now).scores != scores:
                return now.turns_played
        return inf

    return max(one_round, median(next_scoring(chance.fork("scout", scout)) for scout in range(SCOUTS)))
