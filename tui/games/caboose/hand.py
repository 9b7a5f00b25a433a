"""The player's cards, and the button that ends the turn."""

from typing import NamedTuple

from ....core.caboose.components import Card, Cards
from ....core.caboose.moves import Lay, Move
from ....core.caboose.track import TURNS
from ....styles.inks import BOLD, CURSOR, DIM, FAINT, PLAIN, SELECTED, Ink, bold
from ...widgets.canvas import Canvas
from ...widgets.panel import Panel
from .cards import NUMBER_HUES, card_label, draw_rails


class HandModel(NamedTuple):
    cards: Cards | None  # None while they are hidden
    heading: int
    playable: frozenset[Card]
    ending: Move | None  # the roll or the pass
    cursor: Move | None
    marked: Move | None


class Hand(Panel[HandModel]):
    TITLE = "Your hand"

    def draw(self, canvas: Canvas, model: HandModel) -> None:
        if not model.cards:
            canvas.centre(canvas.height // 2 - 1, [("Hidden" if model.cards is None else "No cards", DIM)])
        width, height = (13, 7) if canvas.height > 7 else (7, 5)
        kinds = list(dict.fromkeys(model.cards or ()))
        if height == 5 and len(kinds) * width > canvas.width:
            width = 5
        room = canvas.width // width
        chosen = kinds.index(model.cursor.card) if isinstance(model.cursor, Lay) else 0
        first = max(0, min(chosen - room + 1, len(kinds) - room))
        for place, card in enumerate(kinds[first : first + room]):
            self._draw_card(canvas, (place * width, 0, width, height), card, model)
        if first:
            canvas.write(0, canvas.height - 1, "◄", DIM)
        if first + room < len(kinds):
            canvas.right(canvas.height - 1, [("►", DIM)])
        if (ending := model.ending) is not None:
            label = f"★{str(ending).title()}" if model.marked == ending else str(ending).title()
            button = (f"► {label} ◄", SELECTED) if model.cursor == ending else f"[ {label} ]"
            canvas.centre(canvas.height - 1, [button])
            canvas.clickable(2, canvas.height - 1, canvas.width - 4, 1, ending)

    def _draw_card(
        self, canvas: Canvas, box: tuple[int, int, int, int], card: Card, model: HandModel
    ) -> None:
        x, y, width, height = box
        cursor = model.cursor if isinstance(model.cursor, Lay) and model.cursor.card == card else None
        hue = NUMBER_HUES[card.number]
        edge, rails = (
            (Ink(hue), PLAIN.on(hue)) if card in model.playable or not model.ending else (FAINT, FAINT)
        )
        canvas.box(x, y, width, height, CURSOR if cursor else edge, heavy=bool(cursor), fill=rails.paper)
        turn = TURNS[cursor.way if cursor else "left"] if card.curve else 0
        inside = x + 1, y + 1, width - 2, height - 2
        draw_rails(canvas, inside, (model.heading, (model.heading + turn) % 4), rails, card.broken)
        star = "★" if isinstance(model.marked, Lay) and model.marked.card == card else ""
        canvas.write(x + 1, y, card_label(card) + star, bold(edge.colour))
        if (copies := (model.cards or ()).count(card)) > 1:
            canvas.write(x + width - 3, y + height - 1, f"x{copies}", BOLD)
        canvas.clickable(*box, card)
