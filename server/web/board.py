"""A position, laid out for a page: tiles for its items, and a list of choices.

Whatever a choice concerns is its button. The item or group that is open is in the page's address, so all
of this works without a script.
"""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any, Literal
from zlib import crc32

from msgspec import Struct

from ...core.base import Move
from ...core.description import (
    Cards,
    Choice,
    Choices,
    Description,
    Facts,
    Grid,
    Group,
    Item,
    Panel,
    Phrase,
    Pick,
    Sheet,
)
from ...core.game import AnyGame, IllegalMove
from ...core.grid import EAST, SOUTH, Cell, beside
from .pictures import picture_url

BETWEEN_MOVES = ";"
COLUMNS_ON_A_PHONE = 8  # of 44 pixels, in 360


class Entry(Struct):
    """A choice, a pick or a group, with the address at which it opens."""

    offer: Choice | Pick | Group
    link: str
    moves: str = ""  # as its button sends them
    is_default: bool = False


class Tile(Struct):
    item: Item
    picture: str
    link: str
    tap: Entry | None  # what tapping it offers
    is_button: bool  # whether that is done at once, without showing more first
    marks: str  # CSS classes
    pick: int | None = None  # its place in the pick, if it is a checkbox
    is_picked: bool = False
    east: Phrase | None = None  # the words on its links, where it has them
    south: Phrase | None = None

    @property
    def is_empty(self) -> bool:
        """Whether it is a cell beside a grid, with nothing in it."""
        return self.item.cell is not None and not (self.picture or self.item.caption)


class Section(Struct):
    kind: Literal["map", "cards", "sheet", "facts"]
    panel: Panel
    rows: Sequence[Sequence[Tile | None]]  # only a map has more than one

    @property
    def tiles(self) -> list[Tile]:
        return [tile for row in self.rows for tile in row if tile]

    @property
    def spare_sides(self) -> str:
        """CSS classes for the outer columns that a phone can leave out, if a map is too wide for it."""
        sides = {"spare-west": [row[0] for row in self.rows], "spare-east": [row[-1] for row in self.rows]}
        spare = [side for side, tiles in sides.items() if all(not each or each.is_empty for each in tiles)]
        return " ".join(spare[: max(0, len(self.rows[0]) - COLUMNS_ON_A_PHONE)])

    @property
    def is_a_picture(self) -> bool:
        """Whether it is a map with nothing to read or to tap, and so can be drawn as small as need be."""
        return self.kind == "map" and all(
            each.picture and not (each.tap or each.item.caption) for each in self.tiles
        )


class Scene:
    """What a game says of one view. A session keeps the last, since opening an item changes none of it."""

    def __init__(self, game: AnyGame, view: Any, *, acts: bool) -> None:
        """`acts` is whether the viewer must choose now."""
        self.game, self.view, self.acts, self.description = game, view, acts, game.describe(view)
        self.taps = game.taps(view) if acts else {}

    @cached_property
    def choices(self) -> Choices:
        return self.game.choices(self.view) if self.acts else ()

    def item_at(self, key: str | None) -> Item | None:
        items = (item for panel in self.description.panels for item in panel.items)
        return next((item for item in items if _key(item.id) == key), None) if key else None


