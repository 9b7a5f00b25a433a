"""Pixel art. A cell holds two square pixels, one above the other."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from ....styles.inks import Paint
from ..canvas import Canvas

CLEAR = "."


class Sprite(Struct, frozen=True, cache_hash=True):
    rows: tuple[tuple[Paint | None, ...], ...]  # `None` lets what is behind show through

    @classmethod
    def of(cls, art: str, palette: Mapping[str, int]) -> "Sprite":
        """Read rows of letters, one a pixel. The palette gives each letter's xterm colour; a dot is clear."""
        rows = art.split()
        if len({len(row) for row in rows}) != 1:
            raise ValueError(f"a sprite's rows must be of one length, not {[len(row) for row in rows]}")
        if unknown := set("".join(rows)) - {CLEAR, *palette}:
            raise ValueError(f"the palette has no {', '.join(sorted(unknown))}")
        paints = {letter: Paint(number) for letter, number in palette.items()}
        return cls(tuple(tuple(map(paints.get, row)) for row in rows))

    @classmethod
    def block(cls, width: int, height: int, colour: int | None = None) -> "Sprite":
        """A rectangle, or with no colour a clear sheet to lay other sprites on."""
        return cls(((None if colour is None else Paint(colour),) * width,) * height)

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        """In pixels, which is twice the rows that it fills."""
        return len(self.rows)

    def mirrored(self) -> "Sprite":
        return Sprite(tuple(row[::-1] for row in self.rows))

    def upside_down(self) -> "Sprite":
        return Sprite(self.rows[::-1])

    def turned(self) -> "Sprite":
        """A quarter turn clockwise."""
        return Sprite(tuple(zip(*self.rows[::-1], strict=True)))

    def doubled(self) -> "Sprite":
        return Sprite(tuple(tuple(pixel for pixel in row for _ in "12") for row in self.rows for _ in "12"))

    def recoloured(self, changes: Mapping[int, int]) -> "Sprite":
        new = {old: Paint(number) for old, number in changes.items()}
        return Sprite(tuple(tuple(pixel and new.get(pixel, pixel) for pixel in row) for row in self.rows))

    def overlaid(self, top: "Sprite", x: int = 0, y: int = 0) -> "Sprite":
        """This sprite with another on it, clipped at this one's edges."""
        rows = [list(row) for row in self.rows]
        for row in range(max(0, y), min(self.height, y + top.height)):
            for column in range(max(0, x), min(self.width, x + top.width)):
                rows[row][column] = top.rows[row - y][column - x] or rows[row][column]
        return Sprite(tuple(map(tuple, rows)))

    def draw(self, canvas: Canvas, x: int, y: int) -> None:
        """Draw over what is there. `y` is in pixels: twice the row, and one more for its lower half."""
        clear = (None,) * self.width
        rows = [clear, *self.rows, clear] if y % 2 else [*self.rows, clear]
        for row, (uppers, lowers) in enumerate(zip(rows[::2], rows[1::2], strict=False), start=y // 2):
            canvas.paint(x, row, uppers, lowers)


def largest(sprites: Sequence[Sprite], columns: int, rows: int) -> Sprite | None:
    """The largest of these that fits in so many cells."""
    fitting = [each for each in sprites if each.width <= columns and each.height <= 2 * rows]
    return max(fitting, key=lambda each: each.width * each.height, default=None)
