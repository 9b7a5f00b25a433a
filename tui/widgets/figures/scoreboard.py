"""The panels of the result screen."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Region, Size

from ....core.chance import Chance
from ....core.game import Score, Tally
from ....styles.inks import BOLD, CURSOR, DIM, HEADING, HUES, PLAIN, SELECTED, Ink, bold, seat_colour
from ..canvas import Canvas, fit, wrap
from ..names import name_as_heading
from ..panel import Panel
from ..pictures.poster import Cover
from ..pictures.sprite import Sprite

CUP = Sprite.of(
    """
    ...wyyyyyyo...
    .yywyyyyyyooo.
    y..wyyyyyyo..o
    y..wyyyyyyo..o
    .yy.yyyyyo.oo.
    .....yyyo.....
    ......yo......
    .....yyyo.....
    ...bbbbbbbb...
    ...bbbyybbb...
    """,
    {"y": 220, "o": 172, "w": 229, "b": 94},
)
PEWTER = {220: 247, 172: 242, 229: 252, 94: 239}
CUP_SKETCH = ("╭┬─────┬╮", "╰┤  ★  ├╯", " ╰─╮ ╭─╯ ", "  ━┷━┷━  ")
WIDE_COLUMN = 18  # from which a score has a bar
CELLS_A_PIECE = 14  # of confetti
FACE, FIGURES, SHORTEST_BAR = 10, 12, 8  # columns, in the tally


class Headline(NamedTuple):
    title: str
    detail: str
    confetti: bool
    pictures: bool = False


class Banner(Panel[Headline]):
    def draw(self, canvas: Canvas, model: Headline) -> None:
        chance = Chance(model.title)
        titles, details = (wrap([text], canvas.width - 6) for text in (model.title, model.detail))
        clear = max(cell_len(model.title), cell_len(model.detail), 2 * CUP.width) + 8
        for piece in range(canvas.width * canvas.height // CELLS_A_PIECE if model.confetti else 0):
            x, y = chance.below(canvas.width, "x", piece), chance.below(canvas.height, "y", piece)
            if abs(2 * x - canvas.width) > clear:
                hue = chance.pick(list(HUES), "ink", piece)
                canvas.write(x, y, chance.pick("★•·*°◆", "shape", piece), Ink(hue))
        top = max(0, canvas.height - 3)
        if model.pictures:
            cup = Cover((CUP if model.confetti else CUP.recoloured(PEWTER),))
        else:
            cup = Cover(sketches=(CUP_SKETCH,))
        cup.draw(canvas, Region(0, 0, canvas.width, top))
        rows = [[(f"  {''.join(text for text, _ in row)}  ", SELECTED)] for row in titles]
        for y, row in enumerate([*rows, *details], start=top):
            canvas.centre(y, row)


class Column(NamedTuple):
    name: str
    score: Score
    won: bool


class Scoreboard(Panel[Sequence[Column]]):
    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        rows = _rows(self.model) if self.model else 0
        return 2 * rows - 1 if 7 * rows <= viewport.height else rows

    def draw(self, canvas: Canvas, model: Sequence[Column]) -> None:
        labels = [label for label, _ in model[0].score.parts]
        left = max(map(len, [*labels, "Tie-break"]))
        width = (canvas.width - left) // len(model)
        if width < 2:
            return
        left = canvas.width - width * len(model)
        pitch = 2 if 2 * _rows(model) - 1 <= canvas.height else 1
        total_row = pitch * (len(labels) + 1)
        for row, label in enumerate(labels, start=1):
            canvas.write(0, pitch * row, label)
        canvas.write(0, total_row, fit("Total", left), bold("text", "card"))
        if model[0].score.remark:
            canvas.write(0, total_row + pitch, "Tie-break", DIM)
        most = max(1, *(points for column in model for _, points in column.score.parts))
        names = [column.name for column in model]
        for seat, (name, score, won) in enumerate(model):
            x, name = left + seat * width, name_as_heading(name, width - 1, names)
            canvas.write(x + width - cell_len(name), 0, name, bold(seat_colour(seat)))
            for row, (_, points) in enumerate(score.parts, start=1):
                canvas.write(x, pitch * row, f"{points:>{width}}", PLAIN if points else DIM)
                if width >= WIDE_COLUMN:
                    canvas.write(
                        x + 3, pitch * row, "━" * round((width - 8) * points / most), Ink(seat_colour(seat))
                    )
            total = f"★{score.total}" if won else str(score.total)
            canvas.write(x, total_row, f"{total:>{width}}", (CURSOR if won else BOLD).on("card"))
            remark = score.remark if len(score.remark) < width else score.remark.partition(" ")[0]
            canvas.write(x, total_row + pitch, f"{remark:>{width}}", DIM)


class DiceTally(Panel[Sequence[Tally]]):
    """How often each face came up. It is left out of a window that has no room for them all."""

    def draw(self, canvas: Canvas, model: Sequence[Tally]) -> None:
        halves = 2 if len(model) >= canvas.height else 1
        rows, width = -(-len(model) // halves), canvas.width // halves
        if rows >= canvas.height or width < FACE + FIGURES:
            return
        pitch = min(4, (canvas.height - 1) // rows)
        top = (canvas.height - 1 - pitch * rows) // 2
        room = width - FACE - FIGURES - 4
        scale = room / max(1, *(max(each.rolled, each.expected) for each in model))
        for place, tally in enumerate(model):
            half, row = divmod(place, rows)
            x, y = half * width, top + 1 + row * pitch + int(pitch > 1)
            canvas.line(x, top, [(fit("Dice", FACE - 1), HEADING), (" rolled   due", DIM)])
            figures = (f"{tally.rolled:>6}", BOLD), (f"{tally.expected:>6.0f}", DIM)
            x = canvas.line(x, y, [fit(tally.face, FACE), *figures]) + 1
            if room < SHORTEST_BAR:
                continue
            for thick in range(y, y + max(1, pitch - 1)):
                canvas.write(
                    x, thick, ("█" if pitch > 1 else "━") * round(tally.rolled * scale), Ink("title")
                )
                canvas.write(x + round(tally.expected * scale), thick, "│", CURSOR)


def _rows(columns: Sequence[Column]) -> int:
    score = columns[0].score
    return len(score.parts) + (3 if score.remark else 2)
