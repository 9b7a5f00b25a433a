"""A description's four kinds of panel, each as a block that knows its size and draws itself."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Offset, Region, Size

from ....core.description import Cards, Grid, Item, Panel, Sheet, said
from ....styles.inks import BOLD, CURSOR, DIM, FAINT, PLAIN, bold, seat_colour
from ...widgets.canvas import Canvas, Line, Span, fit, width_of, wrap
from ...widgets.names import name_as_heading
from .marks import Marks, inked
from .pieces import CARD_SIZES, Look, draw_card, draw_gap, draw_tile, size_of

TILE_SIZES = (Size(3, 1), Size(5, 2), Size(5, 3), Size(7, 4), Size(9, 5), Size(13, 7))
WIDEST_FACTS = 44


class Setting(NamedTuple):
    """What every block needs to know."""

    names: Sequence[str]
    marks: Marks
    pictures: bool
    scale: int
    width: int  # the most that a block may take


class Block:
    """A panel's title, with its items below."""

    size = Size(0, 0)  # of what is below the title

    def __init__(self, panel: Panel, setting: Setting) -> None:
        self.panel, self.setting = panel, setting
        self.places: dict[Hashable, Region] = {}  # of each item, from the corner below the title

    @property
    def extent(self) -> Size:
        return Size(max(self.size.width, cell_len(self.panel.title)), self.size.height + 1)

    def draw(self, canvas: Canvas, corner: Offset) -> None:
        canvas.label(corner.x, corner.y, self.panel.title, BOLD)
        corner += Offset(0, 1)
        self.draw_items(canvas, corner)
        for id, place in self.places.items():
            canvas.clickable(*place.translate(corner), id)

    def draw_items(self, canvas: Canvas, corner: Offset) -> None:
        raise NotImplementedError

    def look_of(self, item: Item) -> Look:
        marks = self.setting.marks
        return Look(self.setting.pictures, marks.is_here(item.id), item.id in marks.barred)


