"""How Loose Caboose is told."""

from ...wording import listed
from .state import View


def what_scored(view: View, seat: int) -> str:
    pile = view.piles[seat]
    places = {"face up": pile.face_up, "face down": pile.face_down, "left in hand": view.hands[seat]}
    held = [
        f"{listed(f'a {number}' for number in sorted(card.number for card in cards))} {place}"
        for place, cards in places.items()
        if cards
    ]
    return "; ".join(held) or "not one penalty card"
