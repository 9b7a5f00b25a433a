"""The six picture dice."""

from typing import NamedTuple

from ....core.caboodle.components import DICE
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
    ink, rows = drawing(die.face or "?")
    ink = "faint" if stale else ink
    edge = "good" if die.kept else "faint" if stale else "dim"
    canvas.box(x, y, width, height, edge, heavy=die.kept)
    label = f"{'►' * die.here}{place + 1}{' kept' * die.kept}{'★' * die.starred}"
    canvas.write(x + 1, y, label, "reverse cursor" if die.here else f"bold {edge}")
    below = [die.face, *[", ".join(die.sets[:2]), ", ".join(die.sets[2:])] * (height > 7)]
    if height == 7:
        below.append(" ".join(name[:2] for name in die.sets[:4]))
    drawn = rows if height > 3 else ()
    top = y + 1 + (height > 7)
    for row, text in enumerate(drawn):
        canvas.write(x + 1, top + row, text.center(width - 2), f"bold {ink}")
    for row, text in enumerate(below, start=top + len(drawn) + (height > 7)):
        lit = die.counts and text is die.face
        text = f"•{text}" if lit and len(text) < width - 2 else text
        canvas.write(
            x + 1,
            row,
            fit(text.center(width - 2), width - 2),
            "reverse cursor" if lit else ink if text is die.face else "dim",
        )
