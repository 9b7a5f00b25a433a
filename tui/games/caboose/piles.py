"""Everyone's penalty piles."""

from typing import NamedTuple

from ....core.caboose.state import PenaltyPile
from ....styles.inks import BOLD, CURSOR, DIM, FAINT, Ink, bold, seat_colour
from ...widgets.canvas import Canvas, Span, short_name, width_of
from ...widgets.panel import Panel
from .cards import NUMBER_HUES


class PilesModel(NamedTuple):
    names: tuple[str, ...]
    piles: tuple[PenaltyPile, ...]
    hand_sizes: tuple[int, ...]
    turn: int | None
    changed: frozenset[int]


class Piles(Panel[PilesModel]):
    TITLE = "Penalty piles"

    def draw(self, canvas: Canvas, model: PilesModel) -> None:
        for seat, (name, pile) in enumerate(zip(model.names, model.piles, strict=True)):
            y = 2 * seat
            pointer = ("►" if seat == model.turn else " ", CURSOR)
            canvas.line(0, y, [pointer, (short_name(name, canvas.width - 10), bold(seat_colour(seat)))])
            dot = ("• " if seat in model.changed else "", CURSOR)
            canvas.right(y, [dot, (str(pile.points), BOLD), (" pts", DIM)])
            held = [(f" hand {model.hand_sizes[seat]}", DIM)]
            cards: list[Span] = [(f"▒{card.number} ", DIM) for card in pile.face_down]
            cards += [(f"{card.number} ", Ink(NUMBER_HUES[card.number])) for card in pile.face_up[:-1]]
            cards += [(f"[{card.number}]", bold(NUMBER_HUES[card.number])) for card in pile.face_up[-1:]]
            while len(cards) > 2 and width_of([*cards, *held]) >= canvas.width:
                cards[:2] = [("… ", DIM)]
            canvas.line(1, y + 1, cards or [("empty", FAINT)])
            canvas.right(y + 1, held)
            canvas.clickable(0, y, canvas.width, 2, ("pile", seat))
