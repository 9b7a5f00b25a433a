"""A game's picture, as large as there is room for, with some words under it."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from textual.geometry import Region, Size

from ....styles.inks import Ink
from ..canvas import Canvas, Line, wrap
from ..panel import Panel
from .sprite import Sprite

MARGIN = 2  # pixels that a cover can lose from each side
ENLARGEMENTS = (1.5, 2)
ROWS_FOR_WORDS = 8  # at least, so that the picture keeps its size and place as the words change
WIDEST_WORDS = 48


class Cover(NamedTuple):
    """One picture in several sizes, smallest first: pixel art, or else line drawings."""

    sprites: tuple[Sprite, ...] = ()
    sketches: tuple[tuple[str, ...], ...] = ()

    def size_within(self, room: Size) -> Size:
        """In cells. It is nothing if no size fits."""
        if sprite := _sprite_within(self.sprites, room):
            return Size(sprite.width, sprite.height // 2)
        sketch = _sketch_within(self.sketches, room)
        return Size(max(map(len, sketch), default=0), len(sketch))

    def draw(self, canvas: Canvas, room: Region) -> None:
        width, height = self.size_within(room.size)
        x, y = room.x + (room.width - width) // 2, room.y + (room.height - height) // 2
        if sprite := _sprite_within(self.sprites, room.size):
            sprite.draw(canvas, x, 2 * y)
        for row, text in enumerate(_sketch_within(self.sketches, room.size), start=y):
            canvas.write(x, row, text, Ink("title"))


class Poster(Panel[tuple[Cover, Sequence[Line]]]):
    def draw(self, canvas: Canvas, model: tuple[Cover, Sequence[Line]]) -> None:
        cover, paragraphs = model
        rows = [
            row for paragraph in paragraphs for row in wrap(paragraph, min(WIDEST_WORDS, canvas.width - 2))
        ]
        words = max(ROWS_FOR_WORDS, len(rows)) + 1 if rows else 0
        picture = cover.size_within(Size(canvas.width, canvas.height - words)).height
        top = max(0, (canvas.height - picture - words) // 2)
        cover.draw(canvas, Region(0, top, canvas.width, picture))
        for y, row in enumerate(rows, start=top + picture + 1):
            canvas.centre(y, row)


def _sketch_within(sketches: Sequence[tuple[str, ...]], room: Size) -> tuple[str, ...]:
    fitting = [each for each in sketches if len(each) <= room.height and max(map(len, each)) <= room.width]
    return fitting[-1] if fitting else ()


@cache
def _sprite_within(sprites: tuple[Sprite, ...], room: Size) -> Sprite | None:
    sizes = [(sprite, 1.0) for sprite in sprites] + [
        (finest, by) for finest in sprites[-1:] for by in ENLARGEMENTS
    ]
    for sprite, by in reversed(sizes):
        width, height = int(sprite.width * by), int(sprite.height * by)
        if height <= 2 * room.height and width <= room.width + 2 * MARGIN:
            lost = max(0, width - room.width)
            columns = range(lost // 2, width - (lost + 1) // 2)
            rows = (sprite.rows[int(y / by)] for y in range(height))
            return Sprite(tuple(tuple(row[int(x / by)] for x in columns) for row in rows))
    return None
