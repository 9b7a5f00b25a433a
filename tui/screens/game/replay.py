"""A finished game, stepped through on its own board."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace
from textual.timer import Timer
from textual.widget import Widget

from ....core.analysis.review import Mistake
from ....core.game import BadInput
from ....core.wording import sentence
from ....play.progress.review_text import told_mistake
from ....play.table.table import Table
from ....play.values import StoreError
from ....styles.inks import CURSOR, DIM
from ...keys.bindings import FooterKey, bindings
from ...session import Session
from ...widgets.board import name_tag
from ...widgets.paragraphs import bar
from ...widgets.scene import Note, Scene, scene_of
from ..messages import Failed, OpenGame
from .board_screen import BoardScreen

QUICKEST = 0.35  # seconds a step


class ReplayScreen(BoardScreen):
    BINDINGS = bindings("left right up down first last next autoplay branch")

    def __init__(
        self, session: Session, table: Table, seat: int, cursor: int, mistake: Mistake | None
    ) -> None:
        super().__init__(table.game, scene_of(table.timeline.at(0), seat, table.saved.names))
        self.session, self.table, self._seat = session, table, seat
        self._mistake, self._cursor = mistake, cursor
        self._turns = [table.game.view(step.state, None).turns_played for step in table.timeline.played]
        self._autoplay: Timer | None = None

    def body(self) -> Iterable[Widget]:
        self.board.scene = self._scene()
        yield self.board

    def _scene(self) -> Scene[Any]:
        timeline, names = self.table.timeline.at(self._cursor), self.table.saved.names
        session = self.session
        scene = scene_of(timeline, self._seat, names, open_hands=self.table.saved.open_hands)
        scene = replace(scene, frames=session.frames, pictures=session.pictures, odds=session.odds)
        if self._cursor == self.table.timeline.cursor:
            return replace(scene, status=[("The end.", CURSOR)])
        played = bar(self._cursor / self.table.timeline.cursor)
        status = [name_tag(names, timeline.turn or 0), " to play.  ", ("Start ", DIM), *played, (" End", DIM)]
        mistake = self._mistake
        # Only the mover's board has the options, one of which gets the star.
        if mistake is None or mistake.cursor != self._cursor or timeline.turn != self._seat:
            return replace(scene, status=status)
        told = told_mistake(self.table.timeline, mistake, self.table.saved.names)
        note = Note(told.heading, [[(f"★ {told.advice}", CURSOR)], [("Played: ", DIM), f"{told.played}."]])
        moves, (marked, *plan) = timeline.game.moves(scene.view), told.better.moves
        return replace(scene, status=status, moves=moves, marked=marked, plan=tuple(plan), note=note)

    def reload(self) -> None:
        self._go(self._cursor)

    def on_screen_suspend(self) -> None:
        if self._autoplay:
            self.action_autoplay()

    def _go(self, cursor: int) -> None:
        last = self.table.timeline.cursor
        was, self._cursor = self._cursor, max(0, min(cursor, last))
        if self._cursor == last and self._autoplay:
            self.action_autoplay()
        events = self.table.timeline.steps[self._cursor].events if self._cursor == was + 1 else ()
        self.board.scene = replace(self._scene(), latest=tuple(event.seen_by(self._seat) for event in events))
        seen_by = self.table.saved.names[self._seat]
        standing = self.table.game.standing(self.board.view)
        progress = standing.brief_progress or standing.progress
        where = [(f"{progress} · ", DIM), (f"As {seen_by} · ", DIM), f"Step {self._cursor} of {last}"]
        self.title_bar.model = f"Replay: {self.table.game.about.title}", where

    def footer_keys(self) -> list[FooterKey]:
        return [
            ("left right", "Step"),
            ("up down", "Turn"),
            ("autoplay", "Pause" if self._autoplay else "Play"),
            ("branch", "Play on from here"),
            ("next", "Other seat"),
            ("first last", "Start, end"),
            *self.board.footer_keys(),
            *super().footer_keys(),
        ]

    def action_left(self) -> None:
        self._go(self._cursor - 1)

    def action_right(self) -> None:
        self._go(self._cursor + 1)

    def action_up(self) -> None:
        self._go(self._turns.index(self._turns[max(0, self._cursor - 1)]))

    def action_down(self) -> None:
        turn = self._turns[self._cursor]
        self._go(next((cursor for cursor, other in enumerate(self._turns) if other > turn), len(self._turns)))

    def action_first(self) -> None:
        self._go(0)

    def action_last(self) -> None:
        self._go(len(self._turns))

    def action_next(self) -> None:
        self._seat = (self._seat + 1) % len(self.table.saved.seats)
        self._go(self._cursor)

    def action_autoplay(self) -> None:
        if self._autoplay:
            self._autoplay.stop()
            self._autoplay = None
        else:
            self._autoplay = self.set_interval(max(QUICKEST, self.session.pace), self.action_right)
        self.update_footer()

    def action_branch(self) -> None:
        try:
            table = self.session.client.games.play_on_from(self.table, self._cursor)
        except BadInput as error:
            self.board.refuse(sentence(self.session.in_words(error)))
        except StoreError as error:
            self.post_message(Failed(error))
        else:
            self.post_message(OpenGame(table, instead=True))
