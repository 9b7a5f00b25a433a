"""The cards and the dice."""

from typing import Annotated

from msgspec import Meta, Struct

from ...components import Part, require

FIRST_TRACK = 3
FIRST_HAND = 2
# These two bounds keep the exact odds of a roll quick to work out.
HIGHEST_NUMBER = 4
MOST_WHEELS = 3

Count = Annotated[int, Meta(ge=0, le=30)]


class Card(Struct, frozen=True, order=True, array_like=True):
    number: int
    curve: bool = False
    broken: bool = False

    @property
    def name(self) -> str:
        return f"{'broken ' * self.broken}{self.number}"


Cards = tuple[Card, ...]


class CardsOfNumber(Part, frozen=True):
    number: Annotated[int, Meta(ge=1, le=HIGHEST_NUMBER)]
    straights: Count = 0
    curves: Count = 0
    broken_straights: Count = 0
    broken_curves: Count = 0


class Boxed(Part, frozen=True):
    two: Annotated[int, Meta(ge=0)]
    three: Annotated[int, Meta(ge=0)]
    four: Annotated[int, Meta(ge=0)]

    def of(self, players: int) -> int:
        return (self.two, self.three, self.four)[players - 2]


class Components(Part, frozen=True):
    die: Annotated[tuple[Annotated[int, Meta(ge=0, le=MOST_WHEELS)], ...], Meta(min_length=1, max_length=20)]
    cards: Annotated[tuple[CardsOfNumber, ...], Meta(max_length=HIGHEST_NUMBER)]
    boxed: Boxed

    def __post_init__(self) -> None:
        require(any(self.die), "die", "no face has a wheel, so the caboose could never roll")
        numbers = [cards.number for cards in self.cards]
        require(len(set(numbers)) == len(numbers), "cards", "one number is listed twice")
        for players, key in enumerate(("two", "three", "four"), start=2):
            needed = FIRST_TRACK + self.boxed.of(players) + players * (FIRST_HAND + 1)
            reason = (
                f"{key} players need {needed} cards to have a turn each, and there are {len(self.deck())}"
            )
            require(len(self.deck()) >= needed, f"cards and boxed.{key}", reason)

    def deck(self) -> Cards:
        return tuple(
            card
            for cards in self.cards
            for card, copies in (
                (Card(cards.number), cards.straights),
                (Card(cards.number, curve=True), cards.curves),
                (Card(cards.number, broken=True), cards.broken_straights),
                (Card(cards.number, curve=True, broken=True), cards.broken_curves),
            )
            for _ in range(copies)
        )


def points(cards: Cards) -> int:
    return sum([card.number for card in cards])
