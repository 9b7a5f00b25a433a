"""The moves, and their text: `lay 3`, `lay 2 left`, `lay broken 4`, `roll`, `pass`."""

import re
from typing import ClassVar

from ... import base, game
from .components import Card, Cards
from .track import Track, Way


class Lay(base.Move, frozen=True):
    card: Card
    way: Way = "straight"

    def __str__(self) -> str:
        return f"lay {self.card.name} {self.way}".removesuffix(" straight")


class Roll(base.Move, frozen=True):
    is_roll: ClassVar[bool] = True

    def __str__(self) -> str:
        return "roll"


class Pass(base.Move, frozen=True):
    def __str__(self) -> str:
        return "pass"


Move = Lay | Roll | Pass


def lays(track: Track, hand: Cards, laid: int) -> list[Lay]:
    """The cards of a hand that fit now, each way that it fits."""
    cards = [card for card in dict.fromkeys(hand) if laid in (0, card.number)]
    ways = track.open_ways() if cards else []
    return [Lay(card, way) for card in cards for way in ways if card.curve == (way != "straight")]


def parse(text: str) -> Move:
    words = " ".join(text.lower().split())
    if words in ("roll", "pass"):
        return Roll() if words == "roll" else Pass()
    if not (found := re.fullmatch(r"lay (broken )?([0-9])(?: (straight|left|right))?", words)):
        raise game.IllegalMove("That is not a move. Moves look like: lay 3, lay 2 left, roll, pass.")
    way: Way = "left" if found[3] == "left" else "right" if found[3] == "right" else "straight"
    return Lay(Card(int(found[2]), way != "straight", bool(found[1])), way)
