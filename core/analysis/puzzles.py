"""Positions where somebody erred and one move is clearly best, and the judging of a try at one."""

from collections.abc import Generator
from pathlib import Path

import msgspec
from msgspec import Struct

from ..game import AnyGame, Setup, mover_view
from ..judges import Plan
from ..timeline import Timeline
from .decisions import Gain, advised, as_played, choices_made, weighed
from .review import GameReview, Mistake
from .win_chance import win_judge

# The best move must beat all others by this many times the judge's noise.
CLEARLY = 1.5
# Finding it must matter too: a chance to win, or in a solo game points.
WORTH_A_PUZZLE = 0.03
WORTH_A_SOLO_PUZZLE = 1.0


class Puzzle(Struct, frozen=True, omit_defaults=True):
    """It holds its own moves, and so outlives the game that it came from."""

    game: str
    components: str  # their fingerprint
    setup: Setup
    moves: tuple[str, ...]  # those that lead to it
    seat: int
    played: str  # the first move of the choice, and so is `best`
    best: str
    kind: str  # of the mistake that was made
    gain: Gain  # of the best move over that one
    allowance: float  # how much a right answer may give away, over all its moves
    played_then: tuple[str, ...] = ()  # the rest of each choice
    best_then: tuple[str, ...] = ()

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
        if _margin(mistake) >= clear and mistake.turn not in found:
            found[mistake.turn] = puzzle_of(mistake, review, timeline, setup, fingerprint, seat)
    return list(found.values())


def puzzle_of(
    mistake: Mistake, review: GameReview, timeline: Timeline, setup: Setup, fingerprint: str, seat: int
) -> Puzzle:
    return Puzzle(
        game=timeline.game.about.id,
        components=fingerprint,
        setup=setup,
        moves=tuple(step.move for step in timeline.steps[1 : mistake.step]),
        seat=seat,
        played=mistake.played,
        best=mistake.better,
        kind=mistake.kind,
        gain=mistake.gain,
        allowance=max(review.noise, _margin(mistake) / 2),
        played_then=mistake.played_then,
        best_then=mistake.better_then,
    )


def _margin(mistake: Mistake) -> float:
    return min(mistake.margin, mistake.cost)  # the cost had a second look, and the margin had not


def solution(puzzle: Puzzle, timeline: Timeline) -> Answer:
    """The answer for somebody who gives up. The timeline must reach the puzzle."""
    start, better, worse = (
        len(puzzle.moves),
        (puzzle.best, *puzzle.best_then),
        (puzzle.played, *puzzle.played_then),
    )
    return Answer(
        False, start, advised(timeline.at(start), better, worse, "The move in the real game"), puzzle.gain
    )


def judge_try(puzzle: Puzzle, tried: Timeline) -> Generator[None, None, Answer | None]:
    """Yield while thinking. Return the answer to the moves made since the puzzle, or None if more are needed.

    A try can take several choices. It is over when the turn's plan ends, or anything is revealed.
    """
    game, start, cost = tried.game, len(puzzle.moves), 0.0
    shown = solution(puzzle, tried)
    end = next(
        (cursor for cursor in range(start + 1, tried.cursor + 1) if _ends_the_try(tried, cursor)), None
    )
    tried = tried.at(end or tried.cursor)
    made = [step.move for step in tried.played[start + 1 :]]
    best = list(map(str, shown.plan.moves))
    mistake = [puzzle.played, *puzzle.played_then]
    # A puzzle may be older than the judge, and must still turn down the very mistake that it was made from.
    if made[: len(mistake)] == mistake != best[: len(mistake)]:
        return shown
    for cursor, view, line in choices_made(tried, start):
        # The solution that a player is shown stays right, even where the judge has second thoughts.
        if made[: (count := cursor - start + len(line))] == best[:count]:
            continue
        decision = yield from weighed(game, view, line, None)
        if cost + decision.cost > puzzle.allowance:
            yield from decision.look_again(None)
        if (cost := cost + decision.cost) > puzzle.allowance:
            better = advised(tried.at(cursor), list(map(str, decision.best)), list(map(str, line)), "Yours")
            return Answer(False, cursor, better, decision.gain)
    if end is None:
        return None
    plan = as_played(tried, start)
    if made == best[: len(made)]:
        return Answer(True, start, plan._replace(reason=shown.plan.reason), puzzle.gain)
    return Answer(True, start, plan, None)


def _ends_the_try(tried: Timeline, cursor: int) -> bool:
    """Whether the move that led to this position is the last that is judged."""
    game, step = tried.game, tried.steps[cursor]
    before, after = mover_view(game, tried.steps[cursor - 1].state), game.view(step.state, None)
    if any(event.reveals for event in step.events):
        return True
    if (after.turn, after.turns_played) != (before.turn, before.turns_played):
        return True
    return game.long_turns and len(win_judge(game).plan(before, (game.parse(step.move),)).moves) == 1


def starters_file(game: type[AnyGame]) -> Path:
    return game.data_folder() / "puzzles.jsonl"


def starter_puzzles(game: type[AnyGame]) -> list[Puzzle]:
    """Those that `training/mine_puzzles.py` found in bots' games, if any, the easiest first."""
    file = starters_file(game)
    return msgspec.json.Decoder(Puzzle).decode_lines(file.read_bytes()) if file.exists() else []
