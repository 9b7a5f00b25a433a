"""A closer look at the things on a board."""

from collections.abc import Iterable, Sequence

from textual.widget import Widget

from ....core.description import Description, Item, said
from ....styles.inks import HEADING
from ...keys.bindings import FooterKey
from ...widgets.choices import Choice, Choices
from ...widgets.paragraphs import Paragraphs
from ..dialogs import Dialog


class Inspector(Dialog):
    """Lists the items of a description that have details, and shows those of the one chosen."""

    DEFAULT_CLASSES = "large"

    def __init__(self, description: Description, names: Sequence[str], first: object, chosen: object) -> None:
        """`first` and `chosen` are the ids of the item to list first, and of the one to open at."""
        super().__init__("Inspect")
        every = [item for panel in description.panels for item in panel.items]
        by_id = {item.id: item for item in [item for item in every if item.details] or every}
        items = sorted(by_id.values(), key=lambda item: item.id != first)
        self._names = names
        self._list = Choices([Choice(item, said(item.name, names)) for item in items], id="side")
        self._list.cursor = next((n for n, item in enumerate(items) if item.id == chosen), 0)
        self._text = Paragraphs()

    def body(self) -> Iterable[Widget]:
        self.on_choices_highlighted()
        return self._list, self._text

    def footer_keys(self) -> list[FooterKey]:
        return [("up down", "Choose")]

    def on_choices_highlighted(self) -> None:
        if choice := self._list.current:
            item: Item = choice.key
            self._text.model = [
                [(choice.label, HEADING)],
                *(
                    line
                    for detail in item.details or [item.brief]
                    for line in ([], [said(detail, self._names)])
                ),
            ]
