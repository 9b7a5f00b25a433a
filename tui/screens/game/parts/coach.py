"""A lesson in a real game: the coach gives one idea at a time, and waits for the move."""

import re
from typing import Any

from msgspec.structs import replace

from .....play.lessons import Coaching, Lesson, note_done, practice_game
from .....play.table.new_game import NewGame
from .....play.table.runner import TableRunner
from .....styles.inks import CURSOR
from ....keys.bindings import FooterKey, bindings
from ....session import Session
from ....widgets.board import Board
from ....widgets.canvas import Line
from ....widgets.choices import Choice
from ....widgets.scene import Note, Scene
from ...dialogs import Question
from ...messages import CloseScreen, OpenDialog, OpenGame
from .part import Part

CORRECTION = "A fair idea, but not for this lesson: the cursor is now on the ★. "


class Coach(Part):
    BINDINGS = bindings("skip select")

    def __init__(self, session: Session, runner: TableRunner, lesson: Lesson) -> None:
        super().__init__(session, runner)
        self._lesson, self.coaching = lesson, Coaching(runner, lesson)
        self._corrected_at: int | None = None  # the revision at which a wrong move was tried

    def amend_scene(self, scene: Scene[Any]) -> Scene[Any]:
        if (current := self.coaching.current()) is None or scene.note:
            return scene
        (beat, move), beats = current, self._lesson.beats
        corrected = self._corrected_at == self.table.saved.revision
        text = self._with_keys(f"{CORRECTION if corrected else ''}{beat.say} {beat.how}".strip())
        note = Note(f"Coach · {beats.index(beat) + 1} of {len(beats)}", [text])
        scene = replace(scene, note=note, pointed_at=beat.point)
        if move is None:
            status = [("Coach:", CURSOR), f" press {self.key_for('select')} to go on."]
            return replace(scene, live=False, status=status)
        return (
            replace(scene, marked=move, plan=self.coaching.moves_left()[1:])
            if beat.star or corrected
            else scene
        )

    def amend_footer(self, keys: list[FooterKey]) -> list[FooterKey]:
        keys = [("select", "Go on")] if self.coaching.reading else keys
        return [*keys[:4], ("skip", "Skip lesson"), *keys[4:]]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.coaching.reading if action == "select" else not self.coaching.has_stopped

    def on_board_move_chosen(self, event: Board.MoveChosen) -> None:
        if not self.coaching.allows((event.move, *event.then)):
            event.stop()
            self._corrected_at = self.table.saved.revision
            self.post_message(self.Changed())

    def action_select(self) -> None:
        self.coaching.go_on()
        if self.coaching.current():
            self.post_message(self.Changed())
        else:
            self._finish()

    def action_skip(self) -> None:
        self._ask_what_next("What next?", cursor=1)

    def _finish(self) -> None:
        note_done(self.session.client, self.table)
        self._ask_what_next("Lesson done! What next?", cursor=0)

    def _ask_what_next(self, heading: str, cursor: int) -> None:
        self.coaching.stop()
        self.post_message(self.Changed())
        box = self.table.box
        choices = [
            Choice(practice_game(box, box.game.about.variants[0]), "Play a real game, against the easy bot"),
            Choice(None, "Carry on with this game"),
            *(Choice(practice_game(box, variant), label) for variant, label in self._lesson.practice.items()),
            Choice("leave", "Leave"),
        ]
        self.post_message(OpenDialog(Question(heading, "", choices, cursor), self._go_on))

    def _go_on(self, answer: object) -> None:
        self.post_message(OpenGame(answer, instead=True) if isinstance(answer, NewGame) else CloseScreen())

    def _with_keys(self, text: str) -> Line:
        """A lesson names a key by its binding's id in braces, so that it follows the player's own keys."""
        parts = re.split(r"\{([\w.]+)\}", text)
        return [(self.key_for(part), CURSOR) if index % 2 else part for index, part in enumerate(parts)]
