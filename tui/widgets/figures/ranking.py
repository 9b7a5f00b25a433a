"""Names in order, each with its figures. The reader's own line is marked, and always in sight."""

from collections.abc import Sequence
from typing import NamedTuple

from ....styles.inks import CURSOR, DIM, PLAIN
from ..canvas import Canvas, wrap
from ..names import short_name
from ..panel import Panel


class Rank(NamedTuple):
    place: str
    name: str
    figures: str
    own: bool = False


class Ranks(NamedTuple):
    heading: str  # of the figures
    rows: Sequence[Rank]
    if_empty: str


class Ranking(Panel[Ranks]):
    def draw(self, canvas: Canvas, model: Ranks) -> None:
        if not model.rows:
            for y, row in enumerate(wrap([(model.if_empty, DIM)], canvas.width - 2)):
                canvas.line(1, y, row)
            return
        canvas.right(0, [(f"{model.heading} ", DIM)])
        rows, room = list(model.rows), canvas.height - 1
        if hidden := [row for row in rows[room:] if row.own]:
            rows[room - 1 :] = hidden
        places = max(len(row.place) for row in rows)
        names = [row.name for row in rows[:room]]
        for y, row in enumerate(rows[:room], start=1):
            ink = CURSOR if row.own else PLAIN
            x = canvas.write(0, y, f"{'►' if row.own else ' '}{row.place:>{places}}", ink)
            canvas.write(x, y, short_name(row.name, canvas.width - x - len(row.figures) - 2, names), ink)
            canvas.right(y, [(f"{row.figures} ", ink)])
