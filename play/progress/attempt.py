"""Doing one puzzle: its tries, of which only the first answer counts, and all that a face says about them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...core.analysis.decisions import as_played
from ...core.analysis.puzzles import Answer, judge_try, puzzle_of, solution
from ...core.analysis.review import GameReview, Mistake
from ...core.base import Move
from ...core.game import mover_view
from ...core.timeline import Timeline
from ...saves.progress.daily import today
from ...saves.progress.puzzle_days import how_many, pile_of, when
from ...saves.progress.puzzles import DuePuzzle, note_answer
from ...saves.solutions import prepare
from ..identity import Identity
from ..table.table import Table
from .review_text import advice


class Prompt(NamedTuple):
    title: str
    lead: str
    more: str = ""


class Attempt:
    """A go at one puzzle. Once it is answered, its timeline stands where the answer's moves begin."""

    TITLE = "Puzzle"

    def __init__(self, me: Identity, due: DuePuzzle) -> None:
        self._me, self._due = me, due
        self.puzzle, self.timeline = due.puzzle, due.timeline
        self.answer: Answer | None = None
        self.comes_back = ""  # a sentence, once the first answer has settled it
        self.origin = "You went wrong here in one of your games." if due.own else "A bot went wrong here."
        self._first_was_right: bool | None = None
        players = due.puzzle.setup.players
        rivals = [f"Rival {seat + 1}" if players > 2 else "Rival" for seat in range(players)]
        self.names = tuple(me.name if seat == due.puzzle.seat else name for seat, name in enumerate(rivals))

    @property
    def has_begun(self) -> bool:
        return self.timeline.cursor > len(self.puzzle.moves)

    @property
    def verdict(self) -> str:
        if self.answer is None:
            return ""
        return "Solved!" if self.answer.right else "Not solved."

    @property
    def prompt(self) -> Prompt:
        """What is asked, or once it is answered, the words for the answer's moves."""
        if answer := self.answer:
            if answer.gain is None:
                return Prompt("That will do", f"{answer.plan.words}; that is the best, or close to it.")
            return Prompt(
                "That is the one" if answer.right else "The best move", advice(answer.plan, answer.gain)
            )
        if self.has_begun:
            return Prompt(self.TITLE, "Good so far.", "Go on.")
        return Prompt(self.TITLE, "Find the best move.", self.origin)

    def how_many_are_left(self) -> str:
        due = pile_of(self._me.store, self._me.player, self.puzzle.game, today()).due
        return f"{how_many(due)} due" if due else "All done"

    def play(self, moves: Sequence[Move]) -> Iterator[object]:
        """Make these moves, yielding while the judge thinks. An illegal one raises, and changes nothing.

        It leaves the store alone, so that a thread can run it. Call `count_answer` afterwards.
        """
        yield from prepare(self._due.box, self.puzzle.setup.variant, self._me.cache)
        tried = self.timeline
        for move in moves:
            tried = tried.play(move)
        tried = self._past_forced_moves(tried)
        if answer := (yield from judge_try(self.puzzle, tried)):
            self._end(tried, answer)
        else:
            self.timeline = tried

    def give_up(self) -> None:
        """Show the solution, which counts as a miss."""
        if self.answer is None:
            self._end(self.timeline, solution(self.puzzle, self.timeline))

    def start_again(self) -> None:
        self.timeline, self.answer = self._due.timeline, None

    def count_answer(self) -> bool:
        """Let the first answer settle when the puzzle returns. Say whether this call did that.

        If the store is locked the answer is set aside, for `save_waiting_answers`. If it can be kept nowhere,
        this raises `StoreError`.
        """
        if self._first_was_right is None or self.comes_back:
            return False
        self.comes_back = "That could not be saved, so it is still due."
        gap = note_answer(self._me.store, self._due, today(), right=self._first_was_right)
        self.comes_back = f"It comes back {when(gap)}." if gap else "You have it, so it will not come back."
        return True

    def _end(self, tried: Timeline, answer: Answer) -> None:
        self.timeline, self.answer = tried.at(answer.cursor), answer
        if self._first_was_right is None:
            self._first_was_right = answer.right

    def _past_forced_moves(self, timeline: Timeline) -> Timeline:
        """Make the solver's forced moves, even a roll, since the puzzle is only in the choices."""
        game = timeline.game
        while timeline.turn == self.puzzle.seat:
            legal = game.moves(mover_view(game, timeline.state))
            if (move := legal[0] if len(legal) == 1 else timeline.forced_move()) is None:
                break
            timeline = timeline.play(move)
        return timeline


class Retry(Attempt):
    """Another go at a mistake in a review, before its answer is read. It changes no puzzle's schedule."""

    TITLE = "Try again"

    def __init__(self, me: Identity, table: Table, review: GameReview, seat: int, mistake: Mistake) -> None:
        saved, timeline = table.saved, table.timeline
        puzzle = puzzle_of(mistake, review, timeline, saved.setup, saved.components, seat)
        before = Timeline(timeline.game, timeline.steps[: mistake.step]).at(mistake.cursor)
        super().__init__(me, DuePuzzle(0, puzzle, table.box, before, own=True, solved=0))
        self.names, self.origin = saved.names, f"You played: {as_played(timeline, mistake.cursor).words}."

    def how_many_are_left(self) -> str:
        return ""

    def count_answer(self) -> bool:
        return False
