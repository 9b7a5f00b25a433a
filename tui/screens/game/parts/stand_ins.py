"""Calling a bot to stand in for somebody who is away, and taking one's own seat back."""

from typing import Any

from msgspec.structs import replace

from .....play.shared.attendance import is_paused
from .....play.table.runner import TableRunner
from .....styles.inks import CURSOR
from ....keys.bindings import FooterKey, bindings
from ....widgets.board import name_tag
from ....widgets.scene import Scene
from ...dialogs import confirm
from ...messages import OpenDialog, reporting_errors
from .part import Part


class StandIns(Part):
    BINDINGS = bindings("select")

    def __init__(self, runner: TableRunner) -> None:
        super().__init__(runner)
        self._returning = True

    def reload(self) -> None:
        """Whoever opens a table has returned to it."""
        if self._returning and self._stood_in_for:
            with self.runner.changing() as table:
                table.take_seat_back()
        self._returning = False

    @property
    def _stood_in_for(self) -> bool:
        saved = self.table.saved
        return not saved.finished and any(saved.seats[seat].stand_in for seat in self.table.people)

    @property
    def _absentee(self) -> int | None:
        """Whose turn it is, if they are away."""
        turn = self.table.turn
        return turn if turn in self.runner.presence.away and not self.table.bot_to_move else None

    @property
    def _may_call(self) -> bool:
        """At a table with a clock, the clock decides."""
        return self._absentee is not None and bool(self.table.people) and not self.table.saved.turn_seconds

    def amend_scene(self, scene: Scene[Any]) -> Scene[Any]:
        saved, enter = self.table.saved, self.key_for("select")
        if self._stood_in_for:
            words = "A bot stands in for you."
            if is_paused(saved, self.runner.session.players_at(saved.id)):
                words = "You ran out of time, and the game is paused."
            return replace(scene, status=[(words, CURSOR), f" Press {enter} to take your seat back."])
        if self.table.turn is not None and is_paused(saved, self.runner.session.players_at(saved.id)):
            return replace(
                scene, status=[("Paused.", CURSOR), " The game goes on when one of its players returns."]
            )
        if (seat := self._absentee) is None:
            return scene
        if saved.live:
            words = "is away. A bot stands in within a minute."
        elif saved.by_turns:
            words = "is away. You can leave too: you will be told of your turn."
        else:
            words = f"is away. Wait, or press {enter} to call a stand-in."
        return replace(
            scene, status=[name_tag(saved.names, seat), f" {words}" if self.table.people else " is away."]
        )

    def amend_footer(self, keys: list[FooterKey]) -> list[FooterKey]:
        others = [key for key in keys if key[0] != "select"]
        if self._stood_in_for:
            return [("select", "Take your seat back"), *others]
        return [("select", "Call a stand-in"), *others] if self._may_call else keys

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self._stood_in_for or self._may_call

    def action_select(self) -> None:
        if self._stood_in_for:
            with reporting_errors(self), self.runner.changing() as table:
                table.take_seat_back()
        elif (seat := self._absentee) is not None:
            name = self.table.saved.names[seat]
            text = f"A bot plays for {name} until they return. The result is still theirs."
            question = confirm("Call a stand-in?", text, "Call one", "Wait")
            self.post_message(OpenDialog(question, lambda _: self._call(seat)))

    def _call(self, seat: int) -> None:
        if seat == self._absentee:
            with reporting_errors(self), self.runner.changing() as table:
                table.call_stand_in(seat)
