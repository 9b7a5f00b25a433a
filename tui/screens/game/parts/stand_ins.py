"""Says who is away or stood in for, and lets the player take their own seat back."""

from typing import Any

from msgspec.structs import replace

from .....play.table.runner import TableRunner
from .....styles.inks import CURSOR
from ....keys.bindings import FooterKey, bindings
from ....session import Session
from ....widgets.board import name_tag
from ....widgets.scene import Scene
from ...messages import reporting_errors
from .part import Part


class StandIns(Part):
    BINDINGS = bindings("select")

    def __init__(self, session: Session, runner: TableRunner) -> None:
        super().__init__(session, runner)
        self._returning = True

    def reload(self) -> None:
        """Whoever opens a table has returned to it."""
        if self._returning and self.table.has_a_stand_in:
            with self.runner.changing() as table:
                table.take_seat_back()
        self._returning = False

    def amend_scene(self, scene: Scene[Any]) -> Scene[Any]:
        presence, turn = self.runner.presence, self.table.turn
        if words := presence.about_the_stand_in():
            advice = f" Press {self.key_for('select')} to take your seat back."
            return replace(scene, status=[(words, CURSOR), advice])
        if presence.is_paused:
            return replace(
                scene, status=[("Paused.", CURSOR), " The game goes on when one of its players returns."]
            )
        if turn is not None and (words := presence.about_the_absentee()):
            return replace(scene, status=[name_tag(self.table.saved.names, turn), f" {words}"])
        return scene

    def amend_footer(self, keys: list[FooterKey]) -> list[FooterKey]:
        if self.table.has_a_stand_in:
            return [("select", "Take your seat back"), *(key for key in keys if key[0] != "select")]
        return keys

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.table.has_a_stand_in

    def action_select(self) -> None:
        with reporting_errors(self), self.runner.changing() as table:
            table.take_seat_back()
