"""One die, playing card or tile, at any of six scales, as pixel art or as a line drawing."""

import re
from functools import cache
from math import hypot
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Region, Size

from ....core.description import Item
from ....styles.inks import BOLD, CURSOR, DIM, FAINT, Ink, Paint, bold, seat_colour, seat_paints
from ...widgets.canvas import Canvas, fit, wrap
from ...widgets.pictures.sprite import Sprite

FELT, IVORY, SHADOW, GREY = Paint(23), Paint(230), Paint(187), Paint(248)
POCKET = Paint(236)
BLACK, RED, LIT, BLUE = Paint(16), Paint(160), Paint(227), Paint(25)

SCALES = range(6)
CARD_SIZES = (Size(4, 1), Size(5, 3), Size(5, 4), Size(7, 5), Size(11, 8), Size(15, 11))
DIE_SIZES = (Size(3, 1), Size(5, 3), Size(7, 4), Size(10, 5), Size(14, 7), Size(18, 9))
WIDEST_WORDS = (14, 12, 12, 12, 15, 19)  # of a card that shows its name

DIE = re.compile(r"die ([1-6])")
PLAYING_CARD = re.compile(r"(10|[2-9]|jack|queen|king|ace) of (spades|hearts|clubs|diamonds)")
SUIT_SIGNS = {"spades": "♠", "hearts": "♥", "clubs": "♣", "diamonds": "♦"}
SUIT_ART = {
    "spades": "...#... ..###.. .#####. ####### ####### ...#... ..###..",
    "hearts": ".##.##. ####### ####### ####### .#####. ..###.. ...#...",
    "clubs": "..###.. ..###.. ##.#.## ####### ##.#.## ...#... ..###..",
    "diamonds": "...#... ..###.. .#####. ####### .#####. ..###.. ...#...",
}
PIPS = ("", "4", "26", "246", "0268", "02468", "023568")  # places on a 3 by 3 grid, for each face
SEAT_SIGNS = "XO△■◇+"  # of a piece on a grid, so that no colour is needed


class Look(NamedTuple):
    """How a piece stands out."""

    pictures: bool
    lit: bool = False
    dimmed: bool = False

    @property
    def paper(self) -> Paint:
        if self.lit:
            return LIT
        return GREY if self.dimmed else IVORY


def size_of(item: Item, name: str, scale: int) -> Size:
    if DIE.fullmatch(item.sprite):
        return DIE_SIZES[scale]
    width, height = CARD_SIZES[scale]
    if PLAYING_CARD.fullmatch(item.sprite) or item.sprite == "back":
        return Size(width, height)
    words = [letters_of(item) or name] if scale == 0 else (letters_of(item) or name).split()
    return Size(min(WIDEST_WORDS[scale], max([width, *(cell_len(word) + 2 for word in words)])), height)


def letters_of(item: Item) -> str:
    """A sprite of up to three letters is shown as it is."""
    return item.sprite if cell_len(item.sprite) <= 3 else ""


def draw_card(canvas: Canvas, room: Region, item: Item, name: str, look: Look) -> None:
    _draw_blank(canvas, room, look)
    if die := DIE.fullmatch(item.sprite):
        _draw_pips(canvas, room, int(die[1]), look)
    elif card := PLAYING_CARD.fullmatch(item.sprite):
        _draw_playing_card(canvas, room, card[1], card[2], look)
    elif item.sprite == "back":
        inside = room.shrink((int(room.height > 2), 1, int(room.height > 2), 1))
        for y in inside.line_range:
            canvas.label(inside.x, y, "▒" * inside.width, Ink(BLUE if look.pictures else "blue"))
    else:
        _draw_words(canvas, room, letters_of(item) or name, _ink(look), edge=int(not look.pictures))


def draw_gap(canvas: Canvas, room: Region, *, pictures: bool) -> None:
    """Where a card would lie."""
    if pictures:
        _blank(room.size, POCKET).draw(canvas, room.x, 2 * room.y)
    else:
        canvas.write(*room.offset, "none", DIM)


