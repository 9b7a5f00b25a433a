"""Asks for a code, a pass or a member's name, until it is right or the player backs out."""

from collections.abc import Callable, Iterable

from textual.widget import Widget
from textual.widgets import Input

from ....core.game import BadInput
from ....core.wording import sentence
from ....play.values import StoreError
from ....styles.inks import DIM, WARNING
from ...session import session_of
from ...widgets.paragraphs import Paragraphs
from ...widgets.text_field import TextField
from ..dialogs import Dialog

LONGEST = 300  # room for a whole line that was pasted


class CodeDialog(Dialog):
    """Answers with what `use` makes of the code."""

    def __init__(self, heading: str, advice: str, use: Callable[[str], object]) -> None:
        super().__init__(heading)
        self._use = use
        self._field = TextField(max_length=LONGEST)
        self._advice = Paragraphs([[(advice, DIM)]], classes="fit")

    def body(self) -> Iterable[Widget]:
        return self._field, self._advice

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if code := event.value.strip():
            try:
                self.dismiss(self._use(code))
            except (BadInput, StoreError) as error:
                why = session_of(self).in_words(error).replace("\n", " ")
                self._advice.model = [[(sentence(why), WARNING)]]
