"""A question with a link for a phone, and that link's QR code."""

from collections.abc import Iterable, Sequence

from textual.containers import Container
from textual.widget import Widget

from ....styles.inks import BOLD
from ...widgets.choices import Choice
from ...widgets.paragraphs import Paragraphs
from ...widgets.qr_code import QrCode
from ..dialogs import Question


class LinkDialog(Question):
    def __init__(self, heading: str, lines: Sequence[str], text: str, choices: Sequence[Choice]) -> None:
        """The link is the first of the lines. They have the whole width, so that each can be copied."""
        super().__init__(heading, text, choices)
        self._lines = lines

    def body(self) -> Iterable[Widget]:
        yield Paragraphs([[(line, BOLD)] for line in self._lines], classes="fit")
        yield Container(Container(*super().body(), classes="column"), QrCode(self._lines[0]), classes="row")
