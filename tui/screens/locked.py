"""Waits for another program to let go of the saved games."""

from collections.abc import Callable, Iterable

from textual.widget import Widget

from ...core.game import BadInput
from ...play.table.table import Table
from ...play.values import Locked, StoreError
from ..keys.bindings import FooterKey
from ..widgets.choices import Choice, Choices
from ..widgets.paragraphs import Paragraphs
from .base import RETRY_EVERY
from .dialogs import Dialog

WAITING = "Another program has locked the saved games. This game will start as soon as it lets go."


class LockedDialog(Dialog):
    """Answers with the table once `begin` gets through, with its error, or with True to play unsaved."""

    def __init__(self, begin: Callable[[], Table], *, can_play_unsaved: bool) -> None:
        super().__init__("Waiting")
        self._begin = begin
        unsaved = [Choice(True, "Play without saving")] if can_play_unsaved else []
        self._choices = Choices([Choice(None, "Go back"), *unsaved])

    def body(self) -> Iterable[Widget]:
        return Paragraphs([[WAITING], []], classes="fit"), self._choices

    def footer_keys(self) -> list[FooterKey]:
        return [("up down", "Choose"), ("select", "Select")]

    def on_mount(self) -> None:
        self.set_interval(RETRY_EVERY, self._try_again)

    def on_choices_picked(self, event: Choices.Picked) -> None:
        self.dismiss(event.key)

    def _try_again(self) -> None:
        if not self.is_active:
            return
        try:
            self.dismiss(self._begin())
        except Locked:
            pass
        except (BadInput, StoreError) as error:
            self.dismiss(error)
