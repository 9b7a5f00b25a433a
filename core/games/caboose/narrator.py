"""How Loose Caboose is told."""

from ...narrator import Narrator
from ...wording import listed
from .state import View


class CabooseNarrator(Narrator[View]):
    def what_scored(self, view: View, seat: int) -> str:
        pile = view.piles[seat]
        places = {"face up": pile.face_up, "face down": pile.face_down, "left in hand": view.hands[seat]}
        held = [
            f"{listed(f'a {number}' for number in sorted(card.number for card in cards))} {place}"
            for place, cards in places.items()
            if cards
        ]
        return "; ".join(held) or "not one penalty card"
