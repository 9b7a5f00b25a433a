"""How text fills a terminal's cells."""

import re
from collections.abc import Sequence

from rich.cells import cell_len

NARROW = re.compile("[ -˿‐-‧←-⇿−√─-◼★]*")  # a quick way past most text


def cells_of(text: str) -> Sequence[str]:
    """One entry for each cell that the text fills. An accent shares its letter's."""
    if text.isascii() or NARROW.fullmatch(text):
        return text
    cells: list[str] = []
    for letter in text:
        if (width := cell_len(letter)) or not cells:
            cells += [letter, ""][: max(1, width)]
        else:
            cells[-1] += letter
    return cells
