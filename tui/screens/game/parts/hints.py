"""The deep judge's best moves, for a player who asks."""

from typing import Any

from msgspec.structs import replace
from textual.worker import Worker

from .....core.analysis.hints import Hint
from .....core.base import Move
from .....core.game import BadInput
from .....play.questions import before_a_hint
from .....play.table.runner import TableRunner
from .....play.values import StoreError
from .....styles.inks import CURSOR, DIM
from ....keys.bindings import FooterKey, bindings
from ....keys.input_queue import ANSWERING
from ....session import Session
from ....widgets.scene import Note, Scene
from ...dialogs import ask_first
from ...messages import Failed, reporting_errors
from .part import Part


class Hints(Part):
    BINDINGS = bindings("hint back")

    def __init__(self, session: Session, runner: TableRunner) -> None:
        super().__init__(session, runner)
        self._revision: int | None = None  # of the position that hints were asked for
        self._hints: list[Hint] = []
        self._shown = 0
        self._asked_at = 0  # the step of the game
        self._thinking: Worker[None] | None = None
        runner.subscribe(self._close_if_stale)

    def amend_scene(self, scene: Scene[Any]) -> Scene[Any]:
        if self._revision is None or self.runner.solving is not None:
            return scene
        if not self._hints:
            return replace(scene, note=Note("Hints", [[("Thinking…", DIM)]]))
        lines = [
            [
                (f"★ {hint.reason}.", CURSOR) if n == self._shown else f"· {hint.reason}.",
                (f" {hint.value}.", DIM),
            ]
            for n, hint in enumerate(self._hints)
        ]
        title, keys = "Hints, best first", f"{self.key_for('hint')} next · {self.key_for('back')} close"
        if self.table.game.long_turns:  # three plans would leave no room for the board
            title, lines = f"{title} · {self._shown + 1} of {len(lines)}", [lines[self._shown]]
        marked, *plan = self._moves_left()
        return replace(scene, note=Note(title, lines, keys), marked=marked, plan=tuple(plan))

    def amend_footer(self, keys: list[FooterKey]) -> list[FooterKey]:
        if not self.runner.awaits_a_choice or self.table.saved.has_other_players:
            return keys
        place = [name for name, _ in keys].index("undo") + 1
        return [*keys[:place], ("hint", "Hint"), *keys[place:]]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "back" or self._revision is not None

    def action_hint(self) -> None:
        with reporting_errors(self):
            self.runner.check_hint()
            if self._hints and self._asked_at == self.table.timeline.cursor:
                self._shown = (self._shown + 1) % len(self._hints)
                self.post_message(self.Changed())
            else:
                ask_first(self, before_a_hint(self.table), self._open)

    def action_back(self) -> None:
        self._revision, self._hints, self._shown = None, [], 0
        if self._thinking:
            self._thinking.cancel()
        self.post_message(self.Changed())

    def _open(self) -> None:
        with reporting_errors(self), self.runner.changing() as table:
            if table.take_hint():
                self._revision, self._asked_at = table.saved.revision, table.timeline.cursor
                self._hints, self._shown = [], 0
                self._thinking = self.run_worker(self._think, group=ANSWERING, exclusive=True)

    async def _think(self) -> None:
        try:
            self._hints = await self.runner.hints()
        except (BadInput, StoreError) as error:
            self._revision = None
            self.post_message(self.Changed())
            self.post_message(Failed(error))
        else:
            self.post_message(self.Changed())

    def _close_if_stale(self) -> None:
        """A plan stays for as long as it is followed."""
        if self._revision not in (None, self.table.saved.revision):
            if self._hints and self.table.timeline.cursor > self._asked_at and self._moves_left():
                self._revision = self.table.saved.revision
            else:
                self.action_back()

    def _moves_left(self) -> list[Move]:
        """The rest of the hint that is shown, or nothing if the player has gone another way."""
        hint = self._hints[self._shown]
        made = [step.move for step in self.table.timeline.played[self._asked_at + 1 :]]
        plan = [hint.move, *hint.then]
        return plan[len(made) :] if made == list(map(str, plan[: len(made)])) else []
