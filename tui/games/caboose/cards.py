"""How a track card looks, on the table, in a hand or in a pile: as a picture, or in lines."""

from functools import cache

from ....core.games.caboose.components import Card
from ....core.grid import EAST, NORTH, SOUTH, WEST, opposite
from ....styles.inks import DIM, PAINTS, Hue, Ink, Paint, bold
from ...widgets.canvas import Canvas, Span
from ...widgets.pictures.sprite import Sprite
from . import art

Box = tuple[int, int, int, int]  # left, top, width and height, in cells
Headings = tuple[int, int]  # into a card, and out of it

NUMBER_HUES: dict[int, Hue] = {1: "yellow", 2: "blue", 3: "purple", 4: "pink"}
ARROWS = "▲►▼◄"
MIDDLES = {
    frozenset((WEST, EAST)): "╪",
    frozenset((NORTH, SOUTH)): "╫",
    frozenset((NORTH, EAST)): "╚",
    frozenset((NORTH, WEST)): "╝",
    frozenset((SOUTH, EAST)): "╔",
    frozenset((SOUTH, WEST)): "╗",
}


def card_label(card: Card) -> str:
    return f"{card.number}!" if card.broken else str(card.number)


def number_ink(number: int, pictures: bool) -> Ink:
    """The ink of a card's number. Cards that cancel each other share a colour."""
    hue = NUMBER_HUES[number]
    return bold(Paint(art.BLACK), PAINTS[hue][0]) if pictures else bold(hue)


def face_down_label(number: int) -> Span:
    return f"▒{number}", DIM


@cache
def card_picture(card: Card, headings: Headings, size: int) -> Sprite:
    """Grass, sleepers and rails, with a shadow that tells one card from the next."""
    picture = _rails(card, headings, size)
    shadow = {art.GRASS: art.GRASS_EDGE}
    bottom, right = Sprite(picture.rows[-1:]), Sprite(tuple(row[-1:] for row in picture.rows))
    picture = picture.overlaid(bottom.recoloured(shadow), 0, size - 1)
    return picture.overlaid(right.recoloured(shadow), size - 1, 0)


@cache
def ghost_picture(card: Card, headings: Headings, size: int) -> Sprite:
    """A card that is not laid yet. Its few colours keep a cursor key cheap on a slow link."""
    ground = dict.fromkeys((art.GRASS, art.BALLAST, art.SLEEPER), art.MEADOW)
    return _rails(card, headings, size).recoloured({**ground, art.RAIL: art.GOLD})


@cache
def faded_picture(card: Card, headings: Headings, size: int) -> Sprite:
    """A card that cannot be laid now."""
    greys = {art.GRASS: 242, art.BALLAST: 244, art.SLEEPER: 240, art.RAIL: 236}
    return _rails(card, headings, size).recoloured(greys)


def _rails(card: Card, headings: Headings, size: int) -> Sprite:
    picture = art.RAILS[size][card.curve]
    if card.broken:
        gap, inward = art.BREAKS[size], size // 8 if card.curve else 0
        # The break keeps off the card's edges, where its rails must meet the next card's.
        inside = Sprite.block(size - 2, size - 2)
        left, top = (inside.width - gap.width) // 2 - inward, (inside.height - gap.height) // 2 + inward
        picture = picture.overlaid(inside.overlaid(gap, left, top), 1, 1)
    if (headings[0] - headings[1]) % 4 == 1:  # it turns left, and the art turns right
        picture = picture.upside_down()
    for _ in range((headings[0] - EAST) % 4):
        picture = picture.turned()
    return picture


@cache
def penalty_picture(number: int, face_down: bool = False) -> Sprite:
    """A card as it lies in a pile, where it shows only its number."""
    colour = art.IRON if face_down else PAINTS[NUMBER_HUES[number]][0]
    return Sprite.block(5, 7, colour).overlaid(art.DIGITS[number - 1], 1, 1)


def draw_penalty(canvas: Canvas, x: int, row: int, number: int, face_down: bool, *, pictures: bool) -> None:
    """Draw a penalty card on its way, with its middle at this cell."""
    if pictures:
        framed = Sprite.block(7, 9, art.WHITE).overlaid(penalty_picture(number, face_down), 1, 1)
        framed.draw(canvas, x - 3, 2 * row - 4)
    else:
        canvas.box(x - 2, row - 1, 5, 3, number_ink(number, False))
        canvas.write(x, row, str(number), number_ink(number, False))


def draw_rails(canvas: Canvas, box: Box, headings: Headings, ink: Ink, broken: bool) -> None:
    """Draw rails through the middle of a box, from the side where they enter to the side where they leave."""
    x, y, width, height = box
    across, down = width // 2, height // 2
    sides = frozenset((opposite(headings[0]), headings[1]))
    sleepers = "═╪" * across
    if WEST in sides:
        canvas.write(x, y + down, sleepers[:across][::-1], ink)
    if EAST in sides:
        canvas.write(x + across + 1, y + down, sleepers[:across], ink)
    for side, rows in ((NORTH, range(down)), (SOUTH, range(down + 1, height))):
        if side in sides:
            for row in rows:
                canvas.write(x + across, y + row, "╫", ink)
    middle = ("╳", bold("bad", ink.paper)) if broken else (MIDDLES[sides], ink)
    canvas.write(x + across, y + down, *middle)
