"""What there is to know about each thing on a Loose Caboose table."""

from collections.abc import Iterator, Sequence

from ....core.games.caboose.components import Card, Cards, Components, points
from ....core.games.caboose.state import View
from ....core.wording import count
from ...widgets.board import Fact


def _numbers(cards: Cards) -> str:
    return " ".join(str(card.number) for card in cards) or "none"


def _about(card: Card) -> list[str]:
    facts = [
        f"Lay it to roll {count(card.number, 'die', 'dice')}. In a pile, or in your hand at the end, "
        f"it is {count(card.number, 'penalty point')}.",
        "A curve turns left or right, as you choose." if card.curve else "A straight goes on ahead.",
    ]
    if card.broken:
        facts.append("Broken track: whoever moves the caboose onto it takes a card face down.")
    return facts


def facts(components: Components, view: View, names: Sequence[str]) -> Iterator[Fact]:
    for card in dict.fromkeys(view.hand):
        yield Fact(card, f"Your {'curved' if card.curve else 'straight'} {card.name}", _about(card))
    faces = ", ".join(map(str, components.die))
    yield Fact(
        "dice", "The dice", [f"Each die has these wheels on its faces: {faces}.", "A wheel is one step."]
    )
    for seat, pile in enumerate(view.piles):
        yield Fact(
            ("pile", seat),
            f"Pile: {names[seat]}",
            [
                f"Face up, bottom to top: {_numbers(pile.face_up)}. Only the top card can be cancelled.",
                f"Face down, for good: {_numbers(pile.face_down)}.",
                f"That is {count(pile.points, 'point')}. Cards in hand: {view.hand_sizes[seat]}.",
            ],
        )
    left = count(view.draw_pile, "card")
    yield Fact("draw", "Draw pile", [f"{left}. Whoever empties it has the last turn."])
    cancelled = count(points(view.discards), "point")
    yield Fact("discards", "Discards", [f"{_numbers(view.discards)}: {cancelled} cancelled."])
    for index, piece in enumerate(view.track.pieces):
        if index < view.track.caboose:
            where = f"Penalties come from the back, so this is number {index + 1} in line."
        elif index > view.track.caboose:
            where = f"It is {count(index - view.track.caboose, 'step')} ahead of the caboose."
        else:
            where = "The caboose is on it."
        title = f"Track {index + 1}: a {piece.card.name}"
        yield Fact(("track", index), title, [where, *_about(piece.card)[2:]])
