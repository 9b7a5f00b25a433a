"""The one-line panels at the top and bottom of a screen."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.reactive import var

from ...styles.inks import CURSOR, DIM, HEADING, PLAIN, WARNING, Paper
from .canvas import Canvas, Line, Span, width_of, wrap
from .panel import Panel
from .paragraphs import clipped

GAP = 2
DOT = " · ", DIM  # between the parts of a status
ALWAYS_SHOWN = 2  # the last keys, which are the way to help and the way out


class Key(NamedTuple):
    name: str  # its binding's id
    shown_as: str


KeyGroup = tuple[Sequence[Key], str]


class TitleBar(Panel[tuple[str, Line]]):
    warning = var("", init=False)  # shown in place of the status

    def watch_warning(self) -> None:
        self.redraw()

    def draw(self, canvas: Canvas, model: tuple[str, Line]) -> None:
        title, status = model
        if self.warning:
            canvas.line(
                1, 0, clipped([(f"{title}  ".lstrip(), HEADING), (self.warning, WARNING)], canvas.width - 1)
            )
            return
        room = canvas.width - canvas.write(1, 0, title, HEADING) - 2
        # The status gives way from its start, since its end says whether the game is saved.
        while len(status) > 1 and (width_of(status) > room or status[0] == DOT):
            status = status[1:]
        canvas.right(0, [*clipped(status, room), " "])


class Prompt(Panel[Line]):
    """Says whose turn it is and what to do next, or why a key did nothing."""

    def draw(self, canvas: Canvas, model: Line) -> None:
        canvas.line(1, 0, clipped(model, canvas.width - 1))


class KeyBar(Panel[Sequence[KeyGroup]]):
    """Textual's Footer builds a widget for every key at every change, which is slow, and overflows."""

    def draw(self, canvas: Canvas, model: Sequence[KeyGroup]) -> None:
        groups = list(model)
        while (
            len(groups) > ALWAYS_SHOWN
            and sum(width_of(group_label(group)) + GAP for group in groups) > canvas.width + 1
        ):
            del groups[-ALWAYS_SHOWN - 1]
        canvas.write(0, 0, " " * canvas.width, PLAIN.on("card"))
        x = 1
        for group in groups:
            keys, line = group[0], group_label(group, "card")
            canvas.clickable(x, 0, width_of(line), 1, keys[-1])
            if len(keys) == len(line[0][0]):
                for offset, key in enumerate(keys):
                    canvas.clickable(x + offset, 0, 1, 1, key)
            x = canvas.line(x, 0, line) + GAP


def group_label(group: KeyGroup, paper: Paper = "page") -> list[Span]:
    keys, label = group
    shown = "".join(key.shown_as for key in keys)
    if shown == "123456789"[: len(keys)] and len(keys) > 1:
        shown = f"1-{len(keys)}"
    elif len(shown) > len(keys):
        shown = "/".join(key.shown_as for key in keys)
    return [(shown, CURSOR.on(paper)), (f" {label}", PLAIN.on(paper))]


class TooSmall(Panel[tuple[int, int]]):
    """Covers a screen whose window is too small for it."""

    def draw(self, canvas: Canvas, model: tuple[int, int]) -> None:
        advice = " tabletui needs {}x{}. Or press p to play in plain lines.".format(*model)
        rows = wrap([("More room, please:", CURSOR), advice], canvas.width)
        for y, row in enumerate(rows, start=max(0, (canvas.height - len(rows)) // 2)):
            canvas.centre(y, row)
