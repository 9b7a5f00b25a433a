"""A game's whole log."""

from collections.abc import Iterable, Sequence

from textual.widget import Widget

from ...keys.bindings import FooterKey, bindings
from ...widgets.log import LogPanel
from ...widgets.scene import LogEntry
from ..dialogs import Dialog


class LogDialog(Dialog):
    DEFAULT_CLASSES = "large"
    BINDINGS = bindings("up down earlier later")

    def __init__(self, entries: Sequence[LogEntry]) -> None:
        super().__init__("Log")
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