class Board:
    def __init__(self, scene: Scene, query: Mapping[str, str], revision: int) -> None:
        self._scene, self._revision, self.description = scene, revision, scene.description
        self.item = scene.item_at(query.get("at"))
        self._old_looks: set[int] | None = None
        self._drawn, self._on_the_board = set[Hashable](), set[str]()
        self.what_to_tap = ""  # "card" or "place", if some choices are not in the list
        self.heading: Phrase = ()
        self.question = self.description.question if scene.acts and not self.item else ()
        self.path: list[int] = []
        self._choices: Choices = self._first_list()
        if query.get("revision") == str(revision):
            self._open(query.get("open", ""))
        self._entries = [self._entry(each, [*self.path, n]) for n, each in enumerate(self._choices)]
        self._subjects = [None if isinstance(each, Pick) else each.subject for each in self._choices]
        # Whether an open list is of choices for several items, so that only those can be tapped.
        self.is_choosing_an_item = bool(self.path or self.item) and len(set(self._subjects) - {None}) > 1
        self.pick = next((each for each in self._choices if isinstance(each, Pick)), None)
        self.pick_is_on_the_board = False
        self.beside_seats: dict[int, Tile] = {}
        self.sections: list[Section] = []

    def key(self, *also: object) -> str:
        """Two boards with one key differ only in which item is open."""
        opened = self._link(self.item, self.path) if self.is_choosing_an_item else bool(self.pick)
        return _digest((self._revision, self._scene.view.seat, self._scene.acts, opened, also))

    def lay_out(self, old_looks: set[int] | None) -> None:
        """Items are marked as changed unless they have `old_looks`."""
        self._old_looks, self.beside_seats = old_looks, self._beside_seats()
        self.sections = [*filter(None, self._sections())]

    @property
    def entries(self) -> list[Entry]:
        """The choices to list: all but those whose card or place is their button."""
        return [each for each in self._entries if each.moves not in self._on_the_board]

    @property
    def back(self) -> str:
        """The address of the list before this one."""
        if self.path:
            return self._link(self.item, self.path[:-1])
        return "?" if self.item else ""

    def picked(self, places: Sequence[str]) -> tuple[Move, ...]:
        if self.pick is None:
            raise IllegalMove("There is nothing to pick now.")
        choice = self.pick.choice(frozenset(n for n in range(len(self.pick.items)) if str(n) in places))
        if not choice.moves:
            raise IllegalMove(choice.objection)
        return choice.moves

    def picture(self, item: Item) -> str:
        return picture_url(self._scene.game.about.id, item.sprite, item.owner)

    def _first_list(self) -> Choices:
        if self.item is None:
            return self._scene.choices
        if isinstance(tap := self._scene.taps.get(self.item.id), Group):
            self.question = tap.question
            return tap.choices()
        return [tap] if tap else ()

    def _open(self, path: str) -> None:
        for step in path.split("."):
            entry = {str(n): each for n, each in enumerate(self._choices)}.get(step)
            if isinstance(entry, Group):
                self.heading, self.question, self._choices = entry.label, entry.question, entry.choices()
            elif entry:
                self._choices = [entry]
            else:
                return
            self.path.append(int(step))

    def _link(self, item: Item | None, path: Sequence[int] = ()) -> str:
        at = f"?at={_key(item.id)}" if item else "?"
        return f"{at}&open={'.'.join(map(str, path))}&revision={self._revision}" if path else at

    def _entry(self, offer: Choice | Pick | Group, path: Sequence[int]) -> Entry:
        moves = moves_as_text(offer.moves) if isinstance(offer, Choice) else ""
        return Entry(offer, self._link(self.item, path), moves, is_default=path == [0] and not self.item)

    def _tap(self, item: Item) -> Entry | None:
        tap = self._scene.taps.get(item.id)
        if self.is_choosing_an_item:
            if self._subjects.count(item.id) != 1:
                return None
            entry = self._entries[self._subjects.index(item.id)]
            # The game's own tap has the better words for a tile, where it does the same.
            if not (isinstance(tap, Choice) and moves_as_text(tap.moves) == entry.moves):
                return entry
        if tap is None:
            return None
        return Entry(tap, self._link(item), moves_as_text(tap.moves) if isinstance(tap, Choice) else "")

    def _tile(self, item: Item, look: Hashable, *, has_room: bool) -> Tile:
        """A tile is a button only if it has room to say all that its choice will do."""
        self._drawn.add(item.id)
        tap, is_button, marks = self._tap(item), False, list[str]()
        if tap and isinstance(choice := tap.offer, Choice):
            is_button = bool(choice.moves) and not choice.objection and (has_room or not choice.effect)
        if tap:
            marks.append("lit" if tap.moves or isinstance(tap.offer, Group) else "barred")
        if item.owner is not None:
            marks.append(f"owned seat-{item.owner}")
        if item is self.item:
            marks.append("open")
        if self._old_looks is not None and hash(look) not in self._old_looks:
            marks.append("changed")
        link = tap.link if tap else self._link(item)
        return Tile(item, self.picture(item), link, tap, is_button, " ".join(marks))

    def _sections(self) -> Iterator[Section | None]:
        """Maps come first. An item is drawn once, in the first panel that has it."""
        panels = self.description.panels
        loose = [(item.cell, item) for panel in panels for item in panel.items if item.cell]
        grids = [panel for panel in panels if isinstance(panel, Grid)]
        for grid in grids:
            yield self._map(grid, [*zip(grid.cells, grid.items, strict=True), *loose])
            loose = []
        if loose:
            yield self._map(next(panel for panel in panels if loose[0][1] in panel.items), loose)
        for panel in panels:
            if isinstance(panel, Sheet):
                yield Section("sheet", panel, [self._tiles(panel)])
            elif isinstance(panel, Cards):
                yield self._cards(panel)
            elif not isinstance(panel, Grid):
                yield self._facts(panel)

    def _tiles(self, panel: Panel) -> list[Tile]:
        return [
            self._tile(item, look, has_room=True)
            for item, look in zip(panel.items, _looks(panel), strict=True)
            if isinstance(panel, Sheet) or not (item.cell or item.id in self._drawn)
        ]

    def _cards(self, panel: Cards) -> Section | None:
        tiles = self._tiles(panel)
        if self.pick and [tile.item.id for tile in tiles] == [item.id for item in self.pick.items]:
            self.pick_is_on_the_board = True
            for place, tile in enumerate(tiles):
                tile.pick, tile.is_picked = place, place in self.pick.usual
        self._note_buttons(tiles, "card")
        return Section("cards", panel, [tiles]) if tiles else None

    def _note_buttons(self, tiles: Iterable[Tile], what: str) -> None:
        moves = {tile.tap.moves for tile in tiles if tile.tap and tile.is_button}
        if moves and not (self.path or self.item):
            self._on_the_board |= moves
            self.what_to_tap = what

    def _beside_seats(self) -> dict[int, Tile]:
        """Each seat's first fact goes beside its score."""
        tiles: dict[int, Tile] = {}
        for item in (
            item for panel in self.description.panels if isinstance(panel, Facts) for item in panel.items
        ):
            if item.owner is not None and item.owner not in tiles:
                tiles[item.owner] = self._tile(item, None, has_room=False)
        return tiles

    def _facts(self, panel: Panel) -> Section | None:
        tiles = self._tiles(panel)
        for tile in tiles:
            tile.is_button = False  # the list has its choice, and a line of words does not look like one
        return Section("facts", panel, [tiles]) if tiles else None

    def _map(self, panel: Panel, placed: Sequence[tuple[Cell, Item]]) -> Section | None:
        tiles: dict[Cell, Tile] = {}
        for cell, item in placed:
            tile = self._tile(item, _look(item, cell), has_room=False)
            if tile.tap or not tile.is_empty:
                tiles[cell] = tile
        if not tiles:
            return None
        self._note_buttons(tiles.values(), "place")
        cells = {tile.item.id: cell for cell, tile in tiles.items()}
        for link in panel.links if isinstance(panel, Grid) else ():
            first, second = sorted(cells[end] for end in link.ends)
            if second == beside(first, EAST):
                tiles[first].east = link.words
            elif second == beside(first, SOUTH):
                tiles[first].south = link.words
        # Cells that are not drawn keep their room, so that the map stays still from turn to turn.
        xs, ys = (range(min(axis), max(axis) + 1) for axis in zip(*(cell for cell, _ in placed), strict=True))
        return Section("map", panel, [[tiles.get((x, y)) for x in xs] for y in ys])


def moves_as_text(moves: Sequence[Move]) -> str:
    return BETWEEN_MOVES.join(map(str, moves))


def looks_in(description: Description) -> set[int]:
    return {hash(look) for panel in description.panels for look in _looks(panel)}


def _digest(value: object) -> str:
    return f"{crc32(repr(value).encode()):x}"


_key = lru_cache(maxsize=1024)(_digest)  # of an item's id, for its name in an address


def _look(item: Item, place: Hashable) -> Hashable:
    return place, item.sprite, item.owner, item.caption


def _looks(panel: Panel) -> list[Hashable]:
    """How each of a panel's items looks, so that a change can be marked."""
    if isinstance(panel, Sheet):
        return [(item.id, row) for item, row in zip(panel.items, panel.entries, strict=True)]
    if isinstance(panel, Grid):
        return [_look(item, cell) for item, cell in zip(panel.items, panel.cells, strict=True)]
    return [_look(item, item.cell or item.id) for item in panel.items]
