"""How text fills a terminal's cells."""

import re
from collections.abc import Sequence

from rich.cells import split_graphemes

NARROW = re.compile("[ -˿‐-‧←-⇿−√─-◼★]*")  # a quick way past most text


def cells_of(text: str) -> Sequence[str]:
    """One entry for each cell that the text fills. A wide letter's second is empty."""
    if text.isascii() or NARROW.fullmatch(text):
        return text
    cells: list[str] = []
    for start, end, width in split_graphemes(text)[0]:
        cells += [text[start:end], "", ""][:width]
    return cells


def cells_between(row: list[str], start: int, stop: int) -> list[str]:
    """Some of a row's cells. Half of a wide letter is a space."""
    cells = row[start:stop]
    cells[0] = cells[0] or " "
    if stop < len(row) and not row[stop]:
        cells[-1] = " "
    return cells
