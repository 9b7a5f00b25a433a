"""Closer looks at a game: its whole log, and the things on its board."""

from collections.abc import Iterable, Sequence

from textual.widget import Widget

from ....styles.inks import HEADING
from ...keys.bindings import FooterKey, bindings
from ...widgets.board import Fact
from ...widgets.choices import Choice, Choices
from ...widgets.log import LogPanel
from ...widgets.paragraphs import Paragraphs
from ...widgets.scene import Entry
from ..dialogs import Dialog


class LogDialog(Dialog):
    DEFAULT_CLASSES = "large"
    BINDINGS = bindings("up down earlier later")

    def __init__(self, entries: Sequence[Entry]) -> None:
        super().__init__("What happened")
        self._panel = LogPanel(entries)

    def body(self) -> Iterable[Widget]:
        yield self._panel

    def footer_keys(self) -> list[FooterKey]:
        return [("up down", "Scroll"), ("earlier later", "Page")]

    def action_up(self) -> None:
        self._panel.scroll_back(1)

    def action_down(self) -> None:
        self._panel.scroll_back(-1)

    def action_earlier(self) -> None:
        self._panel.scroll_back(self._panel.size.height - 2)

    def action_later(self) -> None:
        self._panel.scroll_back(2 - self._panel.size.height)


class Inspector(Dialog):
    DEFAULT_CLASSES = "large"

    def __init__(self, facts: Sequence[Fact], subject: object) -> None:
        super().__init__("Inspect")
        self._list = Choices([Choice(fact, fact.title) for fact in facts], id="side")
        self._list.cursor = next((n for n, f in enumerate(facts) if f.subject == subject), 0)
        self._text = Paragraphs()

    def body(self) -> Iterable[Widget]:
        self.on_choices_highlighted()
        return self._list, self._text

    def footer_keys(self) -> list[FooterKey]:
        return [("up down", "Choose")]

    def on_choices_highlighted(self) -> None:
        if choice := self._list.current:
            fact: Fact = choice.key
            self._text.model = [
                [(fact.title, HEADING)],
                *(line for text in fact.paragraphs for line in ([], [text])),
            ]
