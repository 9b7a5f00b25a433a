"""A game's rule book."""

from collections.abc import Iterable

from textual.widget import Widget

from ..keys.bindings import FooterKey
from ..widgets.rule_book import RuleBook
from .base import BaseScreen


class RulesScreen(BaseScreen):
    TITLE = "Rules"

    def __init__(self, game_id: str) -> None:
        super().__init__()
        self._game_id = game_id

    def body(self) -> Iterable[Widget]:
        yield RuleBook(self._game_id)

    def footer_keys(self) -> list[FooterKey]:
        return [("up down", "Scroll"), ("earlier later", "Page")]
