"""How Loose Caboose is told."""

from msgspec.structs import replace

from ...description import Phrase
from ...events import Event, Events, fold
from ...wording import listed
from .event_kinds import EventKind
from .state import View


def recap(events: Events, seat: int) -> Phrase:
    """Every turn begins with a draw, and most rolls stay on track, so both go without saying."""

    def shortened(event: Event) -> Event:
        *start, end = event.words
        return replace(event, words=(*start, str(end).replace(" and stayed on track", "")))

    return fold(tuple(shortened(event) for event in events if event.kind != EventKind.DRAW), seat)


def what_scored(view: View, seat: int) -> str:
    pile = view.piles[seat]
    places = {"face up": pile.face_up, "face down": pile.face_down, "left in hand": view.hands[seat]}
    held = [
        f"{listed(f'a {number}' for number in sorted(card.number for card in cards))} {place}"
        for place, cards in places.items()
        if cards
    ]
    return "; ".join(held) or "not one penalty card"
