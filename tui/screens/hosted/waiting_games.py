"""Tells a player, on whatever screen, of the games that wait for them."""

from functools import partial

from textual.app import App

from ....play.shared.agenda import Call
from ....play.values import StoreError
from ...keys.bindings import shown_keys
from ...session import Session
from ...widgets.choices import Choice
from ..base import RETRY_EVERY, BaseScreen
from ..dialogs import Question
from ..messages import GoToTable, OpenDialog, reporting_errors

SHOWN_SECONDS = 8
MOST_LINES = 4


class WaitingGames:
    def __init__(self, app: App[str], session: Session) -> None:
        self._app, self._session, self.agenda = app, session, session.client.agenda
        self._retrying = self._was_waiting = False

    @property
    def footer_is_outdated(self) -> bool:
        return self._was_waiting != bool(self.agenda.waiting)

    def take_news(self, personal: bool) -> None:
        if not self._app.screen_stack:
            return  # the app is closing
        if personal:
            self._read()
        if self.footer_is_outdated and isinstance(screen := self._app.screen, BaseScreen):
            self._was_waiting = bool(self.agenda.waiting)
            screen.update_footer()

    def _read(self) -> None:
        try:
            calls = self.agenda.refresh()
        except StoreError:
            if not self._retrying:
                self._retrying = True
                self._app.set_timer(RETRY_EVERY, self._retry)
            return
        if calls:
            self._announce(calls)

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
        if self._session.client.settings.values.bell != "off":
            self._app.bell()

    def go(self) -> None:
        """Go to the first game that waits."""
        self.take_news(personal=True)
        if (call := self.agenda.take_next()) is None:
            return
        self._app.clear_notifications()
        if call.is_an_offer:
            choices = [Choice("join", "Take the seat"), Choice(None, "Not now"), Choice("decline", "Decline")]
            question = Question(call.reason.title(), call.words, choices)
            self._app.post_message(OpenDialog(question, partial(self._answer, call.table)))
        else:
            self._answer(call.table, "join")

    def _answer(self, game_id: int, answer: str) -> None:
        lobby = self._session.client.lobby
        with reporting_errors(self._app):
            if answer == "decline":
                lobby.decline(game_id)
            else:
                self._app.post_message(GoToTable(*lobby.join(game_id)))
