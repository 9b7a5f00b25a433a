"""Role cards, and the panel that shows the hand."""

from collections import Counter
from typing import NamedTuple

from .....core.games.rails.components import ROLES, Components, Role
from .....core.games.rails.state import View
from .....core.wording import count
from .....styles.inks import DIM, PAINTS, Ink, Paint, bold
from ....widgets.canvas import Canvas
from ....widgets.panel import Panel
from ....widgets.pictures.sprite import largest
from ..marks import BLACK, ROLE_HUES, WHITE
from ..pictures import art

IVORY = Paint(230)
CARD_SIZES = ((12, 8), (12, 7), (9, 6), (9, 5), (9, 4), (7, 4), (7, 3))


class Card(NamedTuple):
    role: Role
    icons: int
    copies: int = 1


def draw_card(canvas: Canvas, x: int, y: int, size: tuple[int, int], card: Card, pictures: bool) -> None:
    (width, height), hue, name = size, ROLE_HUES[card.role], card.role.title()
    copies = f"×{card.copies}" if card.copies > 1 else ""
    foot = count(card.icons, "icon") if height > 4 else ""
    if not pictures:
        ink = Ink(hue)
        canvas.box(x, y, width, height, ink)
        canvas.write(x + (width - len(name)) // 2, y, name, Ink(ink.colour, bold=True, reverse=True))
        canvas.write(x + 1, y + 1, f"{'*' * card.icons}{copies}".center(width - 2), ink)
        return
    canvas.write(x, y, name.center(width), bold(WHITE, PAINTS[hue][1]))
    canvas.fill(x, y + 1, width, height - 1, IVORY)
    rows, columns = height - 1 - bool(foot), width - (len(copies) if not foot else 0)
    if picture := largest(art.card_pictures(card.role), columns, rows):
        picture.draw(canvas, x + (columns - picture.width) // 2, 2 * (y + 1) + rows - picture.height // 2)
    if foot:
        canvas.write(x, y + height - 1, (copies or foot).center(width), Ink(BLACK, IVORY))
    else:
        canvas.write(x + columns, y + height - 1, copies, bold(BLACK, IVORY))


class Hand(Panel[tuple[View, bool]]):
    """The player's cards. A spectator has none, and is shown the stacks."""

    def __init__(self, parts: Components, *, id: str, classes: str) -> None:
        super().__init__(id=id, classes=classes)
        self._parts = parts

    def watch_model(self) -> None:
        if self.model:
            self.set_title("Stacks" if self.model[0].seat is None else "Your hand")
        super().watch_model()

    def draw(self, canvas: Canvas, model: tuple[View, bool]) -> None:
        (view, pictures), icons = model, self._parts.role_icons
        piles: list[tuple[Role, int]] = [(role, 1) for role in view.hand]
        if view.seat is None:
            piles = list(zip(ROLES, view.position.stacks, strict=True))
        elif len(piles) > len(ROLES):
            piles = list(Counter(view.hand).items())
        size = next(
            (
                size
                for size in CARD_SIZES
                if len(ROLES) * (size[0] + 1) <= canvas.width and size[1] <= canvas.height
            ),
            CARD_SIZES[-1],
        )
        for place, (role, copies) in enumerate(piles):
            x = 1 + place * (size[0] + 1)
            draw_card(canvas, x, 0, size, Card(role, icons.of(role), copies), pictures)
            canvas.clickable(x, 0, *size, role)
        if not piles:
            canvas.write(1, 0, "No cards until you draw.", DIM)
