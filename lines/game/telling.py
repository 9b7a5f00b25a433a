"""A game's description in sentences: a panel, or one thing in it."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence

from ...core.description import Description, Grid, Item, Panel, Sheet, said
from ...core.game import BadInput
from ...core.wording import listed, sentence

MOST_NAMED = 6  # of the things that a name might mean


class Teller:
    def __init__(self, description: Description, names: Sequence[str]) -> None:
        self._panels, self._names = description.panels, names

    def panel_names(self) -> str:
        return listed((panel.name for panel in self._panels), "or")

    def about(self, words: str) -> list[str] | None:
        """Whatever the words name: a panel, a grid from one of its items outward, or an item."""
        first, _, rest = words.casefold().partition(" ")
        panel = next((panel for panel in self._panels if panel.name == first), None)
        if panel and not rest:
            return [*self._panel(panel)]
        if isinstance(panel, Grid) and (start := self._item(rest.removeprefix("from "), [panel])):
            return [*self._outward(panel, start)]
        item = self.named(words)
        return self.details(item) if item else None

    def named(self, words: str) -> Item | None:
        return self._item(words, self._panels)

    def details(self, item: Item) -> list[str]:
        if not item.details:
            return [self.briefly(item)]
        name = sentence(self._name(item), self._names)
        return [" ".join([name, *(said(each, self._names) for each in item.details)])]

    def subject(self, id: object) -> Item | None:
        return next((item for panel in self._panels for item in panel.items if item.id == id), None)

    def briefly(self, item: Item) -> str:
        brief = said(item.brief, self._names)
        return sentence(f"{self._name(item)}: {brief}" if brief else self._name(item), self._names)

    def _name(self, item: Item) -> str:
        return said(item.name, self._names)

    def _item(self, words: str, panels: Sequence[Panel]) -> Item | None:
        """Find an item by its whole name, or else by the beginnings of words in it."""
        wanted = _words(words)
        items = {self._name(item): item for panel in reversed(panels) for item in panel.items}
        named = [name for name in items if _words(name) == wanted] or [
            name for name in items if wanted and all(_begins_a_word(each, name) for each in wanted)
        ]
        leading = [name for name in named if _words(name)[0].startswith(wanted[0])] or named
        if len(leading) > 1:
            more = ", and others" if len(leading) > MOST_NAMED else ""
            raise BadInput(f"that could be {listed(leading[:MOST_NAMED], 'or')}{more}")
        return items[leading[0]] if leading else None

    def _panel(self, panel: Panel) -> Iterator[str]:
        yield f"{panel.title}{':' if panel.items else ': nothing.'}"
        if isinstance(panel, Sheet):
            heads = [said(column, self._names) for column in panel.columns]
            for item, row in zip(panel.items, panel.entries, strict=True):
                entries = (f"{head} {entry or 'open'}" for head, entry in zip(heads, row, strict=True))
                yield f"{self._name(item)}: {', '.join(entries) if any(row) else 'open'}."
        elif isinstance(panel, Grid) and panel.links:
            yield from self._outward(panel, panel.items[0])
        elif isinstance(panel, Grid):
            yield from self._in_groups(panel.items)
        else:
            yield from map(self.briefly, panel.items)

    def _in_groups(self, items: Sequence[Item]) -> Iterator[str]:
        """Tell of alike items together. A board's empty cells are most of it, and need no names."""
        alike = defaultdict[str, list[str]](list)
        for item in items:
            alike[said(item.brief, self._names)].append(self._name(item))
        for brief, names in sorted(alike.items(), key=lambda group: len(group[1])):
            are_most = len(alike) > 1 and len(names) > max(MOST_NAMED, len(items) / 2)
            which = f"the other {len(names)}" if are_most else listed(names)
            yield sentence(f"{which}: {brief}" if brief else which, self._names)

    def _outward(self, grid: Grid, start: Item) -> Iterator[str]:
        """Tell of a grid's items, the nearest by links first, and then whatever is not linked."""
        items, cells = (
            {item.id: item for item in grid.items},
            dict(zip((i.id for i in grid.items), grid.cells, strict=True)),
        )
        queue, told = deque([start.id]), {start.id}
        while queue:
            here, ways = queue.popleft(), list[str]()
            for link in (link for link in grid.links if here in link.ends):
                there = link.ends[link.ends[0] == here]
                way = f"{_direction(cells[here], cells[there])} to {self._name(items[there])}"
                ways.append(f"{way} {said(link.words, self._names)}".strip())
                if there not in told:
                    told.add(there)
                    queue.append(there)
            yield f"{self.briefly(items[here])} {sentence('; '.join(ways)) if ways else ''}"
        yield from (self.briefly(item) for item in grid.items if item.id not in told)


def _direction(here: tuple[int, int], there: tuple[int, int]) -> str:
    east, south = there[0] - here[0], there[1] - here[1]
    vertical = "" if south == 0 else "south" if south > 0 else "north"
    horizontal = "" if east == 0 else "east" if east > 0 else "west"
    return vertical + horizontal


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold().replace("&", "and"))


def _begins_a_word(start: str, name: str) -> bool:
    return any(word.startswith(start) for word in _words(name))
