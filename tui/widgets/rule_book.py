"""The rules, or a section of them, to scroll through."""

from textual.containers import VerticalScroll
from textual.widgets import Markdown

from ...core.rule_book import rules_text, sections
from ..keys.bindings import bindings


class RuleBook(VerticalScroll, inherit_bindings=False):
    BINDINGS = bindings("up down earlier later first last")

    def __init__(self, game_id: str, heading: str = "") -> None:
        text = sections(game_id)[heading] if heading else rules_text(game_id)
        super().__init__(Markdown(text, open_links=False))

    def action_up(self) -> None:
        self.scroll_relative(y=-2, animate=False)

    def action_down(self) -> None:
        self.scroll_relative(y=2, animate=False)

    def action_earlier(self) -> None:
        self.scroll_page_up(animate=False)

    def action_later(self) -> None:
        self.scroll_page_down(animate=False)

    def action_first(self) -> None:
        self.scroll_home(animate=False)

    def action_last(self) -> None:
        self.scroll_end(animate=False)
