"""The two boxes beside the table: the players, and the choices."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Size

from ....core.description import Description, Sheet, said
from ....styles.inks import BOLD, CURSOR, DIM, FAINT, GOOD, PLAIN, Ink, seat_colour
from ...widgets.canvas import Canvas, Line, wrap
from ...widgets.names import name_as_heading
from ...widgets.panel import Panel
from .marks import inked
from .menu import Row

WIDEST_COLUMNS = 13  # of a sheet that is shown with the players, all together


class PlayersModel(NamedTuple):
    names: Sequence[str]
    turn: int | None
    points: Sequence[int]
    gains: Sequence[int]  # since the player last chose
    sheet: Sheet | None
    signs: str = ""  # of each seat's pieces, if a grid shows any


class RowClick(NamedTuple):
    place: int


def sheet_of_players(description: Description, names: Sequence[str]) -> Sheet | None:
    """A narrow sheet with a row for each seat, which can share the players' box."""
    seats = [(seat,) for seat in range(len(names))]
    for panel in description.panels:
        if isinstance(panel, Sheet) and [item.name for item in panel.items] == seats:
            return panel if sum(_widths(panel, names)) <= WIDEST_COLUMNS else None
    return None


def _widths(sheet: Sheet, names: Sequence[str]) -> list[int]:
    titles = [said(column, names) for column in sheet.columns]
    return [1 + max(map(cell_len, column)) for column in zip(titles, *sheet.entries, strict=True)]


class Players(Panel[PlayersModel]):
    TITLE = "Players"

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.model.names) + bool(self.model.sheet) if self.model else 0

    def draw(self, canvas: Canvas, model: PlayersModel) -> None:
        names, sheet, top = model.names, model.sheet, int(bool(model.sheet))
        widths, points = _widths(sheet, names) if sheet else [], len(" Points")
        left = canvas.width - points - sum(widths)

        def write_cells(y: int, texts: Sequence[str], ink: Ink) -> None:
            for column, text in enumerate(texts):
                canvas.write(left + sum(widths[: column + 1]) - cell_len(text), y, text, ink)

        if sheet:
            write_cells(0, [said(column, names) for column in sheet.columns], DIM)
            canvas.right(0, [("Points", DIM)])
        for seat, name in enumerate(names):
            y, ink = top + seat, Ink(seat_colour(seat), bold=seat == model.turn)
            x = canvas.line(
                0,
                y,
                [("►" if seat == model.turn else " ", ink), (model.signs and f"{model.signs[seat]} ", ink)],
            )
            x = canvas.write(x, y, name_as_heading(name, left - x, names), ink)
            if sheet:
                write_cells(y, [entry or "·" for entry in sheet.entries[seat]], PLAIN)
                if x + cell_len(brief := f" {said(sheet.items[seat].brief, names)}") <= left:
                    canvas.write(x, y, brief, DIM)
            gain = f"{model.gains[seat]:+} " if model.gains[seat] else ""
            canvas.right(y, [(gain, GOOD), (str(model.points[seat]).rjust(2), BOLD)])


class ChoicesModel(NamedTuple):
    names: Sequence[str]
    summary: Line
    rows: Sequence[Row] = ()
    cursor: int = 0
    starred: int | None = None
    picked: frozenset[int] = frozenset()


class ChoiceList(Panel[ChoicesModel]):
    """The choices, and below them, if there is room, how the game stands."""

    _top = 0

    def draw(self, canvas: Canvas, model: ChoicesModel) -> None:
        lines = [
            (place, line)
            for place in range(len(model.rows))
            for line in self._lines(model, place, canvas.width)
        ]
        here = [y for y, (place, _) in enumerate(lines) if place == model.cursor] or [0]
        self._top = max(0, min(self._top, here[0], len(lines) - canvas.height), here[-1] + 1 - canvas.height)
        for y, (place, line) in enumerate(lines[self._top : self._top + canvas.height]):
            canvas.line(0, y, line)
            canvas.clickable(0, y, canvas.width, 1, RowClick(place))
        if lines:
            canvas.put_cursor(0, here[0] - self._top)
        if self._top:
            canvas.right(0, [("▲", DIM)])
        if self._top + canvas.height < len(lines):
            canvas.right(canvas.height - 1, [("▼", DIM)])
        summary = wrap(model.summary, canvas.width - 2)
        top = canvas.height - len(summary) if lines else 0
        for y, line in enumerate(summary if top > len(lines) or not lines else (), start=top):
            canvas.line(1, y, line)

    def _lines(self, model: ChoicesModel, place: int, width: int) -> list[Line]:
        row, here = model.rows[place], place == model.cursor
        ink = CURSOR if here else FAINT if row.is_barred else PLAIN
        label = inked(row.label, model.names, ink)
        if isinstance(row.entry, int):
            label.insert(0, ("[√] " if row.entry in model.picked else "[ ] ", ink))
        sign = "★" if place == model.starred else "×" if row.is_barred else " "
        first, *rest = wrap(label, width - 3)
        signs = [("►" if here else " ", CURSOR), (sign, FAINT if row.is_barred else CURSOR)]
        return [[*signs, *first], *(["   ", *line] for line in rest)]
