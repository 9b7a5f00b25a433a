"""A game's rule book."""

from collections.abc import Iterable

from textual.widget import Widget

from ..keys import Offer
from ..widgets.reader import Reader
from .page import Page


class RulesPage(Page):
    HEADING = "Rules"

    def __init__(self, game_id: str) -> None:
        super().__init__()
        self._game_id = game_id

    def body(self) -> Iterable[Widget]:
        yield Reader(self._game_id)

    def offers(self) -> list[Offer]:
        return [("up down", "Scroll"), ("earlier later", "Page")]
