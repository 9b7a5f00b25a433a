"""Choose whose words and invitations not to see. They are not told."""

from collections.abc import Iterable

from textual.widget import Widget

from ....play.session import Session
from ....saves.hosted import chat
from ....styles.inks import DIM, WARNING
from ...keys.bindings import FooterKey
from ...widgets.choices import Choice, Choices
from ...widgets.paragraphs import Paragraphs
from ..dialogs import Dialog
from ..messages import reporting_errors

ABOUT = "You will see no message or invitation from somebody whom you mute. They are not told."


def set_muted(session: Session, other: int, *, muted: bool) -> None:
    chat.set_muted(session.store.database, session.player, other, muted=muted)
    session.tell(None, session.player)


class MuteDialog(Dialog):
    def __init__(self, session: Session, names: dict[int, str]) -> None:
        super().__init__("Mute")
        self._session, self._names = session, names
        self._muted = set[int]()
        self._people = Choices()

    def body(self) -> Iterable[Widget]:
        words = [ABOUT] if self._names else [("Nobody else is here, or has spoken.", DIM)]
        return Paragraphs([words, []], classes="fit"), self._people

    def reload(self) -> None:
        self._muted = chat.muted_by(self._session.store.database, self._session.player)
        self._people.model = [
            Choice(player, name, [("muted", WARNING)] if player in self._muted else ())
            for player, name in self._names.items()
        ]
        self.update_footer()

    def footer_keys(self) -> list[FooterKey]:
        if (row := self._people.current) is None:
            return []
        return [("up down", "Choose"), ("select", "Unmute" if row.key in self._muted else "Mute")]

    def on_choices_picked(self, event: Choices.Picked) -> None:
        with reporting_errors(self):
            set_muted(self._session, event.key, muted=event.key not in self._muted)
        self.try_to_reload()
