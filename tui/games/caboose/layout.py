"""How the board shares out its window. board.tcss has the sizes that go with each class."""

from typing import NamedTuple

from textual.geometry import Region, Size

from ...widgets.canvas import wrap
from ...widgets.scene import Note
from .piles import SHORT, TALL

# The sizes of board from which the hand and the dice are larger.
MEDIUM, LARGE = Size(110, 31), Size(190, 43)
PROMPT = 1
BORDER = 2
SHORTEST_LOG = 5  # rows, with its border
ASIDE = 40  # the columns of a note that stands beside the track


class Layout(NamedTuple):
    classes: dict[str, bool]
    piles: int  # rows
    note: Region | None  # where it is, if it stands beside the track


def layout_for(board: Size, seats: int, note: Note | None, *, pictures: bool) -> Layout:
    medium = board.width >= MEDIUM.width and board.height >= MEDIUM.height
    side = board.height - PROMPT - (12 if medium else 8)
    tall = pictures and medium and TALL * seats + BORDER + SHORTEST_LOG <= side
    piles = (TALL if tall else SHORT) * seats + BORDER
    # In a small window the track has no rows to spare, so a note takes the log's place if it fits there.
    aside = note is not None and not medium and _rows_of(note) <= side - piles
    classes = {
        "-pictures": pictures,
        "-medium": medium,
        "-large": board.width >= LARGE.width and board.height >= LARGE.height,
        "-bare-log": side - piles < SHORTEST_LOG,
        "-note-aside": aside,
    }
    return Layout(classes, piles, Region(board.width - ASIDE, piles, ASIDE, side - piles) if aside else None)


def _rows_of(note: Note) -> int:
    return BORDER + sum(len(wrap(paragraph, ASIDE - 2 * BORDER)) for paragraph in note.paragraphs)
