"""The keys that work now, beside the rule for the step at hand."""

from collections.abc import Iterable, Sequence

from textual.geometry import Size
from textual.widget import Widget

from ...styles.inks import HEADING
from ..keys.bindings import FooterKey
from ..widgets.bars import KeyGroup, group_label
from ..widgets.canvas import Canvas
from ..widgets.panel import Panel
from ..widgets.paragraphs import Paragraphs, clipped
from ..widgets.rule_book import RuleBook
from .dialogs import Dialog

GENERAL = (
    "The line at the bottom always shows the keys that work. You can click them too, and anything in a list.",
    "",
    "h, j, k and l do what the arrows do.",
    "",
    "Every move is saved as it is made, so you can quit at any moment and continue from the menu.",
)


class KeyList(Panel[Sequence[KeyGroup]]):
    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.model or ()) + 1

    def draw(self, canvas: Canvas, model: Sequence[KeyGroup]) -> None:
        canvas.write(0, 0, "Keys", HEADING)
        for y, group in enumerate(model, start=1):
            (keys, ink), (label, _) = group_label(group)
            canvas.line(0, y, clipped([(keys.ljust(10), ink), label], canvas.width))


class HelpScreen(Dialog):
    DEFAULT_CLASSES = "large"

    def __init__(self, keys: Sequence[KeyGroup], rule: tuple[str, str] | None) -> None:
        super().__init__("Help")
        self._groups, self._rule = keys, rule

    def body(self) -> Iterable[Widget]:
        yield KeyList(self._groups, id="side")
        if self._rule:
            yield RuleBook(*self._rule)
        else:
            yield Paragraphs([[("Getting about", HEADING)], *([paragraph] for paragraph in GENERAL)])

    def footer_keys(self) -> list[FooterKey]:
        return [("up down", "Scroll")]
