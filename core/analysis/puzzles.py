"""Positions where somebody erred and one move is clearly best, and the judging of a try at one."""

from collections.abc import Generator
from pathlib import Path

import msgspec
from msgspec import Struct

from ..base import Move
from ..game import AnyGame, Setup, mover_view
from ..timeline import Timeline
from .decisions import Gain, advised, as_played, weighed
from .plans import Plan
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
    gain: Gain  # of the best move over that one
    allowance: float  # how much a right answer may give away, over all its moves

    def timeline(self, game: AnyGame) -> Timeline:
        """The game up to the puzzle. `game` must have its components."""
        timeline = Timeline.begin(game, self.setup)
        for move in self.moves:
            timeline = timeline.play(game.parse(move))
        return timeline


class Answer(Struct, frozen=True):
    """How a try ended, and the moves to show for it: the solver's own if right, and otherwise the best."""

    right: bool
    cursor: int  # the position in which those moves begin
    plan: Plan
    gain: Gain | None  # of those moves, unless they are a second best that was good enough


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
                gain=mistake.gain,
                allowance=max(review.noise, mistake.margin / 2),
            )
    return list(found.values())


def solution(puzzle: Puzzle, timeline: Timeline) -> Answer:
    """The answer for somebody who gives up. The timeline must reach the puzzle."""
    start = len(puzzle.moves)
    return Answer(False, start, advised(timeline.at(start), puzzle.best), puzzle.gain)


def judge_try(puzzle: Puzzle, tried: Timeline) -> Generator[None, None, Answer | None]:
    """Yield while thinking. Return the answer to the moves made since the puzzle, or None if more are needed.

    A decision can take several moves. It is made when the turn's plan ends, or anything is revealed.
    """
    game, start, cost = tried.game, len(puzzle.moves), 0.0
    made = [game.parse(step.move) for step in tried.played[start + 1 :]]
    shown = list(solution(puzzle, tried).plan.moves)
    for count, move in enumerate(made, start=1):
        before, after = tried.at(start + count - 1), tried.at(start + count)
        view = mover_view(game, before.state)
        # The solution that a player is shown stays right, even where the judge has second thoughts.
        if len(game.moves(view)) > 1 and made[:count] != shown[:count]:
            decision = yield from weighed(game, view, None)
            if (better := decision.best_plan()).moves[0] != move:
                cost += decision.cost(move)
            if cost > puzzle.allowance:
                return Answer(False, before.cursor, better, decision.gain_over(move))
        revealed = any(event.reveals for event in after.played[-1].events)
        turn_over = game.view(after.state, None).turns_played != view.turns_played
        if revealed or turn_over or after.turn != puzzle.seat or _ends_its_plan(game, view, move):
            is_the_best = made[:count] == shown[:count]
            return Answer(True, start, as_played(after, start), puzzle.gain if is_the_best else None)
    return None


def _ends_its_plan(game: AnyGame, view: object, move: Move) -> bool:
    return game.long_turns and len(game.plan(view, move)[0]) == 1


def starters_file(game: type[AnyGame]) -> Path:
    return game.data_folder() / "puzzles.jsonl"


def starter_puzzles(game: type[AnyGame]) -> list[Puzzle]:
    """Those that `training/mine_puzzles.py` found in bots' games, if any, the easiest first."""
    file = starters_file(game)
    return msgspec.json.Decoder(Puzzle).decode_lines(file.read_bytes()) if file.exists() else []
