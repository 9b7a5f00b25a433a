"""The panels of the result screen."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len

from ...core.chance import Chance
from ...core.game import Score, Tally
from ...saves.seats import Seat
from ...styles.inks import BOLD, CURSOR, DIM, HUES, PLAIN, SELECTED, Ink, bold, seat_colour
from .canvas import Canvas, fit, short_name
from .panel import Panel

LABEL = 15
CUP = ("╭┬─────┬╮", "╰┤  ★  ├╯", " ╰─╮ ╭─╯ ", "  ━┷━┷━  ")


class Headline(NamedTuple):
    title: str
    detail: str
    confetti: bool


class Banner(Panel[Headline]):
    def draw(self, canvas: Canvas, model: Headline) -> None:
        chance = Chance(model.title)
        for piece in range(canvas.width * canvas.height // 9 if model.confetti else 0):
            x, y = chance.below(canvas.width, "x", piece), chance.below(canvas.height, "y", piece)
            if abs(2 * x - canvas.width) > max(cell_len(model.title), len(model.detail)) + 8:
                hue = chance.pick(list(HUES), "ink", piece)
                canvas.write(x, y, chance.pick("★•·*°◆", "shape", piece), Ink(hue))
        top = canvas.height - 3
        if top > len(CUP):
            for y, row in enumerate(CUP, start=1):
                canvas.centre(y, [(row, bold("yellow") if model.confetti else DIM)])
        canvas.centre(max(1, top), [(f"  {model.title}  ", SELECTED)])
        canvas.centre(max(1, top) + 1, [model.detail])


class Scoreboard(Panel[tuple[Sequence[Seat], Sequence[Score]]]):
    def draw(self, canvas: Canvas, model: tuple[Sequence[Seat], Sequence[Score]]) -> None:
        seats, scores = model
        parts = [label for label, _ in scores[0].parts]
        column = min(18, (canvas.width - LABEL) // len(seats))
        left = (canvas.width - LABEL - column * len(seats)) // 2
        rows = len(parts) + 2 + bool(scores[0].remark)
        gap = 2 if 2 * rows <= canvas.height else 1
        top = max(0, (canvas.height - rows * gap + 1) // 2)
        total_row = top + gap * (len(parts) + 1)
        for row, label in enumerate(parts, start=1):
            canvas.write(left, top + gap * row, label)
        canvas.write(left, total_row, fit("Total", LABEL), bold("text", "card"))
        if scores[0].remark:
            canvas.write(left, total_row + gap, "Tie-break", DIM)
        for index, (seat, score) in enumerate(zip(seats, scores, strict=True)):
            x, name = left + LABEL + index * column, short_name(seat.name, column - 1)
            canvas.write(x + column - cell_len(name), top, name, bold(seat_colour(index)))
            for row, (_, points) in enumerate(score.parts, start=1):
                canvas.write(x, top + gap * row, f"{points:>{column}}", PLAIN if points else DIM)
            total = f"★{score.total}" if seat.won else str(score.total)
            canvas.write(x, total_row, f"{total:>{column}}", (CURSOR if seat.won else BOLD).on("card"))
            canvas.write(x, total_row + gap, f"{score.remark:>{column}}", DIM)


class DiceTally(Panel[Sequence[Tally]]):
    TITLE = "Were the dice fair?"

    def draw(self, canvas: Canvas, model: Sequence[Tally]) -> None:
        canvas.write(0, 0, f"{'rolled':>15}{'due':>7}", DIM)
        gap = 2 if 2 * len(model) < canvas.height else 1
        scale = (canvas.width - 25) / max(1, *(max(tally.rolled, tally.expected) for tally in model))
        for row, tally in enumerate(model, start=1):
            y = row * gap
            figures = (f"{tally.rolled:>5}", BOLD), (f"{tally.expected:>7.1f}", DIM)
            canvas.line(0, y, [fit(tally.face, 10), *figures])
            if scale > 0:
                canvas.write(24, y, "━" * round(tally.rolled * scale), Ink("title"))
                canvas.write(24 + round(tally.expected * scale), y, "│", CURSOR)
