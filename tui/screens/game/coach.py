"""A real game, in which a coach gives one idea at a time and waits for the move."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from ....core.game import Move
from ....styles.inks import CURSOR
from ...games.lessons import Beat, lesson_for, practice_game
from ...keys.bindings import FooterKey, bindings
from ...table.table import NewGame, Table
from ...widgets.canvas import Line
from ...widgets.choices import Choice
from ...widgets.scene import Scene
from ..dialogs import Pick
from .play import PlayScreen


class TutorialScreen(PlayScreen):
    BINDINGS = bindings("skip")

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._lesson = lesson_for(table.saved.game)
        self._read: set[Beat] = set()  # beats with no move, once the player has gone past them
        self._coaching = True

    def _now(self) -> tuple[Beat, Move | None] | None:
        """The beat at hand and the move that it waits for. It follows the game, so undo works too."""
        made = self.table.timeline.cursor
        for beat in self._lesson.beats if self._coaching else ():
            if not beat.moves and not made and beat not in self._read:
                return beat, None
            if made < len(beat.moves):
                return beat, self.table.game.parse(beat.moves[made])
            made -= len(beat.moves)
        return None

    @property
    def _reading(self) -> bool:
        now = self._now()
        return now is not None and now[1] is None

    def scene(self) -> Scene[Any]:
        scene = super().scene()
        if not self._reading:
            now = self._now()
            # Where the words cannot say which move is meant, a star does.
            starred = now is not None and "★" in now[0].say
            return replace(scene, marked=now[1]) if now and starred else scene
        return replace(
            scene, live=False, status=[("Coach:", CURSOR), f" press {self.key_for('select')} to go on."]
        )

    def show(self) -> None:
        super().show()
        self._coach()

    def carry_on(self) -> None:
        if not self._reading:
            super().carry_on()

    def _coach(self, correction: str = "") -> None:
        now = self._now()
        for panel in self.board.query(".box"):
            panel.set_class(now is not None and panel.id == now[0].point, "pointed")
        if now:
            self.board.show_panel(now[0].point)
            beats = self._lesson.beats
            self.board.show_note(
                f"Coach · {beats.index(now[0]) + 1} of {len(beats)}", [self._worded(correction + now[0].say)]
            )

    def _worded(self, text: str) -> Line:
        """A lesson names a key by its binding's id in braces, so that it follows the player's own keys."""
        parts = re.split(r"\{([\w.]+)\}", text)
        return [(self.key_for(part), CURSOR) if index % 2 else part for index, part in enumerate(parts)]

    def make(self, move: Move, revision: int) -> None:
        now = self._now()
        if now and now[1] is not None and move != now[1]:
            self.board.scene = replace(self.board.scene, marked=now[1], latest=())
            self._coach("A fair idea, but not for this lesson: the cursor is now on the ★. ")
        else:
            super().make(move, revision)

    def bot_thoughts(self) -> Iterator[Move]:
        now = self._now()
        return iter([now[1]]) if now and now[1] is not None else super().bot_thoughts()

    def footer_keys(self) -> list[FooterKey]:
        if not self._coaching:
            return super().footer_keys()
        offers = [("select", "Go on")] if self._reading else super().footer_keys()
        return [*offers[:4], ("skip", "Skip lesson"), *offers[4:]]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self._coaching or action != "skip"

    def action_select(self) -> None:
        if (now := self._now()) and now[1] is None:
            self._read.add(now[0])
            self.advance() if self._now() else self.action_skip()
        else:
            super().action_select()

    def action_skip(self) -> None:
        self._coaching = False
        self.advance()
        self.stop_thinking()
        practice = [
            Choice(practice_game(self.table.box, variant), label)
            for variant, label in self._lesson.practice.items()
        ]
        choices = [Choice(None, "Carry on with this game"), *practice, Choice(True, "Leave")]
        self.ask(Pick("What next?", "", choices), self._go_on)

    def _go_on(self, answer: object) -> None:
        with self.explaining():
            self.shell.begin(answer, instead=True) if isinstance(answer, NewGame) else self.action_leave()
