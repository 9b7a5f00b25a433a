"""A panel's cells, read straight from its canvas. That is far quicker than asking Textual for its lines."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from rich.style import Style
from textual.geometry import Region, Spacing
from textual.strip import Strip

from .cells import cells_between, cells_of
from .screen_diff import Pen, Run, pen_of

Row = tuple[list[str], list[Pen]]


class Pens(dict[Hashable, Pen]):
    """The pen of each ink."""

    def __init__(self, styles: Mapping[Any, Style], colours: str | None) -> None:
        self.styles, self.colours = styles, colours

    def __missing__(self, ink: Hashable) -> Pen:
        self[ink] = pen = pen_of(self.styles[ink], self.colours)
        return pen


class Border(NamedTuple):
    """What Textual draws around a canvas: a border, padding and any outline."""

    top: Sequence[Row]
    sides: Row  # as they are on every row between
    bottom: Sequence[Row]
    spacing: Spacing


class Picture(NamedTuple):
    letters: Sequence[list[str]]
    inks: Sequence[Sequence[Hashable]]
    gutter: Spacing  # around those. An outline takes no room, so the border may cover their edge
    border: Border

    def runs(self, region: Region, area: Region, pens: Pens) -> Iterator[Run]:
        """The cells in an area of the screen, on which the picture has this region."""
        start, stop = area.x - region.x, area.right - region.x
        for y in area.line_range:
            letters, row_pens = self._row(y - region.y, region, pens)
            yield y, area.x, cells_between(letters, start, stop), row_pens[start:stop]

    def _row(self, y: int, region: Region, pens: Pens) -> Row:
        top, (side_letters, side_pens), bottom, spacing = self.border
        if y < spacing.top:
            return top[y]
        if y >= region.height - spacing.bottom:
            return bottom[y - region.height]
        left, right, row = spacing.left, region.width - spacing.right, y - self.gutter.top
        start, stop = left - self.gutter.left, right - self.gutter.left
        return (
            [*side_letters[:left], *cells_between(self.letters[row], start, stop), *side_letters[right:]],
            [*side_pens[:left], *map(pens.__getitem__, self.inks[row][start:stop]), *side_pens[right:]],
        )


def row_of(line: Strip, colours: str | None) -> Row:
    letters: list[str] = []
    pens: list[Pen] = []
    for text, style, _ in line:
        letters += cells_of(text)
        pens += [pen_of(style, colours)] * (len(letters) - len(pens))
    return letters, pens
