"""What is marked on the table, and how a phrase is inked."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from ....core.description import Description, Panel, Phrase, Sheet, Token, said
from ....styles.inks import BOLD, CURSOR, GOOD, HUES, PLAIN, Ink, bold, seat_colour
from ...widgets.canvas import Span

Place = tuple[str, Hashable]  # a panel's name, and the id of an item in it


class Marks(NamedTuple):
    here: Hashable = None  # the id of the item under the cursor
    starred: Hashable = None
    offered: frozenset[Hashable] = frozenset()
    barred: frozenset[Hashable] = frozenset()
    picked: frozenset[Hashable] = frozenset()
    changed: frozenset[Place] = frozenset()

    def sign(self, panel: str, id: Hashable, cursor: str) -> Span:
        """The signs that an item has. They are shapes, so that no colour is needed."""
        signs = (
            cursor * self.is_here(id)
            + "★" * (id is not None and id == self.starred)
            + "√" * (id in self.picked)
        )
        if signs:
            return signs, CURSOR
        return "•" * ((panel, id) in self.changed), GOOD

    def is_here(self, id: Hashable) -> bool:
        return id is not None and id == self.here


def changes(before: Description, after: Description) -> frozenset[Place]:
    """The items that are new or different. A panel of cards that are all new, as after a deal, has none."""
    earlier = {panel.name: _contents(panel) for panel in before.panels}
    found: set[Place] = set()
    for panel in after.panels:
        was = earlier.get(panel.name, {})
        new = [id for id, content in _contents(panel).items() if was.get(id) != content]
        if len(new) < len(panel.items) or any(item.owner is not None for item in panel.items):
            found.update((panel.name, id) for id in new)
    return frozenset(found)


def _contents(panel: Panel) -> dict[Hashable, object]:
    rows = panel.entries if isinstance(panel, Sheet) else [()] * len(panel.items)
    return {
        item.id: (item.name, item.brief, item.sprite, item.owner, row)
        for item, row in zip(panel.items, rows, strict=True)
    }


def inked(phrase: Phrase, names: Sequence[str], ink: Ink = PLAIN) -> list[Span]:
    """A name is in its seat's colour, and a cube in its own."""
    spans: list[Span] = []
    for place, part in enumerate(phrase):
        if isinstance(part, Token):
            cubes = [bold(hue) for hue in HUES if part.kind == "cube" and hue in part.words]
            spans.append((part.words, cubes[0] if cubes else BOLD))
        elif isinstance(part, int):
            name = said(phrase[: place + 1], names)[-len(names[part]) :]
            spans.append((name, Ink(seat_colour(part))))
        else:
            spans.append((part, ink))
    return spans
