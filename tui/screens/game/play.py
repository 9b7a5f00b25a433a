"""The screen where a game is played. It draws what the runner publishes, and hands it people's moves."""

import time
from collections.abc import Iterable, Sequence

from msgspec.structs import replace
from textual import events
from textual.widget import Widget

from ....core.game import BadInput
from ....play.questions import Question, before_resigning, before_undo
from ....play.table.runner import TableRunner
from ...keys.bindings import FooterKey, bindings, shown_keys
from ...keys.guard import KeyGuard
from ...session import Session
from ...widgets.board import Board
from ..dialogs import ask_first
from ..messages import CloseScreen, Failed, OpenDialog, OpenGame, reporting_errors
from .board_screen import BoardScreen
from .parts.part import Part
from .status import failure_note, scene_at, title_status

# Seconds. With no pause between a bot's steps, drawing each would only flood a slow link.
SKIPPING_FRAME = 0.5


class PlayScreen(BoardScreen):
    BINDINGS = bindings("select undo redo resign")
    WAY_OUT = "leave", "Leave"

    def __init__(self, session: Session, runner: TableRunner, parts: Sequence[Part]) -> None:
        """Each part contains those before it, and amends the scene after them."""
        super().__init__(runner.table.game, scene_at(session, runner))
        self.table = runner.table
        self.runner, self.session, self.parts = runner, session, parts
        self._drawn, self._drawn_at = self.table.saved, 0.0
        self._turn = self.table.turn, self.board.view.turns_played
        self._steps = self.table.timeline.steps
        self._leaving = False
        self._guard = KeyGuard(self.session.terminal.settle)
        # The key that opened this screen may still be down.
        self._guard.arm(self.session.client.key_times.latest)
        runner.subscribe(self._follow_runner)

    def body(self) -> Iterable[Widget]:
        inner: Widget = self.board
        for part in self.parts:
            part.compose_add_child(inner)
            inner = part
        yield inner

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        self.runner.release(self)

    def reload(self) -> None:
        try:
            for part in self.parts:
                part.reload()
        finally:
            self.runner.catch_up()

    @property
    def wants_news(self) -> bool:
        return True

    def take_news(self) -> None:
        if self.is_active:
            self.try_to_reload()
        else:
            self.runner.catch_up()  # the game goes on under a dialog too

    def on_open_dialog(self, event: OpenDialog) -> None:
        if event.then:
            self.runner.hold(self)  # so that the answer meets the position that was asked about

    def on_chat_box_changed(self) -> None:
        self.update_footer()

    def on_part_changed(self) -> None:
        self._draw()

    def _follow_runner(self) -> None:
        runner, table = self.runner, self.table
        if self.is_mounted and not self.board.is_attached:
            return  # a closing screen loses its widgets before its runner is stopped
        if runner.ended:
            if self.is_active:
                self._leave(CloseScreen() if runner.deleted else OpenGame(table, instead=True))
            return
        turn = table.turn, table.view(None).turns_played
        self._guard_what_is_unseen(new_turn=turn != self._turn)
        if turn != self._turn:
            self._turn = turn
            self._ring_if_my_turn()
        between_bots = table.bot_to_move and table.timeline.played[-1].seat not in table.people
        stepped = table.saved.cursor != self._drawn.cursor
        skipping = between_bots and stepped and (runner.skipping.is_set() or not self.session.pace)
        if self.is_current and (
            runner.failure or not skipping or time.monotonic() > self._drawn_at + SKIPPING_FRAME
        ):
            self._draw(if_changed=True)

    def action_leave(self) -> None:
        self._leave(CloseScreen())

    def _leave(self, how: CloseScreen | OpenGame) -> None:
        """Only once: if the game ended as the player left, the screen below would be closed too."""
        if not self._leaving:
            self._leaving = True
            self.post_message(how)

    def _guard_what_is_unseen(self, *, new_turn: bool) -> None:
        """A new turn, new dice or new cards must be seen before a move. What undo or redo shows has been."""
        timeline, known = self.table.timeline, self._steps
        self._steps = timeline.steps
        unseen = [step for n, step in enumerate(timeline.played) if n >= len(known) or step is not known[n]]
        revealed = any(event.reveals for step in unseen for event in step.events)
        if revealed or (new_turn and (unseen or self._drawn.waiting)):
            self._guard.arm(time.monotonic())

    def _ring_if_my_turn(self) -> None:
        bell = self.session.client.settings.values.bell
        rings = bell == "on" or (bell == "auto" and self.table.saved.has_other_players)
        if rings and self.table.turn in self.table.people:
            self.app.bell()

    def _draw(self, *, if_changed: bool = False) -> None:
        runner, table, scene = self.runner, self.table, scene_at(self.session, self.runner)
        steps = table.timeline.played[self._drawn.cursor + 1 :]
        # Several steps are shown as one change only if they are one player's.
        if len({step.seat for step in steps}) == 1 and not runner.skipping.is_set():
            events = (event.seen_by(runner.presence.viewer) for step in steps for event in step.events)
            scene = replace(scene, latest=tuple(events))
        for part in self.parts:
            scene = part.amend_scene(scene)
        if runner.failure:
            why = self.session.in_words(runner.failure)
            scene = replace(scene, note=failure_note("The move was not made", why))
        # Most news is of who has come or gone, which only the title bar shows.
        if not if_changed or steps or scene != replace(self.board.scene, latest=()):
            self.board.scene = scene
        self._drawn, self._drawn_at = table.saved, time.monotonic()
        self.on_part_status_changed()
        self.update_footer()

    def on_part_status_changed(self) -> None:
        status = title_status(self.runner)
        for part in self.parts:
            status = part.amend_status(status)
        self.title_bar.model = self.table.game.about.title, status

    def footer_keys(self) -> list[FooterKey]:
        table, keys = self.table, self.board.footer_keys()
        playing = table.people and not table.saved.finished
        if label := self._what_select_does():
            keys.insert(0, ("select", label))
        if playing and not table.saved.waiting:
            keys.append(("undo", "Undo"))
        if playing and table.timeline.cursor < len(table.timeline.steps) - 1:
            keys.append(("redo", "Redo"))
        keys += super().footer_keys()
        if playing:
            keys.append(("resign", "Give up my seat" if table.saved.waiting else "Resign"))
        for part in self.parts:
            keys = part.amend_footer(keys)
        return keys

    def _what_select_does(self) -> str | None:
        table = self.table
        if self.runner.failure:
            return "Try again"
        if self.runner.presence.covered:
            return "Show my cards"
        if table.saved.finished:
            return "Result"
        return "Skip the wait" if table.bot_to_move else None

    def on_board_move_chosen(self, event: Board.MoveChosen) -> None:
        if self._guard.allows(self.session.client.key_times.latest):
            with reporting_errors(self):
                self.runner.play(event.move, self._drawn.revision, event.then)

    def on_failed(self, event: Failed) -> None:
        event.stop()
        words = self.session.in_words(event.error)
        if isinstance(event.error, BadInput):
            self.board.refuse(words)
        else:
            self.board.scene = replace(self.board.scene, note=failure_note("That did not work", words))

    def on_key(self) -> None:
        """A key with no job of its own skips the bots' pauses."""
        if not self.board.scene.live:
            self.runner.skipping.set()

    def action_select(self) -> None:
        """Enter, while the board has no moves to offer."""
        runner = self.runner
        if runner.failure:
            runner.wake()
        elif not runner.presence.covered:
            runner.skipping.set()
        # A held key must neither show one person's cards to the last, nor then play them.
        elif self._guard.allows(self.session.client.key_times.latest):
            self._guard.arm(time.monotonic())
            runner.uncover()

    def action_back(self) -> None:
        if self.runner.presence.my_turn and self.table.can_step_back():
            self._undo()
        else:
            way_out = f" {key} leaves the game." if (key := shown_keys(self).get("leave")) else ""
            self.board.refuse(f"There is nothing to back out of.{way_out}")

    def action_undo(self) -> None:
        with reporting_errors(self):
            ask_first(self, before_undo(self.table), self._undo)

    def _undo(self) -> None:
        with reporting_errors(self), self.runner.changing() as table:
            table.undo()

    def action_redo(self) -> None:
        with reporting_errors(self), self.runner.changing() as table:
            table.redo()

    def action_resign(self) -> None:
        with reporting_errors(self):
            question = before_resigning(self.table, seat := self.table.own_seat)
            ask_first(self, question, lambda: self._resign(seat, question))

    def _resign(self, seat: int, question: Question) -> None:
        # Others play on meanwhile, and what was no loss may have become one.
        if before_resigning(self.table, seat) != question:
            self.action_resign()
            return
        with reporting_errors(self), self.runner.changing() as table:
            was_waiting = table.saved.waiting
            table.resign(seat)
            if was_waiting:
                self.action_leave()
