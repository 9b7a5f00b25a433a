"""A question with a link for a phone, and that link's QR code."""

from collections.abc import Iterable, Sequence

from textual.widget import Widget

from ....styles.inks import BOLD
from ...keys.bindings import FooterKey
from ...widgets.choices import Choice, Choices
from ...widgets.container import Container
from ...widgets.paragraphs import Paragraphs
from ...widgets.pictures.qr_code import QrCode
from ..dialogs import Dialog


class LinkDialog(Dialog):
    """Answers with the key of a choice."""

    def __init__(self, heading: str, lines: Sequence[str], text: str, choices: Sequence[Choice]) -> None:
        """The link is the first of the lines. They have the whole width, so that each can be copied."""
        super().__init__(heading)
        self._lines, self._text, self._choices = lines, text, choices

    def body(self) -> Iterable[Widget]:
        words = Paragraphs([[self._text], [""]], classes="fit"), Choices(self._choices)
        yield Paragraphs([[(line, BOLD)] for line in self._lines], classes="fit")
        yield Container(Container(*words, classes="column"), QrCode(self._lines[0]), classes="row")

    def footer_keys(self) -> list[FooterKey]:
        return [("up down", "Choose"), ("select", "Select")]

    def on_choices_picked(self, event: Choices.Picked) -> None:
        self.dismiss(event.key)
