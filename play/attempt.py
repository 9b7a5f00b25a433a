"""One try at a puzzle."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from ..core.analysis.puzzles import Answer, Puzzle, judge_try
from ..core.base import Move
from ..core.game import mover_view
from ..core.timeline import Timeline


class Attempt(Struct, frozen=True):
    """Once answered, it stays at the last choice. What the dice did next would teach the wrong thing."""

    puzzle: Puzzle
    timeline: Timeline
    answer: Answer | None = None
    marked: Move | None = None  # the move to make here, once that is no secret

    @property
    def has_begun(self) -> bool:
        return self.timeline.cursor > len(self.puzzle.moves)

    def after(self, moves: Sequence[Move]) -> Iterator["Attempt"]:
        """Yield this attempt while the judge thinks, and then what these moves make of it."""
        game, timeline = self.timeline.game, self.timeline
        for number, move in enumerate(moves, start=1):
            following = timeline.play(move)
            if number == len(moves):
                following = self._past_forced_moves(following)
            made = [game.parse(step.move) for step in following.played[len(self.puzzle.moves) + 1 :]]
            answer = None
            for answer in judge_try(game, self.puzzle, made):  # noqa: B007
                yield self
            if answer and answer.verdict != "go on":
                yield Attempt(
                    self.puzzle, timeline, answer, game.parse(answer.better) if answer.better else move
                )
                return
            timeline = following
        yield Attempt(self.puzzle, timeline)

    def from_the_start(self) -> "Attempt":
        return Attempt(self.puzzle, self.timeline.at(len(self.puzzle.moves)))

    def given_up(self) -> "Attempt":
        answer = Answer("wrong", self.puzzle.why, 0.0, self.puzzle.best)
        return Attempt(
            self.puzzle, self.from_the_start().timeline, answer, self.timeline.game.parse(answer.better)
        )

    def _past_forced_moves(self, timeline: Timeline) -> Timeline:
        """A roll that nobody could refuse is one too, since the puzzle is in the choice."""
        game = timeline.game
        while timeline.turn == self.puzzle.seat:
            legal = game.moves(mover_view(game, timeline.state))
            if (move := legal[0] if len(legal) == 1 else timeline.forced_move()) is None:
                break
            timeline = timeline.play(move)
        return timeline
