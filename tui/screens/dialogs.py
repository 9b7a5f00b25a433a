"""Small screens that ask one thing, over the page that asks it."""

from collections.abc import Iterable, Sequence

from textual.app import ComposeResult
from textual.containers import Container
from textual.content import Content
from textual.widget import Widget

from ..keys.bindings import FooterKey, bindings
from ..widgets.bars import TooSmall
from ..widgets.choices import Choice, Choices
from ..widgets.paragraphs import Paragraphs
from .base import SMALLEST, BaseScreen


class Dialog(BaseScreen):
    def __init__(self, title: str) -> None:
        super().__init__()
        self._title = title

    def compose(self) -> ComposeResult:
        frame = Container(*self.body(), id="dialog")
        frame.border_title = Content(self._title)
        yield frame
        yield self.key_bar
        yield TooSmall(SMALLEST)

    def last_footer_keys(self) -> list[FooterKey]:
        return [("back", "Back")]

    def answer(self, result: object) -> None:
        # A second key can arrive before the dialog has gone.
        if self.is_active:
            self.dismiss(result)

    def action_leave(self) -> None:
        self.answer(None)

    def action_help(self) -> None:
        self.action_leave()


class Pick(Dialog):
    """Answers with the key of a choice, or None."""

    def __init__(self, title: str, text: str, choices: Sequence[Choice]) -> None:
        super().__init__(title)
        self._text, self._choices = text, Choices(choices)

    def body(self) -> Iterable[Widget]:
        if self._text:
            yield Paragraphs([[line] for line in (*self._text.split("\n"), "")], classes="fit")
        yield self._choices

    def footer_keys(self) -> list[FooterKey]:
        return [("up down", "Choose")] * (len(self._choices.model or ()) > 1) + [("select", "Select")]

    def on_choices_picked(self, event: Choices.Picked) -> None:
        self.answer(event.key)


class Confirm(Pick):
    """Answers True or False, or None if it was backed out of."""

    BINDINGS = bindings("yes no")

    def __init__(self, title: str, text: str, yes: str, no: str = "", *, risky: bool = False) -> None:
        super().__init__(title, text, [Choice(True, yes), *[Choice(False, no)] * bool(no)])
        # A held key must not confirm what cannot be taken back.
        self._choices.cursor = int(risky)
        self._asks = bool(no)

    def footer_keys(self) -> list[FooterKey]:
        return super().footer_keys() + [("yes", "Yes"), ("no", "No")] * self._asks

    def action_yes(self) -> None:
        self.answer(True)

    def action_no(self) -> None:
        self.answer(False)
