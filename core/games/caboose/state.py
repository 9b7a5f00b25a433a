"""A game of Loose Caboose, and what one seat sees of it."""

from msgspec import Struct

from ... import base
from .components import Card, Cards, points
from .track import Track


class PenaltyPile(Struct, frozen=True):
    face_down: Cards = ()
    face_up: Cards = ()  # bottom to top

    @property
    def points(self) -> int:
        return points(self.face_down) + points(self.face_up)

    def topped(self, card: Card) -> tuple["PenaltyPile", Cards]:
        """Return the pile after taking `card` face up, and the pair that cancelled, if any."""
        if self.face_up and self.face_up[-1].number == card.number:
            return PenaltyPile(self.face_down, self.face_up[:-1]), (self.face_up[-1], card)
        return PenaltyPile(self.face_down, (*self.face_up, card)), ()


class State(Struct, frozen=True):
    seed: str
    track: Track
    hands: tuple[Cards, ...]
    piles: tuple[PenaltyPile, ...]
    draw_pile: Cards  # top first
    box: Cards
    turn: int
    discards: Cards = ()
    turns_played: int = 0
    laid: int = 0  # the number on the cards laid this turn, or 0
    last_turn: bool = False
    over: bool = False
    dice: tuple[int, ...] = ()  # what the turn before rolled


class View(base.View, frozen=True):
    track: Track
    hands: tuple[Cards | None, ...]  # None where secret
    hand_sizes: tuple[int, ...]
    piles: tuple[PenaltyPile, ...]
    draw_pile: int
    discards: Cards
    laid: int
    last_turn: bool
    dice: tuple[int, ...]

    @property
    def hand(self) -> Cards:
        return () if self.seat is None else self.hands[self.seat] or ()

    @property
    def pile(self) -> PenaltyPile:
        """The pile of the seat whose turn it is."""
        return self.piles[self.turn or 0]

    def cards_in_sight(self) -> list[Card]:
        return [
            *(piece.card for piece in self.track.pieces),
            *(card for hand in self.hands for card in hand or ()),
            *(card for pile in self.piles for card in pile.face_down + pile.face_up),
            *self.discards,
        ]