class CardsBlock(Block):
    def __init__(self, panel: Cards, setting: Setting, most: Sequence[Item]) -> None:
        """It keeps room for the `most` items that it has held, so that the table stays still."""
        super().__init__(panel, setting)
        sizes = [
            size_of(item, said(item.name, setting.names), setting.scale) for item in (*most, *panel.items)
        ]
        width, height = map(max, zip(*sizes or [CARD_SIZES[setting.scale]], strict=True))
        self._card, gap = Size(width, height), 1 + setting.scale // 4
        across = max(1, min(len(most), (setting.width + gap) // (width + gap)))
        rows = max(1, -(-len(most) // across))
        self.size = Size(across * (width + gap) - gap, rows * (height + 1))
        for number, item in enumerate(panel.items):
            row, column = divmod(number, across)
            self.places[item.id] = Region(column * (width + gap), row * (height + 1), width, height)

    def draw_items(self, canvas: Canvas, corner: Offset) -> None:
        names = self.setting.names
        if not self.panel.items:
            draw_gap(canvas, Region(*corner, *self._card), pictures=self.setting.pictures)
        for item in self.panel.items:
            room, name = self.places[item.id].translate(corner), said(item.name, names)
            draw_card(
                canvas,
                Region(*room.offset, *_own_size(item, name, room, self.setting)),
                item,
                name,
                self.look_of(item),
            )
            caption = [self.setting.marks.sign(self.panel.name, item.id, "▲")]
            if item.owner is not None:
                owner = name_as_heading(names[item.owner], room.width - width_of(caption), names)
                caption.append((owner, bold(seat_colour(item.owner))))
            _label(canvas, room.x + (room.width - width_of(caption)) // 2, room.bottom, caption)


def _own_size(item: Item, name: str, room: Region, setting: Setting) -> Size:
    """A die keeps its shape among cards. Cards of words are all as wide as the widest."""
    return size_of(item, name, setting.scale) if item.sprite.startswith("die ") else room.size


class GridBlock(Block):
    def __init__(self, panel: Grid, setting: Setting) -> None:
        super().__init__(panel, setting)
        self._links, (width, height) = panel.links, TILE_SIZES[setting.scale]
        if not setting.pictures and height == 2:
            height = 1
        if panel.links:
            pitch = Offset(width + 3 + setting.scale, height + 1 + setting.scale // 2)
        else:
            pitch = Offset(width + int(setting.pictures or height < 3), height)
        left, top = (min((cell[axis] for cell in panel.cells), default=0) for axis in (0, 1))
        for item, (x, y) in zip(panel.items, panel.cells, strict=True):
            self.places[item.id] = Region(1 + (x - left) * pitch.x, (y - top) * pitch.y, width, height)
        self.size = Size(*Region.from_union([Region(), *self.places.values()]).bottom_right)

    def draw_items(self, canvas: Canvas, corner: Offset) -> None:
        for link in self._links:
            if set(link.ends) <= self.places.keys():
                one, other = (self.places[end].translate(corner) for end in link.ends)
                _draw_link(canvas, one, other, said(link.words, self.setting.names))
        marks = self.setting.marks
        for item in self.panel.items:
            room = self.places[item.id].translate(corner)
            # A free cell that can be chosen shows its name, which is how the choices speak of it.
            name = said(item.name, self.setting.names) if item.id in marks.offered else ""
            draw_tile(canvas, room, item, self.look_of(item), name)
            signs, ink = marks.sign(self.panel.name, item.id, "►")
            y = room.y + room.height // 2
            canvas.label(room.x, y, signs[:1], BOLD if self.setting.pictures else ink)
            canvas.label(room.right - 1, y, signs[1:2], BOLD if self.setting.pictures else ink)


def _draw_link(canvas: Canvas, one: Region, other: Region, words: str) -> None:
    (x, y), (to_x, to_y) = ((end.x + end.width // 2, end.y + end.height // 2) for end in (one, other))
    stroke = "─" if y == to_y else "│" if x == to_x else "·"
    steps = max(1, abs(to_x - x), abs(to_y - y))
    for step in range(steps):
        canvas.label(x + round((to_x - x) * step / steps), y + round((to_y - y) * step / steps), stroke, DIM)
    if cell_len(words) <= 3:
        canvas.label((x + to_x + 1 - cell_len(words) + 1) // 2, (y + to_y) // 2, words, BOLD)


class RowsBlock(Block):
    """A line or more of words for each item."""

    def __init__(self, panel: Panel, setting: Setting) -> None:
        super().__init__(panel, setting)
        self._heading, rows = self._sheet(panel) if isinstance(panel, Sheet) else ([], self._facts())
        self._rows = dict(zip((item.id for item in panel.items), rows, strict=True))
        lines = [*self._heading, *(line for row in rows for line in row)]
        self.size, y = Size(3 + max(map(width_of, lines), default=0), len(lines)), len(self._heading)
        for id, row in self._rows.items():
            self.places[id] = Region(0, y, self.size.width, len(row))
            y += len(row)

    def _facts(self) -> list[list[list[Span]]]:
        names, width = self.setting.names, min(WIDEST_FACTS, self.setting.width - 3)
        return [
            wrap(
                [*inked(item.name, names), *(inked((": ", *item.brief), names, DIM) if item.brief else ())],
                width,
            )
            for item in self.panel.items
        ]

    def _sheet(self, sheet: Sheet) -> tuple[list[list[Span]], list[list[list[Span]]]]:
        names = self.setting.names
        labels = [said(item.name, names) for item in sheet.items]
        first = min(self.setting.width // 3, max(map(cell_len, labels), default=0))
        most = max(2, (self.setting.width - 3 - first) // max(1, len(sheet.columns)) - 1)
        titles = [name_as_heading(said(column, names), most, names) for column in sheet.columns]
        widths = [max(map(cell_len, column)) for column in zip(titles, *sheet.entries, strict=True)]

        def cells(row: Sequence[str]) -> str:
            return "".join(
                " " * (1 + width - cell_len(text or "·")) + (text or "·")
                for text, width in zip(row, widths, strict=True)
            )

        rows = [
            [[(fit(label, first), PLAIN), (cells(row), BOLD)]]
            for label, row in zip(labels, sheet.entries, strict=True)
        ]
        return [[(" " * first + cells(titles), DIM)]], rows

    def draw_items(self, canvas: Canvas, corner: Offset) -> None:
        marks = self.setting.marks
        canvas.fill(*corner, *self.size, "card")
        for line in self._heading:
            _label(canvas, corner.x + 2, corner.y, line)
        for id, row in self._rows.items():
            x, top = self.places[id].translate(corner).offset
            _label(canvas, x, top, [marks.sign(self.panel.name, id, "►")])
            ink = CURSOR if marks.is_here(id) else FAINT if id in marks.barred else None
            for y, line in enumerate(row, start=top):
                _label(canvas, x + 2, y, [(text, ink or own) for text, own in line])


def block_of(panel: Panel, setting: Setting, most: Sequence[Item]) -> Block:
    if isinstance(panel, Cards):
        return CardsBlock(panel, setting, most)
    return GridBlock(panel, setting) if isinstance(panel, Grid) else RowsBlock(panel, setting)


def _label(canvas: Canvas, x: int, y: int, line: Line) -> None:
    for span in line:
        x = canvas.label(x, y, span) if isinstance(span, str) else canvas.label(x, y, *span)
