"""Positions where somebody erred and one move is clearly best, and the judging of a try at one."""

from collections.abc import Generator, Sequence
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from ..base import Move
from ..game import AnyGame, IllegalMove, Setup, mover_view
from ..timeline import Timeline
from .decisions import weighed
from .review import GameReview

# The best move must beat all others by this many times the judge's noise.
CLEARLY = 1.5
# Finding it must matter too: a chance to win, or in a solo game points.
WORTH_A_PUZZLE = 0.03
WORTH_A_SOLO_PUZZLE = 1.0


class Puzzle(Struct, frozen=True):
    """It holds its own moves, and so outlives the game that it came from."""

    game: str
    components: str  # their fingerprint
    setup: Setup
    moves: tuple[str, ...]  # those that lead to it
    seat: int
    played: str
    best: str
    kind: str  # of the mistake that was made
    why: str
    allowance: float  # how much a right answer may give away, over all its moves

    def timeline(self, game: AnyGame) -> Timeline:
        """The game up to the puzzle. `game` must have its components."""
        timeline = Timeline.begin(game, self.setup)
        for move in self.moves:
            timeline = timeline.play(game.parse(move))
        return timeline


class Answer(Struct, frozen=True):
    verdict: Literal["right", "wrong", "go on"]
    why: str  # nothing, while there is more to decide
    cost: float  # of the moves so far
    better: str = ""  # if it is wrong, the move to make in place of the last


def puzzles_from(
    review: GameReview, timeline: Timeline, setup: Setup, fingerprint: str, seat: int
) -> list[Puzzle]:
    """One seat's puzzles, the clearest first, and one from a turn at most."""
    clear = max(CLEARLY * review.noise, WORTH_A_SOLO_PUZZLE if review.in_points else WORTH_A_PUZZLE)
    mistakes = sorted(review.seats[seat].mistakes, key=lambda mistake: -mistake.margin)
    found: dict[int, Puzzle] = {}
    for mistake in mistakes:
        # A move that cost less than the margin is one that reads just like the best.
        if clear <= mistake.margin <= mistake.cost and mistake.turn not in found:
            found[mistake.turn] = Puzzle(
                game=timeline.game.about.id,
                components=fingerprint,
                setup=setup,
                moves=tuple(step.move for step in timeline.steps[1 : mistake.step]),
                seat=seat,
                played=mistake.played,
                best=mistake.better,
                kind=mistake.kind,
                why=mistake.why,
                allowance=max(review.noise, mistake.margin / 2),
            )
    return list(found.values())


def judge_try(game: AnyGame, puzzle: Puzzle, moves: Sequence[Move]) -> Generator[Answer | None, None, None]:
    """Yield None while thinking, then the answer. `moves` are all that were made, forced ones too.

    A decision can take several moves. It is made when the turn's plan ends, or anything is revealed.
    """
    timeline, cost = puzzle.timeline(game), 0.0
    for move in moves:
        view = mover_view(game, timeline.state)
        if move not in (legal := game.moves(view)):
            raise IllegalMove(f"{move} cannot be played here.")
        if len(legal) > 1:
            decision = yield from weighed(game, view, None)
            # The puzzle's own answer stays right, even if a later judge has its doubts.
            if timeline.cursor > len(puzzle.moves) or str(move) != puzzle.best:
                cost += decision.cost(move)
            if cost > puzzle.allowance:
                yield Answer("wrong", decision.gain_over(move), cost, str(decision.best))
                return
        timeline = timeline.play(move)
        revealed = any(event.reveals for event in timeline.steps[-1].events)
        turn_over = game.view(timeline.state, None).turns_played != view.turns_played
        if revealed or turn_over or timeline.turn != puzzle.seat or _ends_its_plan(game, view, move):
            yield Answer("right", puzzle.why, cost)
            return
    yield Answer("go on", "", cost)


def _ends_its_plan(game: AnyGame, view: object, move: Move) -> bool:
    return game.long_turns and len(game.plan(view, move)[0]) == 1


def starters_file(game: type[AnyGame]) -> Path:
    return game.data_folder() / "puzzles.jsonl"


def starter_puzzles(game: type[AnyGame]) -> list[Puzzle]:
    """Those that `training/mine_puzzles.py` found in bots' games, if any, the easiest first."""
    file = starters_file(game)
    return msgspec.json.Decoder(Puzzle).decode_lines(file.read_bytes()) if file.exists() else []
