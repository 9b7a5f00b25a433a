"""Role cards, and the panel that shows the hand."""

from collections import Counter
from typing import NamedTuple

from .....core.games.rails.components import ROLES, Components, Role
from .....core.games.rails.state import View
from .....core.wording import count
from .....styles.inks import DIM, FAINT, PAINTS, Ink, Paint, bold
from ....widgets.canvas import Canvas, wrap
from ....widgets.panel import Panel
from ....widgets.sprite import largest
from ..marks import BLACK, ROLE_HUES, WHITE
from ..pictures import art

IVORY, GREY = Paint(230), Paint(245)
CARD_SIZES = ((12, 8), (12, 7), (9, 6), (9, 5), (9, 4), (7, 4), (7, 3))


class Card(NamedTuple):
    role: Role
    icons: int
    copies: int = 1
    faded: bool = False


def draw_card(canvas: Canvas, x: int, y: int, size: tuple[int, int], card: Card, pictures: bool) -> None:
    (width, height), hue, name = size, ROLE_HUES[card.role], card.role.title()
    copies = f"×{card.copies}" if card.copies > 1 else ""
    foot = count(card.icons, "icon") if height > 4 else ""
    if not pictures:
        ink = FAINT if card.faded else Ink(hue)
        canvas.box(x, y, width, height, ink)
        canvas.write(x + (width - len(name)) // 2, y, name, Ink(ink.colour, bold=True, reverse=True))
        canvas.write(x + 1, y + 1, f"{'*' * card.icons}{copies}".center(width - 2), ink)
        return
    face = GREY if card.faded else IVORY
    canvas.write(x, y, name.center(width), bold(WHITE, art.NOBODYS[1] if card.faded else PAINTS[hue][1]))
    canvas.fill(x, y + 1, width, height - 1, face)
    rows, columns = height - 1 - bool(foot), width - (len(copies) if not foot else 0)
    if picture := largest(art.card_pictures(card.role), columns, rows):
        picture.draw(canvas, x + (columns - picture.width) // 2, 2 * (y + 1) + rows - picture.height // 2)
    if foot:
        canvas.write(x, y + height - 1, (copies or foot).center(width), Ink(BLACK, face))
    else:
        canvas.write(x + columns, y + height - 1, copies, bold(BLACK, face))


def card_size(cards: int, width: int, height: int) -> tuple[int, int] | None:
    """The largest size at which so many cards fit, in one row or more."""
    return next(((w, h) for w, h in CARD_SIZES if ((width + 1) // (w + 1)) * (height // h) >= cards), None)


class HandModel(NamedTuple):
    view: View
    cleaning: bool  # the cards are then in the steps' panel, and this shows what may be drawn
    pictures: bool


class Hand(Panel[HandModel]):
    def __init__(self, parts: Components, *, id: str, classes: str) -> None:
        super().__init__(id=id, classes=classes)
        self._parts = parts

    def watch_model(self) -> None:
        if self.model:
            self.set_title(
                "Your deck"
                if self.model.cleaning
                else "Your hand"
                if self.model.view.seat is not None
                else "Stacks"
            )
        super().watch_model()

    def draw(self, canvas: Canvas, model: HandModel) -> None:
        view = model.view
        if view.seat is None:
            self._draw_counts(canvas, dict(zip(ROLES, view.position.stacks, strict=True)), model.pictures)
        elif model.cleaning:
            player = view.position.players[view.seat]
            deck = Counter(player.cards) - Counter(player.played + player.discards + view.hand)
            self._draw_counts(canvas, deck, model.pictures, "Empty: your discards will be shuffled.")
        elif card_size(len(view.hand), canvas.width, canvas.height) and view.hand:
            self._draw_cards(canvas, [self._card(role) for role in view.hand], model.pictures)
        else:
            self._draw_counts(canvas, Counter(view.hand), model.pictures, "No cards until you draw.")

    def _card(self, role: Role, copies: int = 1) -> Card:
        return Card(role, self._parts.role_icons.of(role), copies)

    def _draw_counts(
        self, canvas: Canvas, counts: dict[Role, int], pictures: bool, if_none: str = ""
    ) -> None:
        cards = [self._card(role, counts[role]) for role in ROLES if counts.get(role)]
        if cards:
            self._draw_cards(canvas, cards, pictures)
        else:
            for y, row in enumerate(wrap([(if_none, DIM)], canvas.width)):
                canvas.line(0, y, row)

    def _draw_cards(self, canvas: Canvas, cards: list[Card], pictures: bool) -> None:
        width, height = size = card_size(len(cards), canvas.width, canvas.height) or CARD_SIZES[-1]
        across = max(1, min(len(cards), (canvas.width + 1) // (width + 1)))
        left = (canvas.width + 1 - across * (width + 1)) // 2
        top = max(0, (canvas.height - height * -(-len(cards) // across)) // 2)
        for place, card in enumerate(cards):
            x, y = left + place % across * (width + 1), top + place // across * height
            draw_card(canvas, x, y, size, card, pictures)
            canvas.clickable(x, y, width, height, card.role)
