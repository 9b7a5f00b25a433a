"""A grid of cells to draw on. Text here is only ever text: there is no markup to escape."""

from collections.abc import Sequence
from functools import cache
from itertools import groupby

from rich.cells import cell_len, chop_cells, set_cell_size
from textual.geometry import Region

from ...styles.inks import PLAIN, Ink, Paint, Paper
from ..terminal.cells import cells_between, cells_of

Span = tuple[str, Ink]
Line = Sequence[Span | str]

LIGHT = "╭╮╰╯─│"
HEAVY = "┏┓┗┛━┃"
UPPER, LOWER = "▀▄"


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        # A wide letter fills its own cell, and leaves the next one empty.
        self.letters = [[" "] * width for _ in range(height)]
        self.inks = [[PLAIN] * width for _ in range(height)]
        self.targets: list[tuple[Region, object]] = []
        self.cursor: tuple[int, int] | None = None

    def write(self, x: int, y: int, text: str, ink: Ink = PLAIN) -> int:
        """Draw text, clipped at the edges, and return the column after it."""
        cells = cells_of(text)
        start, stop = max(0, x), min(self.width, x + len(cells))
        if 0 <= y < self.height and start < stop:
            row = self.letters[y]
            row[start:stop] = cells[start - x : stop - x]
            self.inks[y][start:stop] = [ink] * (stop - start)
            if stop - x < len(cells) and not cells[stop - x]:
                row[stop - 1] = " "
        return x + len(cells)

    def line(self, x: int, y: int, line: Line) -> int:
        for span in line:
            x = self.write(x, y, span) if isinstance(span, str) else self.write(x, y, *span)
        return x

    def centre(self, y: int, line: Line) -> None:
        self.line(max(0, (self.width - width_of(line)) // 2), y, line)

    def right(self, y: int, line: Line) -> None:
        self.line(self.width - width_of(line), y, line)

    def box(
        self,
        x: int,
        y: int,
        width: int,
        height: int,
        ink: Ink,
        *,
        heavy: bool = False,
        fill: Paper | Paint = "page",
    ) -> None:
        top_left, top_right, bottom_left, bottom_right, across, down = HEAVY if heavy else LIGHT
        self.write(x, y, top_left + across * (width - 2) + top_right, ink)
        for row in range(y + 1, y + height - 1):
            self.line(x, row, [(down, ink), (" " * (width - 2), PLAIN.on(fill)), (down, ink)])
        self.write(x, y + height - 1, bottom_left + across * (width - 2) + bottom_right, ink)

    def fill(self, x: int, y: int, width: int, height: int, paper: Paper | Paint) -> None:
        for row in range(y, y + height):
            self.write(x, row, " " * width, PLAIN.on(paper))

    def paint(self, x: int, y: int, uppers: Sequence[Paint | None], lowers: Sequence[Paint | None]) -> None:
        """Colour the two halves of each cell along a row. `None` leaves a half as it is."""
        if not 0 <= y < self.height:
            return
        letters, inks = self.letters[y], self.inks[y]
        for column in range(max(0, x), min(self.width, x + len(uppers))):
            upper, lower = uppers[column - x], lowers[column - x]
            if upper and lower:
                cell = _cell_of(upper, lower)
            elif upper or lower:
                was_upper, was_lower = _halves_of(letters[column], inks[column])
                cell = _cell_of(upper or was_upper, lower or was_lower)
            else:
                continue
            # Half of a wide letter cannot be shown.
            if not letters[column] and column > 0:
                letters[column - 1] = " "
            elif column + 1 < self.width and not letters[column + 1]:
                letters[column + 1] = " "
            letters[column], inks[column] = cell

    def label(self, x: int, y: int, text: str, ink: Ink = PLAIN) -> int:
        """Write on a picture: each letter keeps the colour that was behind it."""
        cells = cells_of(text)
        for column, letter in enumerate(cells, start=x):
            if letter and 0 <= column < self.width and 0 <= y < self.height:
                _, behind = _halves_of(self.letters[y][column], self.inks[y][column])
                self.write(column, y, letter, ink.on(behind))
        return x + len(cells)

    def put_cursor(self, x: int, y: int) -> None:
        """Mark what is selected. The terminal's cursor rests there, for magnifiers and braille displays."""
        self.cursor = x, y

    def clickable(self, x: int, y: int, width: int, height: int, target: object) -> None:
        self.targets.append((Region(x, y, width, height), target))

    def spans(self, y: int, start: int, stop: int) -> list[Span]:
        """Read back part of a row."""
        letters, inks = cells_between(self.letters[y], start, stop), self.inks[y]
        spans: list[Span] = []
        at = 0
        for ink, run in groupby(inks[start:stop]):
            end = at + len([*run])
            spans.append(("".join(letters[at:end]), ink))
            at = end
        return spans

    def rows_unlike(self, old: "Canvas") -> list[int]:
        return [
            y
            for y in range(self.height)
            if y >= old.height or self.letters[y] != old.letters[y] or self.inks[y] != old.inks[y]
        ]


@cache
def _cell_of(upper: Paper | Paint, lower: Paper | Paint) -> Span:
    if isinstance(upper, Paint) and upper != lower:
        return UPPER, Ink(upper, lower)
    if isinstance(lower, Paint) and upper != lower:
        return LOWER, Ink(lower, upper)
    return " ", PLAIN.on(upper)


def _halves_of(letter: str, ink: Ink) -> tuple[Paper | Paint, Paper | Paint]:
    if isinstance(ink.colour, Paint) and letter == UPPER:
        return ink.colour, ink.paper
    if isinstance(ink.colour, Paint) and letter == LOWER:
        return ink.paper, ink.colour
    return ink.paper, ink.paper


def width_of(line: Line) -> int:
    return sum([cell_len(span if isinstance(span, str) else span[0]) for span in line])


def fit(text: str, width: int) -> str:
    """Pad or shorten text to exactly this many cells."""
    if cell_len(text) <= width:
        return set_cell_size(text, width)
    return set_cell_size(text, max(0, width - 1)) + "…"


def wrap(line: Line, width: int) -> list[list[Span]]:
    """Break a line between words. Unlike `textwrap`, this counts cells and keeps each word's ink."""
    if width_of(line) <= width:
        return [[(span, PLAIN) if isinstance(span, str) else span for span in line]]
    rows: list[list[Span]] = [[]]
    used = 0
    for word in _words(line):
        gap = 1 if used else 0
        if used and used + gap + width_of(word) > width:
            rows.append([])
            used = gap = 0
        for text, ink in word:
            for piece in chop_cells(text, max(2, width)) or [""]:
                if used + gap + cell_len(piece) > width:
                    rows.append([])
                    used = 0
                rows[-1].append((" " * gap + piece, ink))
                used, gap = used + gap + cell_len(piece), 0
    return rows


def _words(line: Line) -> list[list[tuple[str, Ink]]]:
    """A word may be in several inks, as a key is with the stop that follows it."""
    words: list[list[tuple[str, Ink]]] = [[]]
    for span in line:
        text, ink = (span, PLAIN) if isinstance(span, str) else span
        first, *others = text.split(" ")
        words[-1].append((first, ink))
        words += [[(word, ink)] for word in others]
    return words
