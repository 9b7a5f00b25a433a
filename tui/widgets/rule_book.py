"""The rules, or a section of them, to scroll through."""

from functools import cache
from types import new_class

from textual.containers import VerticalScroll
from textual.widget import Widget
from textual.widgets import Markdown
from textual.widgets.markdown import MarkdownBlock

from ...core.rule_book import rules_text, sections
from ..keys.bindings import bindings


class Pages(Markdown):
    """Holds the styles of inline text once for all its blocks, which look them up in their ancestors.

    Textual gives each block four nodes of its own for them, which doubles a page's time and memory.
    """

    COMPONENT_CLASSES = MarkdownBlock.COMPONENT_CLASSES
    DEFAULT_CSS = """
    Pages {
        & > .em { text-style: italic; }
        & > .strong { text-style: bold; }
        & > .s { text-style: strike; }
        &:dark > .code_inline { background: $warning 10%; color: $text-warning 95%; }
        &:light > .code_inline { background: $error 5%; color: $text-error 95%; }
        &:ansi > .code_inline { background: ansi_default; }
    }
    """

    def get_block_class(self, block_name: str) -> type[MarkdownBlock]:
        return _without_inline_styles(super().get_block_class(block_name))


@cache
def _without_inline_styles(block: type[MarkdownBlock]) -> type[MarkdownBlock]:
    lighter = new_class(block.__name__, (block,))
    # `Widget` does not pass on this option of `DOMNode`'s.
    super(Widget, lighter).__init_subclass__(inherit_component_classes=False)  # pyright: ignore[reportUnknownMemberType, reportArgumentType]
    return lighter


class RuleBook(VerticalScroll, inherit_bindings=False):
    BINDINGS = bindings("up down earlier later first last")

    def __init__(self, game_id: str, heading: str = "") -> None:
        text = sections(game_id)[heading] if heading else rules_text(game_id)
        super().__init__(Pages(text, open_links=False))

    def watch_has_focus(self, _has_focus: bool) -> None:
        """No style depends on it, and Textual would restyle every paragraph."""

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
