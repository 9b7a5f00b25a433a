"""Tells a player, on whatever screen, of the games that wait for them."""

from functools import partial

from textual.app import App

from ....play.identity import Session
from ....play.shared.agenda import Call, agenda
from ....play.shared.lobby import Lobby
from ....saves.database import StoreError
from ...keys.bindings import shown_keys
from ...widgets.choices import Choice
from ..base import RETRY_EVERY, BaseScreen
from ..dialogs import Question
from ..messages import GoToTable, OpenDialog, reporting_errors

SHOWN_SECONDS = 8
MOST_LINES = 4


class Notices:
    def __init__(self, app: App[str], session: Session) -> None:
        assert session.link is not None
        self._app, self._session, self._link = app, session, session.link
        self._calls: list[Call] = []
        self._retrying = self._was_waiting = False

    @property
    def waiting(self) -> list[Call]:
        """Other than at the table that is open."""
        return [call for call in self._calls if call.table != self._link.me.table]

    def take_news(self, personal: bool) -> None:
        if personal:
            self._read()
        if self._was_waiting != bool(self.waiting) and isinstance(screen := self._app.screen, BaseScreen):
            self._was_waiting = bool(self.waiting)
            screen.update_footer()

    def _read(self) -> None:
        try:
            calls = agenda(self._session)
        except StoreError:
            if not self._retrying:
                self._retrying = True
                self._app.set_timer(RETRY_EVERY, self._retry)
            return
        known = {(call.table, call.reason) for call in self._calls}
        new = [call for call in calls if (call.table, call.reason) not in known]
        # The key goes to whatever was announced last.
        place = {call.table: index for index, call in enumerate(self._calls)}
        old = sorted((call for call in calls if call not in new), key=lambda call: place[call.table])
        self._calls = new + old
        if announced := [call for call in new if call in self.waiting]:
            self._announce(announced)

    def _retry(self) -> None:
        self._retrying = False
        self.take_news(personal=True)

    def _announce(self, calls: list[Call]) -> None:
        lines = [call.words for call in calls[:MOST_LINES]]
        if len(calls) > MOST_LINES:
            lines.append(f"And {len(calls) - MOST_LINES} more.")
        if key := shown_keys(self._app.screen).get("go"):
            lines[-1] += f" Press {key}."
        self._app.clear_notifications()
        self._app.notify("\n".join(lines), timeout=SHOWN_SECONDS, markup=False)
        if self._session.settings.values.bell != "off":
            self._app.bell()

    def go(self) -> None:
        """Go to the first game that waits, which then joins the back of the queue."""
        self.take_news(personal=True)
        if not self.waiting:
            return
        call = self.waiting[0]
        self._calls.remove(call)
        self._calls.append(call)
        self._app.clear_notifications()
        if call.reason in ("invitation", "rematch"):
            choices = [Choice("join", "Take the seat"), Choice(None, "Not now"), Choice("decline", "Decline")]
            question = Question(call.reason.title(), call.words, choices)
            self._app.post_message(OpenDialog(question, partial(self._answer, call.table)))
        else:
            self._answer(call.table, "join")

    def _answer(self, game_id: int, answer: str) -> None:
        lobby = Lobby(self._session, self._link)
        with reporting_errors(self._app):
            if answer == "decline":
                lobby.decline(game_id)
            else:
                self._app.post_message(GoToTable(*lobby.join(game_id)))
