"""Everyone's scores, and what this roll would add."""

from typing import NamedTuple

from rich.cells import cell_len

from ....core.caboodle.sheet import CABOODLE_CATEGORIES, KIT_CATEGORIES, TITLES, total
from ....core.caboodle.state import Position
from ....styles.inks import seat_ink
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

        def cell(seat: int, y: int, text: str, ink: str) -> None:
            canvas.write(left + (seat + 1) * column - cell_len(text), y, text, ink)

        for seat, name in enumerate(model.names):
            cell(
                seat,
                0,
                short_name(name, column - 1),
                f"bold {seat_ink(seat)} {'reverse' * (seat == model.turn)}",
            )
        y = 0
        for row, category in enumerate(position.categories):
            if category in SECTIONS:
                y += roomy and row > 0
                canvas.write(0, y, SECTIONS[category], "bold title")
                y += 1
            here = category == model.cursor
            pointer = "★" if category == model.marked else "►" if here else " "
            done = model.turn is not None and position.sheets[model.turn][row] is not None
            canvas.write(0, y, pointer + TITLES[category], "cursor" if here else "dim" if done else "")
            for seat, sheet in enumerate(position.sheets):
                if (points := sheet[row]) is not None:
                    fresh = (seat, row) in model.fresh
                    cell(seat, y, f"{'•' * fresh}{points}", f"bold {seat_ink(seat)}" if fresh else "")
                elif seat == model.turn and category in offers:
                    worth = offers[category]
                    cell(
                        seat, y, f"+{worth}", "reverse cursor" if here else "bold good" if worth else "faint"
                    )
                else:
                    cell(seat, y, "·", "faint")
            canvas.write(2, y + 1, model.needs[row] * roomy, "faint")
            canvas.clickable(0, y, canvas.width, 1 + roomy, category)
            y += 1 + roomy
        y = min(y + 1, canvas.height - 1)
        canvas.write(0, y, "TOTAL".ljust(canvas.width), "bold on-card")
        for seat, sheet in enumerate(position.sheets):
            cell(seat, y, str(total(sheet)), "bold on-card")
