"""How a track card looks, on the table or in a hand."""

from ....core.caboose.components import Card
from ....core.grid import EAST, NORTH, SOUTH, WEST, opposite
from ....styles.inks import Hue, Ink, bold
from ...widgets.canvas import Canvas

NUMBER_HUES: dict[int, Hue] = {1: "green", 2: "blue", 3: "purple", 4: "pink"}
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
    return f"{card.number}×" if card.broken else str(card.number)


def draw_rails(
    canvas: Canvas, box: tuple[int, int, int, int], headings: tuple[int, int], ink: Ink, broken: bool
) -> None:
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
        for row in rows if side in sides else ():
            canvas.write(x + across, y + row, "╫", ink)
    middle = ("╳", bold("bad", ink.paper)) if broken else (MIDDLES[sides], ink)
    canvas.write(x + across, y + down, *middle)
