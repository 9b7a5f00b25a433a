"""The table: a description's panels, in rows, at the largest scale at which they all fit."""

from collections.abc import Sequence
from typing import NamedTuple

from textual import events
from textual.geometry import Offset, Region, Size, clamp

from ....core import description
from ....styles.inks import CURSOR
from ...widgets.canvas import Canvas
from ...widgets.panel import Clicked, Panel
from .blocks import Block, Setting, block_of
from .marks import Marks
from .pieces import FELT, SCALES

GAP = Size(3, 1)  # between blocks, at least
CRAMPED = 2  # a scale

Placed = list[tuple[Block, Offset]]


class TableModel(NamedTuple):
    panels: Sequence[description.Panel]
    names: Sequence[str]
    marks: Marks
    pictures: bool


class Table(Panel[TableModel]):
    _pan = Offset()  # how far it is scrolled, if it cannot all fit
    _followed: object = None

    def __init__(self, *, id: str) -> None:
        super().__init__(id=id)
        self._most: dict[str, Sequence[description.Item]] = {}  # each panel's items, when it had most

    def draw(self, canvas: Canvas, model: TableModel) -> None:
        room = Size(canvas.width - 2, canvas.height)
        if model.pictures:
            canvas.fill(0, 0, canvas.width, canvas.height, FELT)
        for panel in model.panels:
            self._most[panel.name] = max(panel.items, self._most.get(panel.name, ()), key=len)
        placed, extent = self._arrange(model, room)
        self._follow(model.marks.here, placed, extent, room)
        for block, corner in placed:
            block.draw(canvas, corner + Offset(1, 0) - self._pan)
        (x, y), (hidden_x, hidden_y) = self._pan, extent - room
        arrows = "◄" * (x > 0) + "▲" * (y > 0) + "▼" * (y < hidden_y) + "►" * (x < hidden_x)
        if arrows:
            canvas.right(canvas.height - 1, [(f" {arrows} more ", CURSOR)])
            canvas.clickable(canvas.width - 10, canvas.height - 1, 10, 1, self)

    def _arrange(self, model: TableModel, room: Size) -> tuple[Placed, Size]:
        placed, extent = Placed(), room
        for scale in reversed(SCALES):
            setting = Setting(model.names, model.marks, model.pictures, scale, room.width)
            # Room that is kept for cards to come is not worth the smallest scales.
            for keeps_room in (True,) if scale > CRAMPED else (True, False):
                blocks = [
                    block_of(panel, setting, self._most[panel.name] if keeps_room else panel.items)
                    for panel in model.panels
                ]
                placed, extent = _flow(blocks, room)
                if extent.width <= room.width and extent.height <= room.height:
                    return placed, extent
        return placed, extent + Size(0, 1)  # for the line that says there is more

    def _follow(self, here: object, placed: Placed, extent: Size, room: Size) -> None:
        """Bring the cursor's item into sight when the cursor moves."""
        for block, corner in placed if here != self._followed else ():
            if here in block.places:
                item = block.places[here].translate(corner).grow((0, 1, 2, 1))
                self._pan += Region.get_scroll_to_visible(Region(*self._pan, *room), item)
                break
        self._followed = here
        hidden = extent - room
        self._pan = Offset(clamp(self._pan.x, 0, hidden.width), clamp(self._pan.y, 0, hidden.height))

    def on_clicked(self, event: Clicked) -> None:
        """A click on "more" shows what is below, or from the foot goes back to the top."""
        if event.target is not self:
            return
        event.stop()
        before = self._pan
        self._scroll(self.size.height - 2)
        if self._pan == before:
            self._scroll(-before.y)

    def _scroll(self, rows: int) -> None:
        self._pan += Offset(0, rows)
        self.redraw()

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._scroll(-2)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._scroll(2)


def _flow(blocks: Sequence[Block], room: Size) -> tuple[Placed, Size]:
    """Fill rows in order, as words fill lines, and centre them. Return each corner, and the size of all."""
    rows: list[list[Block]] = []
    for block in blocks:
        if rows and _width([*rows[-1], block]) <= room.width:
            rows[-1].append(block)
        else:
            rows.append([block])
    heights = [max(block.extent.height for block in row) for row in rows]
    spare = max(0, room.height - sum(heights))
    gap = min(spare // max(1, len(rows) - 1), max(GAP.height, spare // (len(rows) + 1)))
    placed, y = Placed(), (spare - gap * (len(rows) - 1) + 1) // 2
    for row, height in zip(rows, heights, strict=True):
        x = max(0, room.width - _width(row)) // 2
        for block in row:
            placed.append((block, Offset(x, y)))
            x += block.extent.width + GAP.width
        y += height + gap
    return placed, Size(max(map(_width, rows), default=0), sum(heights))


def _width(row: Sequence[Block]) -> int:
    return sum(block.extent.width + GAP.width for block in row) - GAP.width
