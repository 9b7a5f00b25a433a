"""Asks for a name."""

from collections.abc import Iterable

from textual.widget import Widget
from textual.widgets import Input

from ...core.game import BadInput
from ...saves.names import MOST_CODE_POINTS, checked_name
from ...styles.inks import DIM, WARNING
from ..widgets.paragraphs import Paragraphs
from .dialogs import Dialog


class NameDialog(Dialog):
    def __init__(self, title: str, name: str) -> None:
        super().__init__(title)
        self._input = Input(name, max_length=MOST_CODE_POINTS)
        self._input.cursor_blink = False  # an idle screen sends nothing
        self._advice = Paragraphs([[("Type a name, then press enter.", DIM)]], classes="fit")

    def body(self) -> Iterable[Widget]:
        return self._input, self._advice

    def on_input_submitted(self, event: Input.Submitted) -> None:
        try:
            self.dismiss(checked_name(event.value))
        except BadInput as error:
            self._advice.model = [[(f"{str(error).capitalize()}.", WARNING)]]
