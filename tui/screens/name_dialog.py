"""Asks for a name."""

from collections.abc import Iterable

from textual.widget import Widget

from ...core.game import BadInput
from ...core.wording import sentence
from ...play.values import MOST_CODE_POINTS, checked_name, proper_name
from ...styles.inks import DIM, WARNING
from ..session import session_of
from ..widgets.choices import Choice, Choices
from ..widgets.paragraphs import Paragraphs
from ..widgets.text_field import TextField
from .dialogs import Dialog


class NameDialog(Dialog):
    def __init__(self, title: str, name: str, *, proper: bool = False) -> None:
        """A proper name is one for somebody among others, so it cannot be "You"."""
        super().__init__(title)
        self._proper = proper
        self._done = Choices([Choice(None, "Done")])
        self._done.can_focus = False
        self._input = TextField(name, max_length=MOST_CODE_POINTS)
        self._advice = Paragraphs([[("Type a name, then press enter.", DIM)]], classes="fit")

    def body(self) -> Iterable[Widget]:
        return self._input, self._advice, self._done

    def on_choices_picked(self) -> None:
        self.on_input_submitted()

    def on_input_submitted(self) -> None:
        try:
            self.dismiss((proper_name if self._proper else checked_name)(self._input.value))
        except BadInput as error:
            self._advice.model = [[(sentence(session_of(self).in_words(error)), WARNING)]]
