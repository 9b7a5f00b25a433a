"""Scores over time, as a chart of letters that reads without colour."""

from collections.abc import Sequence
from typing import NamedTuple

from ...styles.inks import DIM, Ink, InkColour, bold
from .canvas import Canvas
from .panel import Panel

AXIS = 5


class Series(NamedTuple):
    name: str
    mark: str
    colour: InkColour
    values: Sequence[float]


class Plot(Panel[Sequence[Series]]):
    def draw(self, canvas: Canvas, model: Sequence[Series]) -> None:
        width, height = canvas.width - AXIS - 2, canvas.height - 1
        if not any(series.values for series in model) or height < 2:
            canvas.centre(canvas.height // 2, [("Nothing to plot yet.", DIM)])
            return
        columns = [_thinned(series.values, width) for series in model]
        low, high = min(map(min, columns)), max(map(max, columns))
        low, high = (low, high) if high - low >= 4 else (low - 2, high + 2)
        for y in range(height):
            labelled = y in (0, height // 2, height - 1)
            label = f"{high - (high - low) * y / (height - 1):4.0f}┤" if labelled else "    │"
            canvas.write(0, y, label, DIM)
        for series, values in reversed(list(zip(model, columns, strict=True))):
            stride = (width - 1) / max(1, len(values) - 1)
            rows = [(high - value) / (high - low) * (height - 1) for value in values]
            for index, row in enumerate(rows):
                x, following = round(index * stride), rows[min(index + 1, len(rows) - 1)]
                for step in range(1, round((index + 1) * stride) - x if index + 1 < len(rows) else 0):
                    y = round(row + (following - row) * step / stride)
                    canvas.write(AXIS + 1 + x + step, y, "·", Ink(series.colour))
                canvas.write(AXIS + 1 + x, round(row), series.mark, bold(series.colour))
        canvas.centre(height, [(f" {series.mark} {series.name} ", Ink(series.colour)) for series in model])


def _thinned(values: Sequence[float], width: int) -> Sequence[float]:
    """Average neighbours until there is a column for each value."""
    if len(values) <= width:
        return values
    runs = [
        values[column * len(values) // width : (column + 1) * len(values) // width] for column in range(width)
    ]
    return [sum(run) / len(run) for run in runs]
