"""How much the sheet can say of each category, in the room that it has."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ....core.games.caboodle.sheet import CLASSES, KITS
from ...widgets.canvas import wrap
from ...widgets.pictures.sprite import Sprite
from .pictures import Detail, Face, centred_on, picture

LABEL = 15  # columns for a pointer and a title
NARROWEST_PICTURES = 36  # columns for four icons
# The detail of a picture, and the width and height of its place in pixels, from the roomiest.
PLACES: tuple[tuple[Detail, int, int], ...] = (
    ("medium", 18, 16),
    ("small", 12, 10),
    ("small", 12, 8),
    ("icon", 10, 6),
    ("icon", 9, 6),
)


class Category(NamedTuple):
    name: str
    needs: str
    worth: int
    faces: tuple[Face, ...]  # none for a pattern, or without pictures


class Row(NamedTuple):
    """What counts in a category: as pictures, or in words, or left unsaid."""

    beside: bool = True  # its title, or else under it
    pictures: Sprite | None = None
    words: Sequence[str] = ()

    @property
    def height(self) -> int:
        rows = self.pictures.height // 2 if self.pictures else len(self.words)
        return max(1, rows) if self.beside else 1 + rows

    @property
    def width(self) -> int:
        return self.pictures.width if self.pictures else max(map(len, self.words), default=0)


@lru_cache(maxsize=8)
def rows_for(categories: tuple[Category, ...], under: int, beside: int, height: int) -> list[Row]:
    """The fullest rows that fit, given the columns under a title and beside it."""
    for rows in _fullest_first(categories, under, beside):
        if sum(row.height for row in rows) <= height:
            return rows
    return [Row() for _ in categories]


def _fullest_first(categories: tuple[Category, ...], under: int, beside: int) -> Iterator[list[Row]]:
    for place in PLACES:
        lines = [_side_by_side(category.faces, *place) for category in categories]
        widest = max((line.width for line in lines if line), default=0)
        for is_beside, room in (True, beside), (False, under):
            if 0 < widest <= room:
                yield [
                    Row(is_beside, line)
                    if line
                    else _in_words(category, is_beside, max(widest, min(room, 40)))
                    for category, line in zip(categories, lines, strict=True)
                ]
    yield [_in_words(category, False, under) for category in categories]
    if beside >= NARROWEST_PICTURES:
        yield [_in_words(category, True, beside) for category in categories]
    # A set's title says what is in it, and a pattern's does not.
    yield [Row() if each.name in KITS + CLASSES else _in_words(each, False, under) for each in categories]


def _in_words(category: Category, beside: bool, width: int) -> Row:
    return Row(beside, words=["".join(text for text, _ in line) for line in wrap([category.needs], width)])


def _side_by_side(faces: Sequence[Face], detail: Detail, width: int, height: int) -> Sprite | None:
    """Nothing, unless each of the faces has a picture."""
    pictures = [art for face in faces if (art := picture(face, detail))]
    if not faces or len(pictures) < len(faces):
        return None
    line = Sprite.block(width * len(faces), height)
    for place, art in enumerate(pictures):
        line = line.overlaid(centred_on(Sprite.block(width, height), art), place * width)
    return line
