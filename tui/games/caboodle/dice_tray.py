"""The six picture dice."""

from typing import NamedTuple

from ....core.caboodle.components import DICE
from ....styles.inks import DIM, FAINT, GOOD, PLAIN, SELECTED, Ink, bold
from ...widgets.canvas import Canvas, fit
from ...widgets.panel import Panel
from .faces import drawing

COLUMNS = 3


class Die(NamedTuple):
    face: str  # none before the game's first roll
    sets: tuple[str, ...]
    kept: bool
    counts: bool  # in the category under the cursor
    here: bool
    starred: bool


class TrayModel(NamedTuple):
    title: str
    dice: tuple[Die, ...]
    stale: bool  # they are the last turn's


class DiceTray(Panel[TrayModel]):
    def watch_model(self) -> None:
        self.set_title(self.model.title if self.model else "")
        super().watch_model()

    def draw(self, canvas: Canvas, model: TrayModel) -> None:
        width = min(22, canvas.width // COLUMNS)
        height = next(rows for rows in (11, 7, 6, 3) if rows == 3 or rows * DICE // COLUMNS <= canvas.height)
        left, top = (canvas.width - width * COLUMNS) // 2, max(0, canvas.height - 2 * height) // 2
        for place, die in enumerate(model.dice):
            row, column = divmod(place, COLUMNS)
            box = left + column * width, top + row * height, width - (width > 14), height
            _draw_die(canvas, box, place, die, model.stale)
            canvas.clickable(*box, place)


def _draw_die(canvas: Canvas, box: tuple[int, int, int, int], place: int, die: Die, stale: bool) -> None:
    x, y, width, height = box
    colour, picture = drawing(die.face or "?")
    colour = "faint" if stale else colour
    edge = GOOD if die.kept else FAINT if stale else DIM
    canvas.box(x, y, width, height, edge, heavy=die.kept)
    label = f"{'►' if die.here else ''}{place + 1}{' kept' if die.kept else ''}{'★' if die.starred else ''}"
    canvas.write(x + 1, y, label, SELECTED if die.here else bold(edge.colour))
    name = f"•{die.face}" if die.counts and len(die.face) < width - 2 else die.face
    drawn = [(row, bold(colour)) for row in picture] if height > 3 else []
    rows = [*drawn, (name, SELECTED if die.counts else Ink(colour))]
    if height == 7:
        rows.append((" ".join(each[:2] for each in die.sets[:4]), DIM))
    elif height > 7:
        sets = [(", ".join(die.sets[:2]), DIM), (", ".join(die.sets[2:]), DIM)]
        rows = [("", PLAIN), *drawn, ("", PLAIN), rows[-1], *sets]
    for row, (text, ink) in enumerate(rows, start=y + 1):
        canvas.write(x + 1, row, fit(text.center(width - 2), width - 2), ink)
