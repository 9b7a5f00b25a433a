"""Choose whose words and invitations not to see. They are not told."""

from collections.abc import Iterable

from textual.widget import Widget

from ....play.shared.chat import Chat
from ....styles.inks import DIM, WARNING
from ...keys.bindings import FooterKey
from ...widgets.choices import Choice, Choices
from ...widgets.paragraphs import Paragraphs
from ..dialogs import Dialog
from ..messages import reporting_errors

ABOUT = "You will see no message or invitation from somebody whom you mute. They are not told."


class MuteDialog(Dialog):
    def __init__(self, chat: Chat) -> None:
        super().__init__("Mute")
        self._chat, self._muted = chat, set[int]()
        self._about = Paragraphs([[ABOUT], []], classes="fit")
        self._people = Choices()

    def body(self) -> Iterable[Widget]:
        return self._about, self._people

    def reload(self) -> None:
        self._muted, others = self._chat.muted(), self._chat.others()
        self._about.model = [[ABOUT] if others else [("Nobody else is here, or has spoken.", DIM)], []]
        rows = [
            Choice(player, name, [("muted", WARNING)] if player in self._muted else ())
            for player, name in others.items()
        ]
        self._people.refill(rows)
        self.update_footer()

    def footer_keys(self) -> list[FooterKey]:
        if (row := self._people.current) is None:
            return []
        return [("up down", "Choose"), ("select", "Unmute" if row.key in self._muted else "Mute")]

    def on_choices_picked(self, event: Choices.Picked) -> None:
        with reporting_errors(self):
            self._chat.set_muted(event.key, muted=event.key not in self._muted)
        self.try_to_reload()
