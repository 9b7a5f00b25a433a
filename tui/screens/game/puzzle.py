"""A puzzle, on its game's own board."""

import time
from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace
from textual.widget import Widget

from ....core.base import Move
from ....core.game import BadInput
from ....play.progress.attempt import Attempt, Retry
from ....play.table.thinking import think
from ....styles.inks import CURSOR, DIM, GOOD, WARNING
from ...keys.bindings import FooterKey, bindings
from ...keys.guard import KeyGuard
from ...keys.input_queue import ANSWERING
from ...session import Session
from ...widgets.board import Board
from ...widgets.canvas import Line
from ...widgets.scene import Note, Scene, scene_of
from ..messages import OpenPuzzle, reporting_errors
from .board_screen import BoardScreen


class PuzzleScreen(BoardScreen):
    BINDINGS = bindings("select undo hint")

    def __init__(self, session: Session, attempt: Attempt) -> None:
        self.session, self._attempt = session, attempt
        self._is_a_retry, self._judging = isinstance(attempt, Retry), False
        super().__init__(attempt.timeline.game, self._scene())
        self._guard = KeyGuard(session.terminal.settle)
        self._guard.arm(session.client.key_times.latest)

    def body(self) -> Iterable[Widget]:
        yield self.board

    def reload(self) -> None:
        game = self._attempt.timeline.game
        progress, left = game.standing(self.board.view).progress, self._attempt.how_many_are_left()
        self.title_bar.model = (
            f"{self._attempt.TITLE}: {game.about.title}",
            [progress, (left and f" · {left}", DIM)],
        )

    def _scene(self) -> Scene[Any]:
        attempt, answer = self._attempt, self._attempt.answer
        scene = scene_of(attempt.timeline, attempt.puzzle.seat, attempt.names)
        marked, *plan = answer.plan.moves if answer else [None]
        return replace(
            scene,
            moves=attempt.timeline.game.moves(scene.view),
            live=not (answer or self._judging),
            status=self._status(),
            marked=marked,
            plan=tuple(plan),
            note=self._note(),
            odds=self.session.odds,
            pictures=self.session.pictures,
        )

    def _status(self) -> Line:
        if self._judging:
            return [("Thinking…", DIM)]
        if (answer := self._attempt.answer) is None:
            return ()
        return [(self._attempt.verdict, GOOD if answer.right else WARNING), f" {self._attempt.comes_back}"]

    def _note(self) -> Note:
        attempt, (title, lead, more) = self._attempt, self._attempt.prompt
        if attempt.answer:
            return Note(title, [[(f"★ {lead}", CURSOR)]])
        return Note(title, [[(lead, GOOD if attempt.has_begun else CURSOR), f" {more}"]])

    def _show(self) -> None:
        self._judging = False
        if self._attempt.answer:
            self._guard.arm(time.monotonic())
            with reporting_errors(self):
                if self._attempt.count_answer():
                    # As the app's worker, it outlives this screen.
                    self.app.run_worker(
                        self.session.client.puzzles.save_waiting_answers, group="answers", exclusive=True
                    )
        self.board.scene = self._scene()
        self.try_to_reload()
        self.update_footer()

    def footer_keys(self) -> list[FooterKey]:
        if self._attempt.answer:
            keys = [
                ("select", "To the review" if self._is_a_retry else "Next puzzle"),
                ("undo", "Try again"),
                *self.board.footer_keys(),
            ]
        elif self._attempt.has_begun:
            keys = [*self.board.footer_keys(), ("undo", "Start again"), ("hint", "Answer")]
        else:
            keys = [*self.board.footer_keys(), ("hint", "Answer")]
        return [*keys, *super().footer_keys()]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not (self._judging and action in ("undo", "hint"))

    def on_board_move_chosen(self, event: Board.MoveChosen) -> None:
        if self.board.scene.live and self._guard.allows(self.session.client.key_times.latest):
            self._judging = True
            self.board.scene = self._scene()
            self.run_worker(self._judge([event.move, *event.then]), group=ANSWERING)

    async def _judge(self, moves: Sequence[Move]) -> None:
        try:
            await think(self._attempt.play(moves), self.session.client.key_times)
        except BadInput as error:
            self._show()
            self.board.refuse(self.session.in_words(error))
        else:
            self._show()

    def action_select(self) -> None:
        """Enter, while the board has no moves to offer."""
        if (
            self._attempt.answer
            and not self._judging
            and self._guard.allows(self.session.client.key_times.latest)
        ):
            with reporting_errors(self):
                puzzles, game = self.session.client.puzzles, self._attempt.puzzle.game
                if not self._is_a_retry and (attempt := puzzles.next_attempt(game)):
                    self.post_message(OpenPuzzle(attempt, instead=True))
                else:
                    self.action_leave()

    def action_undo(self) -> None:
        self._attempt.start_again()
        self._show()

    def action_hint(self) -> None:
        self._attempt.give_up()
        self._show()

    def action_back(self) -> None:
        if self._attempt.has_begun and self.board.scene.live:
            self.action_undo()
        else:
            self.action_leave()
