"""Lines on a pair of axes.

textual-plot tells its lines apart by colour alone, has only braille and blocks to draw them with, and at
80×24 puts its legend over them. These are lines in ASCII too, and each carries a shape of its own.
"""

from collections.abc import Sequence
from itertools import count
from math import ceil, floor
from typing import NamedTuple

from textual.geometry import Region

from ....styles.inks import CURSOR, DIM, HEADING, Ink, InkColour, bold
from ..canvas import HEAVY, LIGHT, Canvas, Line, Span, width_of
from ..names import short_name
from ..panel import Panel
from ..paragraphs import clipped

MARKS = "●◆▲×▼►"
MARK_EVERY = 12  # columns
LEAST_HEIGHT = 7  # without the legend
LEAST_SPAN = 4
MOST_A_LABEL_IS_OFF = 0.08  # of the upright axis


class Series(NamedTuple):
    name: str  # a lone line may have none, and then there is no legend
    colour: InkColour
    values: Sequence[float]
    heavy: bool = False  # and on top of the others


class Chart(NamedTuple):
    title: str
    series: Sequence[Series]
    along: str  # what the lower axis counts
    first: int = 0  # the number of each series' first value
    marked: int | None = None  # a number to draw a line at
    span: tuple[int, int] | None = None  # of the upright axis, if it is not to fit the values


class Plot(Panel[Chart]):
    def draw(self, canvas: Canvas, model: Chart) -> None:
        values = [value for series in model.series for value in series.values]
        legend = _legend(model.series, canvas.width)
        if not values or canvas.height - len(legend) < LEAST_HEIGHT:
            return
        canvas.line(0, 0, clipped([(model.title, HEADING)], canvas.width))
        for y, row in enumerate(legend, start=canvas.height - len(legend)):
            canvas.centre(y, row)
        axes = Axes(model, values, Region(0, 1, canvas.width, canvas.height - 1 - len(legend)))
        if axes.area.width < 2:
            return
        axes.draw(canvas)
        in_order = sorted(enumerate(model.series), key=lambda each: each[1].heavy)
        for _, series in in_order:
            _draw_line(canvas, axes.rows_of(series.values), axes.area.x, series)
        for index, series in in_order:
            rows, last = axes.rows_of(series.values), len(series.values) - 1
            if not rows:
                continue
            # The shapes of different lines take turns, so that none hides another's.
            every = axes.steps_in(MARK_EVERY if len(model.series) > 1 else MARK_EVERY // 4)
            for step in [*range(index * every // len(model.series), last, every), last]:
                column, mark = axes.column(step), MARKS[index % len(MARKS)]
                canvas.write(axes.area.x + column, rows[column], mark, bold(series.colour))


class Axes:
    """Turns numbers into cells. `area` is what is left for the lines."""

    def __init__(self, chart: Chart, values: Sequence[float], room: Region) -> None:
        self._chart = chart
        slack = max(0, LEAST_SPAN - (max(values) - min(values))) / 2
        self._low, self._high = chart.span or (floor(min(values) - slack), ceil(max(values) + slack))
        self._steps = max(1, *(len(series.values) - 1 for series in chart.series))
        left = max(len(chart.along), len(str(self._low)), len(str(self._high))) + 2
        self.area = Region(left, room.y, room.width - left - 2, room.height - 2)

    def row(self, value: float) -> int:
        return self.area.y + round((self._high - value) / (self._high - self._low) * (self.area.height - 1))

    def column(self, step: int) -> int:
        return round(step / self._steps * (self.area.width - 1))

    def steps_in(self, columns: int) -> int:
        return ceil(columns * self._steps / self.area.width)

    def rows_of(self, values: Sequence[float]) -> list[int]:
        """A row for each column that these values reach. Where they outnumber columns, their average."""
        rows: list[int] = []
        each = self._steps / (self.area.width - 1)
        for column in range(self.column(len(values) - 1) + 1 if values else 0):
            step = column * each
            if each <= 1 and self.column(round(step)) == column:
                step = round(step)  # or a peak between two columns would be cut off
            before = min(int(step), len(values) - 1)
            near = values[before : before + max(2, ceil(each))]
            between = near[0] + (near[-1] - near[0]) * (step - before)
            rows.append(self.row(sum(near) / len(near) if each > 1 else between))
        return rows

    def _labels(self) -> dict[int, int]:
        """Round numbers by their rows. With too few rows for those to be true, each row's own number."""
        area, span = self.area, self._high - self._low
        exact = {area.y + n: self._high - span * n / (area.height - 1) for n in range(area.height)}
        ticks = _ticks(self._low, self._high, most=max(3, area.height // 2 - area.height // 8))
        if all(abs(exact[self.row(tick)] - tick) <= MOST_A_LABEL_IS_OFF * span for tick in ticks):
            return {self.row(tick): tick for tick in ticks}
        # Where rows outnumber whole numbers, each number goes to its own row, and the others have none.
        return {self.row(round(value)): round(value) for value in exact.values()}

    def draw(self, canvas: Canvas) -> None:
        area, chart = self.area, self._chart
        for y in range(area.y, area.bottom):
            canvas.write(area.x - 1, y, "│", DIM)
            if chart.marked is not None:
                canvas.write(area.x + self.column(chart.marked - chart.first), y, "┆", CURSOR)
        for y, value in self._labels().items():
            canvas.write(0, y, f"{value:>{area.x - 2}} ┤", DIM)
        canvas.write(area.x - 1, area.bottom, "└" + "─" * area.width, DIM)
        canvas.write(0, area.bottom + 1, chart.along, DIM)
        for number in _ticks(chart.first, chart.first + self._steps, most=area.width // 7):
            x = area.x + self.column(number - chart.first)
            canvas.write(x, area.bottom, "┬", DIM)
            canvas.write(x - (len(str(number)) - 1) // 2, area.bottom + 1, str(number), DIM)


def _ticks(low: int, high: int, most: int) -> range:
    """Round numbers from low to high, as many as are wanted at most."""
    steps = (size * 10**power for power in count() for size in (1, 2, 5))
    every = (range(ceil(low / step) * step, high + 1, step) for step in steps)
    return next(ticks for ticks in every if len(ticks) <= max(2, most))


def _draw_line(canvas: Canvas, rows: Sequence[int], left: int, series: Series) -> None:
    top_left, top_right, bottom_left, bottom_right, across, down = HEAVY if series.heavy else LIGHT
    ink = Ink(series.colour)
    for x, (was, now) in enumerate(zip([*rows[:1], *rows], rows, strict=False), start=left):
        for y in range(min(was, now), max(was, now)):
            canvas.write(x, y, down, ink)
        if was == now:
            canvas.write(x, now, across, ink)
        else:
            canvas.write(x, was, top_right if now > was else bottom_right, ink)
            canvas.write(x, now, bottom_left if now > was else top_left, ink)


def _legend(every: Sequence[Series], width: int) -> list[Line]:
    if not any(series.name for series in every):
        return []
    rows: list[list[Span]] = [[]]
    names = [series.name for series in every]
    for index, series in enumerate(every):
        stroke = "━" if series.heavy else "─"
        key = (
            f" {stroke}{MARKS[index % len(MARKS)]} {short_name(series.name, width - 5, names)} ",
            Ink(series.colour),
        )
        if width_of([*rows[-1], key]) > width:
            rows.append([])
        rows[-1].append(key)
    return [*rows]
