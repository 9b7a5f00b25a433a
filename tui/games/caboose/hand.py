"""The player's cards, and the button that ends the turn."""

from typing import NamedTuple

from ....core.games.caboose.components import Card, Cards
from ....core.games.caboose.moves import Lay, Move, Roll
from ....core.games.caboose.track import TURNS
from ....core.wording import count
from ....styles.inks import BOLD, CURSOR, DIM, FAINT, PLAIN, SELECTED, Ink, bold
from ...widgets.canvas import Canvas
from ...widgets.panel import Panel
from . import art
from .cards import NUMBER_HUES, Box, card_label, card_picture, draw_rails, faded_picture, number_ink


class HandModel(NamedTuple):
    cards: Cards | None  # None while they are hidden
    held: int  # how many cards the seat whose turn it is holds
    heading: int
    playable: frozenset[Card]
    ending: Move | None  # the roll or the pass
    cursor: Move | None
    marked: Move | None
    pictures: bool

    def lays(self, card: Card) -> bool:
        """Whether the cursor is on this card."""
        return isinstance(self.cursor, Lay) and self.cursor.card == card

    def fades(self, card: Card) -> bool:
        return self.ending is not None and card not in self.playable

    def label(self, card: Card) -> str:
        starred = isinstance(self.marked, Lay) and self.marked.card == card
        return f"{card_label(card)}★" if starred else card_label(card)

    def headings(self, card: Card) -> tuple[int, int]:
        """The headings on which a card's rails enter and leave, as they would if it were laid."""
        way = self.cursor.way if isinstance(self.cursor, Lay) and self.lays(card) else "left"
        return self.heading, (self.heading + TURNS[way]) % 4 if card.curve else self.heading


class Hand(Panel[HandModel]):
    TITLE = "Your hand"

    def draw(self, canvas: Canvas, model: HandModel) -> None:
        if model.cards is None:
            _draw_backs(canvas, model)
        elif not model.cards:
            canvas.centre(canvas.height // 2 - 1, [("No cards", DIM)])
            canvas.centre(canvas.height // 2, [("You draw one each turn.", DIM)])
        kinds = list(dict.fromkeys(model.cards or ()))
        width, height = _card_size(canvas, len(kinds), model.pictures)
        room = max(1, (canvas.width + 1) // (width + 1))
        chosen = kinds.index(model.cursor.card) if isinstance(model.cursor, Lay) else 0
        first = max(0, min(chosen - room + 1, len(kinds) - room))
        shown = kinds[first : first + room]
        left = (canvas.width + 1 - (width + 1) * len(shown)) // 2
        top = max(0, (canvas.height - height - 2) // 2)
        for place, card in enumerate(shown):
            box = left + place * (width + 1), top, width, height
            if model.pictures:
                _draw_picture(canvas, box, card, model)
            else:
                _draw_lines(canvas, box, card, model)
            canvas.clickable(*box, card)
            if model.lays(card):
                canvas.put_cursor(box[0] + width // 2, top + height // 2)
        if earlier := kinds[:first][::-1]:
            _draw_more(canvas, 0, f"◄ {len(earlier)} more", earlier, model)
        if later := kinds[first + room :]:
            label = f"{len(later)} more ►"
            _draw_more(canvas, canvas.width - len(label), label, later, model)
        if model.ending is not None:
            _draw_button(canvas, model.ending, model)


def _draw_more(canvas: Canvas, x: int, label: str, hidden: list[Card], model: HandModel) -> None:
    """Draw the count of cards out of sight. A click on it chooses the nearest that can be laid."""
    canvas.write(x, canvas.height - 1, label, DIM)
    nearest = next((card for card in hidden if card in model.playable), hidden[0])
    canvas.clickable(x, canvas.height - 1, len(label), 1, nearest)


def _draw_backs(canvas: Canvas, model: HandModel) -> None:
    back, row = art.CARD_BACK, canvas.height // 2 - 1
    if model.pictures and (cards := min(model.held, (canvas.width + 1) // (back.width + 1))):
        left, top = (
            (canvas.width + 1 - (back.width + 1) * cards) // 2,
            (canvas.height - 1 - back.height // 2) // 2,
        )
        for place in range(cards):
            back.draw(canvas, left + place * (back.width + 1), 2 * top)
        row = top + back.height // 2
    canvas.centre(row, [("Hidden", DIM)])


def _card_size(canvas: Canvas, cards: int, pictures: bool) -> tuple[int, int]:
    """The largest card size at which the whole hand fits, above the cursor's row and the button."""
    sizes = [(size, size // 2) for size in art.SIZES] if pictures else [(13, 7), (7, 5), (5, 5)]
    rows = canvas.height - 2 if pictures else canvas.height - 1
    fitting = (size for size in sizes if size[1] <= rows and cards * (size[0] + 1) <= canvas.width + 1)
    return next(fitting, sizes[-1])


def _draw_picture(canvas: Canvas, box: Box, card: Card, model: HandModel) -> None:
    x, y, width, height = box
    picture = faded_picture if model.fades(card) else card_picture
    picture(card, model.headings(card), width).draw(canvas, x, 2 * y)
    canvas.write(x, y, f" {model.label(card)} ", number_ink(card.number, pictures=True))
    if (copies := (model.cards or ()).count(card)) > 1:
        canvas.write(x + width - len(f"×{copies}"), y + height - 1, f"×{copies}", BOLD)
    if model.lays(card):
        canvas.write(x, y + height, f"▲ {count(card.number, 'die', 'dice')}".center(width), SELECTED)


def _draw_lines(canvas: Canvas, box: Box, card: Card, model: HandModel) -> None:
    x, y, width, height = box
    hue, chosen = NUMBER_HUES[card.number], model.lays(card)
    edge, rails = (FAINT, FAINT) if model.fades(card) else (Ink(hue), PLAIN.on(hue))
    canvas.box(*box, CURSOR if chosen else edge, heavy=chosen, fill="page" if model.fades(card) else hue)
    draw_rails(canvas, (x + 1, y + 1, width - 2, height - 2), model.headings(card), rails, card.broken)
    canvas.write(x + 1, y, model.label(card), bold(edge.colour))
    if (copies := (model.cards or ()).count(card)) > 1:
        canvas.write(x + width - 3, y + height - 1, f"×{copies}", BOLD)


def _draw_button(canvas: Canvas, ending: Move, model: HandModel) -> None:
    label, row = "Roll" if isinstance(ending, Roll) else "Pass", canvas.height - 1
    if model.marked == ending:
        label = f"★{label}"
    if model.cursor == ending:
        canvas.centre(row, [(f"► {label} ◄", SELECTED)])
        canvas.put_cursor(canvas.width // 2, row)
    else:
        canvas.centre(row, [f"[ {label} ]"])
    canvas.clickable(canvas.width // 2 - 4, row, 8, 1, ending)
