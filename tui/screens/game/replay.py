"""A finished game, stepped through on its own board."""

from typing import Any

from msgspec.structs import replace
from textual.timer import Timer

from ....core.bots.review import Mistake
from ....styles.inks import CURSOR, DIM
from ...keys.bindings import FooterKey, bindings
from ...table.table import Table
from ...widgets.board import name_tag
from ...widgets.canvas import short_name
from ...widgets.scene import Scene, scene_of
from .board_screen import BoardScreen

QUICKEST = 0.35  # seconds a step


class ReplayScreen(BoardScreen):
    BINDINGS = bindings("left right up down first last next autoplay branch")

    def __init__(self, table: Table, seat: int | None = None, mistake: Mistake | None = None) -> None:
        super().__init__(table)
        self._seat = table.first_seat if seat is None else seat
        self._mistake, self._cursor = mistake, mistake.cursor if mistake else 0
        self._turns = [table.game.view(step.state, None).turns_played for step in table.timeline.played]
        self._player: Timer | None = None

    def scene(self) -> Scene[Any]:
        timeline, names = self.table.timeline.at(self._cursor), self.table.saved.names
        scene = scene_of(timeline, self._seat, names)
        if self._cursor == self.table.timeline.cursor:
            return replace(scene, status=[("The end.", CURSOR)])
        following = timeline.steps[self._cursor + 1]
        scene = replace(
            scene, status=[name_tag(names, following.seat or 0), (" next move: ", DIM), following.move]
        )
        if self._mistake and self._mistake.cursor == self._cursor:
            return replace(scene, moves=timeline.game.moves(scene.view), marked=self._mistake.better_move)
        return scene

    def catch_up(self) -> None:
        self._go(self._cursor)

    def _go(self, cursor: int) -> None:
        last = self.table.timeline.cursor
        self._cursor = max(0, min(cursor, last))
        if self._cursor == last and self._player:
            self.action_autoplay()
        self.board.scene = self.scene()
        self.board.hide_note()
        if self._mistake and self.board.scene.marked:
            lines = [
                [(f"★ {self._mistake.better}.", CURSOR)],
                [("Played: ", DIM), f"{self._mistake.played}."],
            ]
            self.board.show_note(f"Better by {self._mistake.cost:.1f} points", lines)
        seen_by = self.table.saved.names[self._seat]
        standing = self.table.game.standing(self.board.view)
        progress = standing.brief_progress or standing.progress
        where = [(f"As {short_name(seen_by, 12)} · {progress} · ", DIM), f"Step {self._cursor} of {last}"]
        self.title_bar.model = f"Replay: {self.table.game.about.title}", where

    def footer_keys(self) -> list[FooterKey]:
        return [
            ("left right", "Step"),
            ("up down", "Turn"),
            ("autoplay", "Pause" if self._player else "Play"),
            ("branch", "Play on from here"),
            ("next", "Other seat"),
            ("first last", "Start, end"),
            *self.board.footer_keys(),
            *super().footer_keys(),
        ]

    def last_footer_keys(self) -> list[FooterKey]:
        return [("help", "Help"), ("back", "Back")]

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
        if self._player:
            self._player.stop()
            self._player = None
        else:
            self._player = self.set_interval(max(QUICKEST, self.session.pace), self.action_right)
        self.show_keys()

    def action_branch(self) -> None:
        if self.table.timeline.at(self._cursor).turn is None:
            self.board.refuse("The game is over here. Step back first.")
            return
        with self.explaining():
            self.shell.open_table(self.table.branch(self._cursor), instead=True)
