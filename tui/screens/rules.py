"""A game's rule book."""

from collections.abc import Iterable

from textual.widget import Widget

from ..games.looks import cover_of
from ..keys.bindings import FooterKey
from ..widgets.container import Container
from ..widgets.pictures.poster import Poster
from ..widgets.rule_book import RuleBook
from .base import BaseScreen


class RulesScreen(BaseScreen):
    TITLE = "Rules"

    def __init__(self, game_id: str, *, pictures: bool) -> None:
        super().__init__()
        self._game_id, self._picture = game_id, cover_of(game_id, pictures=pictures)

    def body(self) -> Iterable[Widget]:
        yield Container(Poster((self._picture, ())), RuleBook(self._game_id), classes="row")

    def footer_keys(self) -> list[FooterKey]:
        return [("up down", "Scroll"), ("earlier later", "Page")]
