"""Everyone's scores, and what this roll would add."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Size

from ....core.games.caboodle.sheet import CABOODLE_CATEGORIES, KIT_CATEGORIES, TITLES, total
from ....core.games.caboodle.state import Position
from ....styles.inks import (
    BOLD,
    CURSOR,
    DIM,
    FAINT,
    HEADING,
    PLAIN,
    SELECTED,
    Ink,
    Paint,
    Paper,
    bold,
    seat_colour,
)
from ...widgets.canvas import Canvas, Span
from ...widgets.names import name_as_heading
from ...widgets.panel import Panel
from .pictures import FELT, IVORY
from .sheet_layout import LABEL, NARROWEST_PICTURES, Category, Row, rows_for

SECTIONS = {KIT_CATEGORIES[0]: "KITS", CABOODLE_CATEGORIES[0]: "CABOODLES"}
# In columns.
NARROWEST_SCORE, WIDEST_SCORE = 4, 12
FOR_THE_DICE = 58  # which a wider window keeps for dice of the middle size
WIDE_WINDOW = 170
PRINTED = IVORY, Paint(255)  # the stripes of a sheet with pictures, which need a pale ground


class SheetModel(NamedTuple):
    names: tuple[str, ...]
    position: Position
    turn: int | None
    categories: tuple[Category, ...]
    on_offer: tuple[tuple[str, int], ...]
    cursor: str | None
    marked: str | None
    fresh: frozenset[tuple[int, ...]]  # the seat and row of each score of the last round
    beside_a_note: bool


class BoodleSheet(Panel[SheetModel]):
    TITLE = "Boodle sheet"
    _beside_a_note = False

    def watch_model(self) -> None:
        if self.model and self.model.beside_a_note != self._beside_a_note:
            self._beside_a_note = self.model.beside_a_note
            self.refresh(layout=True)
        super().watch_model()

    def get_content_width(self, container: Size, viewport: Size) -> int:
        if self.model is None:
            return 0
        players = len(self.model.names)
        # In a small window, a note needs the room of the fifth and sixth players' columns.
        least = LABEL + NARROWEST_SCORE * (4 if self._beside_a_note else max(4, players))
        if len(self.model.categories) == len(KIT_CATEGORIES):  # which leaves rows for pictures
            least = max(least, 1 + NARROWEST_PICTURES)
        if viewport.width >= WIDE_WINDOW:
            wanted = LABEL + 50 + min(WIDEST_SCORE * players, 42)
        else:
            wanted = LABEL + 41 + 7 * players
        return max(least, min(wanted, viewport.width - FOR_THE_DICE - self.gutter.width))

    def draw(self, canvas: Canvas, model: SheetModel) -> None:
        seats = _seats_that_fit(model, canvas.width)
        height = canvas.height - sum(category.name in SECTIONS for category in model.categories) - 1
        beside = canvas.width - LABEL - 1 - NARROWEST_SCORE * len(seats)
        rows = rows_for(model.categories, canvas.width - 1, beside, height)
        taken = LABEL + max((row.width + 1 for row in rows if row.beside and row.width), default=0)
        column = max(NARROWEST_SCORE, min(WIDEST_SCORE, (canvas.width - taken) // len(seats)))

        def scores(y: int, spans: list[Span], paper: Paper | Paint) -> None:
            for place, (text, ink) in enumerate(reversed(spans)):
                x = canvas.width - place * column - cell_len(text)
                canvas.write(x, y, text, _printed(ink, paper))

        scores(0, [_name(model, seat, column - 1) for seat in seats], "page")
        y, stripes, heights = 0, _stripes(rows), _spread(rows, height)
        for number, (row, rows_high) in enumerate(zip(rows, heights, strict=True)):
            category, paper = model.categories[number], stripes[number % 2]
            if category.name in SECTIONS:
                if number > 0 and sum(heights) < height:
                    y += 1
                canvas.write(0, y, SECTIONS[category.name], HEADING)
                y += 1
            canvas.fill(0, y, canvas.width, rows_high, paper)
            top = y + (rows_high - row.height) // 2
            title = top + (row.height - 1) // 2 if row.beside else top
            _draw_title(canvas, title, model, number, paper)
            _draw_what_counts(canvas, top, row, paper)
            if row.beside and row.pictures:
                canvas.write(1, title + 1, f"{category.worth} each", DIM.on(paper))
            scores(title, [_score(model, seat, number) for seat in seats], paper)
            canvas.clickable(0, y, canvas.width, rows_high, category.name)
            y += rows_high
        label = "TOTAL" if len(seats) == len(model.names) else f"TOTAL ({len(seats)} of {len(model.names)})"
        canvas.write(0, canvas.height - 1, label.ljust(canvas.width), bold("text", "card"))
        scores(canvas.height - 1, [(str(total(model.position.sheets[seat])), BOLD) for seat in seats], "card")


def _seats_that_fit(model: SheetModel, width: int) -> range:
    """As many as there is room for, with the mover among them."""
    count = max(1, min(len(model.names), (width - LABEL) // NARROWEST_SCORE))
    first = max(0, (model.turn or 0) - count + 1)
    return range(first, first + count)


def _stripes(rows: Sequence[Row]) -> Sequence[Paper | Paint]:
    if any(row.pictures for row in rows):
        return PRINTED
    return ("page", "card") if any(row.words for row in rows) else ("page", "page")


def _printed(ink: Ink, paper: Paper | Paint) -> Ink:
    """On a pale stripe, the theme's colour for a cursor may be too faint to find."""
    return bold(IVORY, FELT) if isinstance(paper, Paint) and ink.colour == "cursor" else ink.on(paper)


def _spread(rows: Sequence[Row], height: int) -> list[int]:
    """Share out the lines to spare, to the lowest rows first. Rows of one height all grow, or none does."""
    heights = [row.height for row in rows]
    while sum(heights) + heights.count(lowest := min(heights)) <= height:
        heights = [max(each, lowest + 1) for each in heights]
    return heights


def _name(model: SheetModel, seat: int, width: int) -> Span:
    name = name_as_heading(model.names[seat], width, model.names)
    return name, Ink(seat_colour(seat), bold=True, reverse=seat == model.turn)


def _score(model: SheetModel, seat: int, number: int) -> Span:
    points, category = model.position.sheets[seat][number], model.categories[number].name
    if (seat, number) in model.fresh:
        return f"•{points}", bold(seat_colour(seat))
    if points is not None:
        return str(points), PLAIN
    if seat != model.turn or (offer := dict(model.on_offer).get(category)) is None:
        return "·", FAINT
    if category == model.cursor:
        return f"+{offer}", SELECTED
    return f"+{offer}", bold("good") if offer else FAINT


def _draw_title(canvas: Canvas, y: int, model: SheetModel, number: int, paper: Paper | Paint) -> None:
    category = model.categories[number].name
    here = category == model.cursor
    pointer = "★" if category == model.marked else "►" if here else " "
    done = model.turn is not None and model.position.sheets[model.turn][number] is not None
    ink = CURSOR if here else DIM if done else PLAIN
    canvas.write(0, y, pointer + TITLES[category], _printed(ink, paper))
    if here:
        canvas.put_cursor(0, y)


def _draw_what_counts(canvas: Canvas, y: int, row: Row, paper: Paper | Paint) -> None:
    x, y = (LABEL + 1, y) if row.beside else (1, y + 1)
    if row.pictures:
        row.pictures.draw(canvas, x, 2 * y)
    for below, line in enumerate(row.words):
        canvas.write(x, y + below, line, DIM.on(paper))
