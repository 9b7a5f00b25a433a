"""The one place where whatever the cursor is on is explained in words."""

from collections.abc import Sequence
from typing import NamedTuple

from .....core.description import Phrase
from .....styles.inks import BOLD, CURSOR, DIM
from ....widgets.canvas import Canvas, Line, Span, width_of, wrap
from ....widgets.panel import Panel
from ..marks import draw_rule, inked


class Explained(NamedTuple):
    title: Phrase
    sentences: Sequence[Phrase]  # from the one that matters most
    names: tuple[str, ...]
    pictures: bool
    place: tuple[int, int] = (1, 1)  # which of how many that the row has


class Explanation(Panel[Explained]):
    def draw(self, canvas: Canvas, model: Explained) -> None:
        title = [
            (part, BOLD) if isinstance(part, str) else part
            for part in inked(model.title, model.pictures, model.names, named=True)
        ]
        place: Line = [("‹ ", CURSOR), ("{} of {}".format(*model.place), DIM), (" ›", CURSOR)]
        if model.place[1] == 1:
            place = ()
        sentences = [inked(each, model.pictures, model.names, named=True) for each in model.sentences]
        if width_of([*title, *place]) + 6 > canvas.width:
            sentences, title = [[*title, ":"], *sentences], []
        draw_rule(canvas, 0, title, place)
        if place:
            canvas.clickable(canvas.width - width_of(place) - 2, 0, 4, 1, ("place", -1))
            canvas.clickable(canvas.width - 4, 0, 4, 1, ("place", 1))
        rows = [row for sentence in sentences for row in wrap(sentence, canvas.width - 1)]
        if len(rows) >= canvas.height:
            rows = _run_on(sentences, canvas.width - 1, canvas.height - 1)
        for y, row in enumerate(rows, start=1):
            canvas.line(1, y, row)


def _run_on(sentences: Sequence[Line], width: int, height: int) -> list[list[Span]]:
    """As many sentences as fit whole, one after another."""
    text = list(sentences[0])
    for sentence in sentences[1:]:
        if len(wrap(longer := [*text, " ", *sentence], width)) <= height:
            text = longer
    return wrap(text, width)
