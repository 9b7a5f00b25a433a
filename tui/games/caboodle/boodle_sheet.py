"""Everyone's scores, and what this roll would add."""

from typing import NamedTuple

from rich.cells import cell_len

from ....core.caboodle.sheet import CABOODLE_CATEGORIES, KIT_CATEGORIES, TITLES, total
from ....core.caboodle.state import Position
from ....styles.inks import CURSOR, DIM, FAINT, HEADING, PLAIN, SELECTED, Ink, bold, seat_colour
from ...widgets.canvas import Canvas, short_name
from ...widgets.panel import Panel

LABEL = 15
SECTIONS = {KIT_CATEGORIES[0]: "KITS", CABOODLE_CATEGORIES[0]: "CABOODLES"}


class SheetModel(NamedTuple):
    names: tuple[str, ...]
    position: Position
    turn: int | None
    on_offer: tuple[tuple[str, int], ...]
    needs: tuple[str, ...]  # for each category; shown where there is room
    cursor: str | None
    marked: str | None
    fresh: frozenset[tuple[int, ...]]  # the seat and row of each score of the last round


class BoodleSheet(Panel[SheetModel]):
    TITLE = "Boodle sheet"

    def draw(self, canvas: Canvas, model: SheetModel) -> None:
        position, offers = model.position, dict(model.on_offer)
        column = min(12, (canvas.width - LABEL) // len(model.names))
        left = canvas.width - column * len(model.names)
        roomy = canvas.height >= 2 * len(position.categories) + 6
        row_height = 2 if roomy else 1

        def cell(seat: int, y: int, text: str, ink: Ink) -> None:
            canvas.write(left + (seat + 1) * column - cell_len(text), y, text, ink)

        for seat, name in enumerate(model.names):
            ink = Ink(seat_colour(seat), bold=True, reverse=seat == model.turn)
            cell(seat, 0, short_name(name, column - 1), ink)
        y = 0
        for row, category in enumerate(position.categories):
            if category in SECTIONS:
                if roomy and row > 0:
                    y += 1
                canvas.write(0, y, SECTIONS[category], HEADING)
                y += 1
            here = category == model.cursor
            pointer = "★" if category == model.marked else "►" if here else " "
            done = model.turn is not None and position.sheets[model.turn][row] is not None
            canvas.write(0, y, pointer + TITLES[category], CURSOR if here else DIM if done else PLAIN)
            for seat, sheet in enumerate(position.sheets):
                if (seat, row) in model.fresh:
                    cell(seat, y, f"•{sheet[row]}", bold(seat_colour(seat)))
                elif sheet[row] is not None:
                    cell(seat, y, str(sheet[row]), PLAIN)
                elif seat == model.turn and category in offers:
                    ink = bold("good") if offers[category] else FAINT
                    cell(seat, y, f"+{offers[category]}", SELECTED if here else ink)
                else:
                    cell(seat, y, "·", FAINT)
            if roomy:
                canvas.write(2, y + 1, model.needs[row], FAINT)
            canvas.clickable(0, y, canvas.width, row_height, category)
            y += row_height
        y = min(y + 1, canvas.height - 1)
        canvas.write(0, y, "TOTAL".ljust(canvas.width), bold("text", "card"))
        for seat, sheet in enumerate(position.sheets):
            cell(seat, y, str(total(sheet)), bold("text", "card"))
