"""The draw pile and the discards, which a large window has room to show."""

from typing import NamedTuple

from ....core.games.caboose.components import Cards
from ....core.wording import count
from ....styles.inks import BOLD, DIM, FAINT, PAINTS
from ...widgets.canvas import Canvas
from ...widgets.panel import Panel
from ...widgets.pictures.sprite import Sprite
from . import art
from .cards import NUMBER_HUES, number_ink

CARDS_A_LAYER = 10


class StacksModel(NamedTuple):
    draw_pile: int
    discards: Cards
    pictures: bool


class Stacks(Panel[StacksModel]):
    TITLE = "On the table"

    def draw(self, canvas: Canvas, model: StacksModel) -> None:
        half = canvas.width // 2
        top = model.discards[-1].number if model.discards else None
        _draw_stack(canvas, 1, "Draw pile", model.draw_pile, None, model.pictures)
        _draw_stack(canvas, half + 1, "Discards", len(model.discards), top, model.pictures)
        canvas.clickable(0, 0, half, canvas.height, "draw")
        canvas.clickable(half, 0, half, canvas.height, "discards")


def _draw_stack(canvas: Canvas, x: int, name: str, cards: int, top: int | None, pictures: bool) -> None:
    """Draw a stack whose top card shows this number, or lies face down if there is none."""
    width, height = art.CARD_BACK.width, art.CARD_BACK.height
    if not cards:
        canvas.box(x, 2, width, 5, FAINT)
    elif pictures:
        layers = min(3, cards // CARDS_A_LAYER)
        Sprite.block(width, height + layers, art.IRON).draw(canvas, x, 4 - layers)
        (_face(top) if top else art.CARD_BACK).draw(canvas, x, 4 - layers)
    else:
        canvas.box(x, 2, width, 5, number_ink(top, pictures) if top else DIM)
        canvas.write(x + width // 2, 4, str(top or "?"), BOLD)
    canvas.write(x, 8, name.center(width), DIM)
    canvas.write(x, 9, count(cards, "card").center(width), BOLD)


def _face(number: int) -> Sprite:
    card = Sprite.block(art.CARD_BACK.width, art.CARD_BACK.height, PAINTS[NUMBER_HUES[number]][0])
    return card.overlaid(art.DIGITS[number - 1], 3, 2)
