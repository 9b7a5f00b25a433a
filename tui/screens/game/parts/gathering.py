"""A shared table before its game begins: the line to send, and what to do with the open seats."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace

from .....play.summaries import why_it_will_not_count
from .....play.table.runner import TableRunner
from .....play.turn_times import terms_in_words
from .....styles.inks import BOLD, CURSOR, DIM, WARNING
from ....keys.bindings import FooterKey, bindings
from ....session import Session
from ....widgets.canvas import Line, width_of
from ....widgets.choices import Choice
from ....widgets.scene import Note, Scene
from ...dialogs import Question
from ...hosted.inviting import choose_whom_to_invite
from ...hosted.link_dialog import LinkDialog
from ...messages import OpenDialog, reporting_errors
from .part import Part

WARNING_SECONDS = 15


class Gathering(Part):
    BINDINGS = bindings("select")

    def __init__(self, session: Session, runner: TableRunner) -> None:
        super().__init__(session, runner)
        self._lobby = session.client.lobby
        self._line_to_send = self._lobby.line_to_send(self.table)
        self._link = self._lobby.link_to_send(self.table)
        self._house_variant = self._lobby.house_variant_at(self.table.saved)
        self._invited: dict[int, str] = {}
        self._declined = ""

    def on_mount(self) -> None:
        if warning := why_it_will_not_count(self.table.saved):
            self.notify(warning, timeout=WARNING_SECONDS)

    def reload(self) -> None:
        if not self.table.saved.waiting:
            return
        self.runner.catch_up()
        saved, was = self.table.saved, self._invited
        kept = [seat.kept_for for seat in saved.seats if seat.kept_for]
        self._invited = {player: was.get(player) or self.session.client.name_of(player) for player in kept}
        for player in was.keys() - self._invited:
            if not saved.seats_of(player):
                self._declined = f"{was[player]} is not coming."
        if self._invited != was:
            self.post_message(self.Changed())

    def amend_scene(self, scene: Scene[Any]) -> Scene[Any]:
        saved = self.table.saved
        if not saved.waiting:
            return scene
        waiting = ("Waiting for players.", CURSOR)
        status: Line = [waiting, " Send: ", (self._line_to_send, BOLD)]
        if width_of(status) >= self.screen.size.width:
            status = [waiting, " The code is ", (saved.code, BOLD), "."]
        seats = ", ".join(
            f"{self._invited.get(seat.kept_for, 'Somebody')} (invited)" if seat.kept_for else seat.name
            for seat in saved.seats
        )
        lines: list[Line] = [
            [seats],
            [(f"{terms_in_words(saved.turn_seconds)} a turn", DIM)],
        ]
        if self._link and self.table.people:
            lines.append([("Its link for phones is under Invite", DIM)])
        if self._house_variant:
            lines.append([(f"The host's {self._house_variant}", DIM)])
        if self._declined:
            lines.append([(self._declined, WARNING)])
        return replace(
            scene, status=status, note=Note("Private table" if saved.private else "Public table", lines)
        )

    def amend_footer(self, keys: list[FooterKey]) -> list[FooterKey]:
        return [("select", "Invite, or seat a bot"), *keys] if self.check_action("select", ()) else keys

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.table.saved.waiting and bool(self.table.people)

    def action_select(self) -> None:
        choices = [Choice(None, "Keep waiting")]
        if self.table.saved.seat_for(None) is not None:
            choices += [
                Choice(self._choose_whom_to_invite, "Invite somebody"),
                Choice(self.table.seat_a_bot, "Seat a bot"),
            ]
        for player, name in self._invited.items():
            choices.append(
                Choice(partial(self._lobby.uninvite, self.table, player), f"Stop keeping a seat for {name}")
            )
        if self._link:
            text = (
                "A friend can scan this code, open that link in a browser, or type that line in a terminal."
            )
            question = LinkDialog("Open seats", [self._link, self._line_to_send], text, choices)
        else:
            question = Question(
                "Open seats", f"A friend can join with this line:\n\n{self._line_to_send}", choices
            )
        self.post_message(OpenDialog(question, self._do))

    def _do(self, action: Callable[[], object]) -> None:
        with reporting_errors(self), self.runner.changing():
            action()
            self.reload()

    def _choose_whom_to_invite(self) -> None:
        def invite(player: int) -> None:
            self._do(partial(self._lobby.invite, self.table, player))

        choose_whom_to_invite(self, self._lobby, self.table, invite)
