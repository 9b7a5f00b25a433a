"""A puzzle, on its game's own board."""

import time
from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace
from textual.widget import Widget

from ....core.analysis.hints import rest_of_plan
from ....core.base import Move
from ....core.game import BadInput
from ....play.attempt import Attempt
from ....play.session import Session
from ....play.table.thinking import think
from ....saves.progress.daily import today
from ....saves.progress.puzzle_days import how_many, pile_of, when
from ....saves.progress.puzzles import DuePuzzle, next_due, note_answer
from ....saves.solutions import prepare
from ....styles.inks import CURSOR, DIM, GOOD, WARNING
from ...keys.bindings import FooterKey, bindings
from ...keys.guard import KeyGuard
from ...keys.input_queue import ANSWERING
from ...widgets.board import Board
from ...widgets.canvas import Line
from ...widgets.scene import Note, Scene, scene_of
from ..messages import OpenPuzzle, reporting_errors
from .board_screen import BoardScreen


class PuzzleScreen(BoardScreen):
    BINDINGS = bindings("select undo hint")

    def __init__(self, session: Session, due: DuePuzzle) -> None:
        self.session, self._due = session, due
        self._attempt = Attempt(due.puzzle, due.timeline)
        self._judging = False
        self._return = ""  # when it comes back, once the first answer has settled that
        super().__init__(due.box.game, self._scene())
        self._guard = KeyGuard(session.terminal.settle)
        self._guard.arm(session.key_times.latest)

    def body(self) -> Iterable[Widget]:
        yield self.board

    def reload(self) -> None:
        about = self._due.box.game.about
        progress = self._due.box.game.standing(self.board.view).progress
        due = pile_of(self.session.store, self.session.player, about.id, today()).due
        left = f"{how_many(due)} due" if due else "All done"
        self.title_bar.model = f"Puzzle: {about.title}", [progress, (f" · {left}", DIM)]

    def _scene(self) -> Scene[Any]:
        session, attempt, puzzle = self.session, self._attempt, self._due.puzzle
        players = puzzle.setup.players
        rivals = [f"Rival {seat + 1}" if players > 2 else "Rival" for seat in range(players)]
        names = tuple(session.name if seat == puzzle.seat else name for seat, name in enumerate(rivals))
        game, scene = attempt.timeline.game, scene_of(attempt.timeline, puzzle.seat, names)
        return replace(
            scene,
            moves=game.moves(scene.view),
            live=not (attempt.answer or self._judging),
            status=self._status(),
            marked=attempt.marked,
            plan=rest_of_plan(game, scene.view, attempt.marked) if attempt.marked else (),
            note=self._note(),
            odds=session.odds,
            pictures=session.pictures,
        )

    def _status(self) -> Line:
        if self._judging:
            return [("Thinking…", DIM)]
        if (answer := self._attempt.answer) is None:
            return ()
        verdict = ("Solved!", GOOD) if answer.verdict == "right" else ("Not solved.", WARNING)
        return [verdict, f" {self._return}"]

    def _note(self) -> Note:
        attempt = self._attempt
        if answer := attempt.answer:
            title = "That is the one" if answer.verdict == "right" else "The best move"
            return Note(title, [[(f"★ {answer.why}", CURSOR)]])
        if attempt.has_begun:
            return Note("Puzzle", [[("Good so far.", GOOD), " Go on."]])
        origin = "You went wrong here in one of your games." if self._due.own else "A bot went wrong here."
        return Note("Puzzle", [[("Find the best move.", CURSOR), f" {origin}"]])

    def _show(self, attempt: Attempt) -> None:
        self._attempt, self._judging = attempt, False
        if attempt.answer:
            self._guard.arm(time.monotonic())
            if not self._return:
                self._count(right=attempt.answer.verdict == "right")
        self.board.scene = self._scene()
        self.try_to_reload()
        self.update_footer()

    def _count(self, *, right: bool) -> None:
        self._return = "That could not be saved, so it is still due."
        with reporting_errors(self):
            gap = note_answer(self.session.store, self._due, today(), right=right)
            self._return = f"It comes back {when(gap)}." if gap else "You have it, so it will not come back."

    def footer_keys(self) -> list[FooterKey]:
        if self._attempt.answer:
            keys = [("select", "Next puzzle"), ("undo", "Try again"), *self.board.footer_keys()]
        elif self._attempt.has_begun:
            keys = [*self.board.footer_keys(), ("undo", "Start again"), ("hint", "Answer")]
        else:
            keys = [*self.board.footer_keys(), ("hint", "Answer")]
        return [*keys, *super().footer_keys()]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not (self._judging and action in ("undo", "hint"))

    def on_board_move_chosen(self, event: Board.MoveChosen) -> None:
        if self.board.scene.live and self._guard.allows(self.session.key_times.latest):
            self._judging = True
            self.board.scene = self._scene()
            self.run_worker(self._judge([event.move, *event.then]), group=ANSWERING)

    async def _judge(self, moves: Sequence[Move]) -> None:
        session, due = self.session, self._due
        await think(prepare(due.box, due.puzzle.setup.variant, session.cache), session.key_times)
        try:
            self._show(await think(self._attempt.after(moves), session.key_times) or self._attempt)
        except BadInput as error:
            self._show(self._attempt)
            self.board.refuse(str(error))

    def action_select(self) -> None:
        """Enter, while the board has no moves to offer."""
        session = self.session
        if self._attempt.answer and self._guard.allows(session.key_times.latest):
            with reporting_errors(self):
                if due := next_due(session.store, session.player, self._due.puzzle.game, today()):
                    self.post_message(OpenPuzzle(due, instead=True))
                else:
                    self.action_leave()

    def action_undo(self) -> None:
        self._show(self._attempt.from_the_start())

    def action_hint(self) -> None:
        if not self._attempt.answer:
            self._show(self._attempt.given_up())

    def action_back(self) -> None:
        if self._attempt.has_begun and self.board.scene.live:
            self.action_undo()
        else:
            self.action_leave()
