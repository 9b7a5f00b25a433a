"""The panel that says which step it is, and shows its options."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region

from .....core.description import said
from .....core.games.rails.components import ROLES, Components
from .....core.games.rails.state import View
from .....styles.inks import BOLD, CURSOR, DIM, FAINT, PLAIN, WARNING, Ink, bold
from ....widgets.canvas import Canvas, Line, Span, width_of, wrap
from ....widgets.log import draw_log
from ....widgets.panel import Panel
from ....widgets.scene import Entry
from ..clean_up import CleanUp
from ..cursor import Cursor
from ..marks import ROLE_HUES, inked
from ..rows import Row
from .details import city_line, details
from .hand import CARD_SIZES, Card, draw_card

PHASES = ("action", "role", "clean-up")
LEAST_WIDTH = 64
COLUMN = 26  # the first option's width, where the second can then start in line with the others'
GAP = 2


class Spot(NamedTuple):
    """An option, as a click names it."""

    row: int
    column: int


class HeldCard(NamedTuple):
    place: int


class StepModel(NamedTuple):
    view: View
    cursor: Cursor | CleanUp | None
    starred: bool
    log: Sequence[Entry]  # shown while there is nothing to choose, if no other panel shows it
    pictures: bool


class Steps(Panel[StepModel]):
    def __init__(self, parts: Components, *, id: str, classes: str) -> None:
        super().__init__(id=id, classes=classes)
        self._parts = parts
        self._top = 0

    def watch_model(self) -> None:
        if self.model:
            now = self.model.view.position.phase
            self.set_title(
                " › ".join(f"[{name.upper()}]" if name == now else name.capitalize() for name in PHASES)
            )
        super().watch_model()

    def draw(self, canvas: Canvas, model: StepModel) -> None:
        match model.cursor:
            case Cursor() as cursor:
                self._draw_options(canvas, model, cursor)
            case CleanUp() as cursor:
                self._draw_clean_up(canvas, model, cursor)
            case None if model.log:
                draw_log(canvas, model.log)
            case None:
                self._draw_stacks(canvas, model.view)

    def _draw_options(self, canvas: Canvas, model: StepModel, cursor: Cursor) -> None:
        """The details go beside the options in a wide panel, and else below them."""
        rows, wide = cursor.rows, canvas.width >= 2 * LEAST_WIDTH
        right = canvas.width * 3 // 5 if wide else canvas.width
        room = min(len(rows), canvas.height if wide else max(5, canvas.height - 2), canvas.height)
        pitch = 2 if wide and 2 * room <= canvas.height else 1
        self._top = max(0, min(self._top, cursor.row, len(rows) - room), cursor.row - room + 1)
        if not any(row.usable for row in rows[cursor.row + 1 :]):
            self._top = max(0, min(cursor.row, len(rows) - room))
        indent = max(width_of(row.head) for row in rows)
        for place, index in enumerate(range(self._top, self._top + room)):
            x, y = indent + 1 if rows[index].head else 0, pitch * place + pitch - 1
            canvas.line(0, y, rows[index].head)
            self._draw_row(canvas, Region(x, y, right - x, 1), model, cursor, index)
        if self._top:
            canvas.write(right - 1, 0, "↑", DIM)
        if self._top + room < len(rows):
            canvas.write(right - 1, room - 1, "↓", DIM)
        left, top = (right + 3, 1) if wide else (0, room)
        _draw_details(canvas, left, top, details(self._parts, model.view, cursor, model.pictures))

    def _draw_row(self, canvas: Canvas, area: Region, model: StepModel, cursor: Cursor, index: int) -> None:
        """Options stand side by side, and scroll to keep the cursor's in sight. A city shows one turning."""
        (x, y), row, chosen = area.offset, cursor.rows[index], cursor.columns[index]
        columns = [chosen] if row.city else list(range(len(row.options)))
        cells = {n: self._cell(model, cursor, row, n, (index, n) == (cursor.row, chosen)) for n in columns}
        widths = {column: width_of(cell) + GAP for column, cell in cells.items()}
        room = area.width - 1 + GAP
        first = columns[0]
        if model.view.position.task is None:
            widths[first] = max(widths[first], COLUMN)
        while first < chosen and sum(widths[column] for column in range(first, chosen + 1)) > room:
            first += 1
        if first > columns[0]:
            canvas.write(x - 1, y, "‹", DIM)
        for column in columns[columns.index(first) :]:
            if column > first and x + width_of(cells[column]) >= area.right:
                canvas.write(area.right - 1, y, "›", DIM)
                canvas.clickable(area.right - 1, y, 1, 1, Spot(index, column))
                break
            canvas.cut_line(x, y, cells[column])
            canvas.clickable(x, y, widths[column], 1, Spot(index, column))
            if (index, column) == (cursor.row, chosen):
                canvas.put_cursor(x, y)
            x += widths[column]

    def _cell(self, model: StepModel, cursor: Cursor, row: Row, column: int, here: bool) -> list[Span]:
        option = row.options[column]
        label = [*inked(option.short, model.pictures), "…" if option.asks_more else ""]
        if option.place and cursor.cells and cursor.cell is not None:
            label = city_line(
                self._parts, model.view, cursor.cell, option.place, cursor.cells.buying, model.pictures
            )
        words = CURSOR if here else PLAIN if option.moves and not option.objection else FAINT
        pointer = ("★" if model.starred else "►") if here else " "
        number = "" if row.number(column) is None else f"{row.number(column)} "
        key = (number if option.moves else " " * len(number), CURSOR if here else bold("title"))
        return [(pointer, CURSOR), key, *((span, words) if isinstance(span, str) else span for span in label)]

    def _draw_clean_up(self, canvas: Canvas, model: StepModel, cursor: CleanUp) -> None:
        cards = len(cursor.hand)
        fitting = [
            (w, h) for w, h in CARD_SIZES if cards * (w + 1) <= canvas.width + 1 and h <= canvas.height - 2
        ]
        width, height = size = fitting[0] if fitting else CARD_SIZES[-1]
        pitch = max(width, min(width + 3, (canvas.width + 1) // cards))
        for place, role in enumerate(cursor.hand):
            x, dropped, here = place * pitch, place in cursor.dropped, place == cursor.card
            card = Card(role, self._parts.role_icons.of(role), faded=dropped)
            draw_card(canvas, x, 0, size, card, model.pictures)
            fate = ("drop", CURSOR if here else WARNING) if dropped else ("keep", CURSOR if here else PLAIN)
            canvas.line(x, height, [("►" if here else " ", CURSOR), (f"{place + 1} ", bold("title")), fate])
            canvas.clickable(x, 0, width, height + 1, HeldCard(place))
        canvas.put_cursor(cursor.card * pitch, height)
        if cursor.moves:
            ending = f"End the turn: {said(cursor.choice.label, ()).lower()}."
            end = canvas.write(0, height + 1, f"{'★ ' if model.starred else ''}{ending}", BOLD)
            canvas.clickable(0, height + 1, end, 1, cursor)
        else:
            canvas.write(0, height + 1, cursor.choice.objection, WARNING)

    def _draw_stacks(self, canvas: Canvas, view: View) -> None:
        """How near the end is: it comes when any of these runs out."""
        parts = self._parts
        stacks: list[tuple[str, int, Ink]] = [
            (f"{role.title()} cards", left, Ink(ROLE_HUES[role]))
            for role, left in zip(ROLES, view.position.stacks, strict=True)
        ]
        step = max(1, (canvas.width - 18) // max(parts.role_cards, len(parts.cities)))
        for y, (name, left, ink) in enumerate([*stacks, ("Cities", view.cities_left, Ink("title"))]):
            canvas.line(0, y, [f"{name:<14}", (f"{left:>2} ", BOLD), ("▌".ljust(min(2, step)) * left, ink)])
        canvas.write(0, len(stacks) + 1, "When any of these runs out, the game has one more round.", DIM)


def _draw_details(canvas: Canvas, left: int, top: int, lines: list[Line]) -> None:
    """Draw as many lines as fit whole."""
    y = top
    for line in lines:
        rows = wrap(line, canvas.width - left)
        if y + len(rows) > canvas.height and y > top:
            return
        for row in rows:
            canvas.line(left, y, row)
            y += 1