def draw_tile(canvas: Canvas, room: Region, item: Item, look: Look, name: str) -> None:
    """One cell of a grid, with the piece that is on it, or else with any name that fits."""
    if look.pictures and room.height > 1:
        tile = Sprite.block(room.width, 2 * room.height - 1, look.paper)
        if item.owner is not None:
            side = tile.height - (2 if tile.height > 5 else 0)
            tile = tile.overlaid(
                disc(side, seat_paints(item.owner)[0]), (tile.width - side) // 2, (tile.height - side) // 2
            )
        tile.draw(canvas, room.x, 2 * room.y + 1 - room.height % 2)
    elif look.pictures:
        canvas.fill(*room, look.paper if item.owner is None or look.lit else seat_paints(item.owner)[0])
    elif room.height > 2:
        _draw_blank(canvas, room, look)
    free = name if 0 < cell_len(name) < room.width else "·"
    sign = letters_of(item) or item.sprite[:3] or (free if item.owner is None else SEAT_SIGNS[item.owner])
    ink = bold(BLACK if look.pictures else seat_colour(item.owner))
    canvas.label(room.x + (room.width - cell_len(sign)) // 2, room.y + room.height // 2, sign, ink)


def _ink(look: Look, *, red: bool = False) -> Ink:
    if look.pictures:
        return bold(RED if red else BLACK)
    if look.dimmed:
        return DIM
    return bold("red") if red else BOLD


def _draw_blank(canvas: Canvas, room: Region, look: Look) -> None:
    if room.height == 1:
        canvas.fill(*room, look.paper if look.pictures else "card")
    elif look.pictures:
        _blank(room.size, look.paper).draw(canvas, room.x, 2 * room.y)
    else:
        edge = FAINT if look.dimmed else DIM
        canvas.box(*room, CURSOR if look.lit else edge, heavy=look.lit)


@cache
def _blank(size: Size, paper: Paint) -> Sprite:
    """With a shadow along its foot, and if it is large enough, round corners."""
    rows = ["o" * size.width] * (2 * size.height - 1) + ["s" * size.width]
    if size.width >= 10:
        rows[0], rows[-1] = (f".{row[2:]}." for row in (rows[0], rows[-1]))
    return Sprite.of(" ".join(rows), {"o": paper, "s": SHADOW if paper == IVORY else paper})


@cache
def disc(side: int, paint: Paint) -> Sprite:
    middle, pixels = (side - 1) / 2, range(side)
    inside = (["#" if hypot(x - middle, y - middle) <= side / 2 else "." for x in pixels] for y in pixels)
    return Sprite.of(" ".join(map("".join, inside)), {"#": paint})


def _draw_pips(canvas: Canvas, room: Region, face: int, look: Look) -> None:
    if room.height < (4 if look.pictures else 5):
        _draw_words(canvas, room, str(face), _ink(look), edge=0)
        return
    pip, pitch = {7: (1, 2), 10: (2, 3), 14: (2, 4), 18: (4, 5)}[room.width]
    margin = (room.width - 2 * pitch - pip) // 2
    for row, column in (divmod(int(place), 3) for place in PIPS[face]):
        if look.pictures:
            dot = disc(pip, RED if face == 1 else BLACK)
            dot.draw(canvas, room.x + margin + column * pitch, 2 * room.y + margin + row * pitch)
        else:
            across, down = room.width // 4, (room.height - 1) // 4
            x, y = room.x + (room.width - 1) // 2, room.y + room.height // 2
            canvas.write(x + (column - 1) * across, y + (row - 1) * down, "●", _ink(look, red=face == 1))


def _draw_playing_card(canvas: Canvas, room: Region, rank: str, suit: str, look: Look) -> None:
    red = suit in ("hearts", "diamonds")
    index, ink = f"{rank if rank.isdecimal() else rank[0].upper()}{SUIT_SIGNS[suit]}", _ink(look, red=red)
    if room.height <= 3:
        _draw_words(canvas, room, index, ink, edge=0)
        return
    top = int(not look.pictures or room.width >= 10)
    canvas.label(room.x + 1, room.y + top, index, ink)
    if room.height > 4:
        canvas.label(room.right - 1 - len(index), room.bottom - 2, index, ink)
    if look.pictures and room.height >= 8:
        art = Sprite.of(SUIT_ART[suit], {"#": RED if red else BLACK})
        art.draw(canvas, room.x + (room.width - art.width) // 2, 2 * room.y + room.height - 4)
    elif room.height > 4 or look.pictures:
        canvas.label(room.x + room.width // 2, room.y + room.height // 2, SUIT_SIGNS[suit], ink)


def _draw_words(canvas: Canvas, room: Region, words: str, ink: Ink, edge: int) -> None:
    width = room.width - (2 if room.width > 4 else 0)
    rows = ["".join(text for text, _ in row) for row in wrap([words], width)]
    most = max(1, room.height - 1 - edge)
    if len(rows) > most:
        rows[most - 1 :] = [fit(" ".join(rows[most - 1 :]), width)]
    for y, row in enumerate(rows, start=room.y + (room.height - len(rows)) // 2):
        canvas.label(room.x + (room.width - cell_len(row)) // 2, y, row, ink)
