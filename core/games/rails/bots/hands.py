"""What a player's next hand is likely to hold, from what can be seen of their cards."""

from functools import lru_cache
from math import comb
from typing import NamedTuple

from ..components import ROLES, Role
from ..state import Cards, Player

Counts = tuple[int, ...]  # of cards, by role


class Outlook(NamedTuple):
    expected: tuple[float, ...]  # cards of each role
    any_of: tuple[float, ...]  # the chance of at least one, for each role
    delivers: tuple[tuple[int, float], ...]  # each number of Deliver cards, and its chance
    later: float  # the share of Deliver cards in the deck that is left


@lru_cache(maxsize=4096)
def counts(cards: Cards) -> Counts:
    return tuple([cards.count(role) for role in ROLES])


def next_hand(player: Player, known: Cards, size: int) -> Outlook:
    """The hand of this size that will hold the `known` cards. The others come from those not yet seen."""
    return _next_hand(counts(player.cards), counts(player.discards + player.played), counts(known), size)


def next_card(player: Player, hand: Cards) -> dict[Role, float]:
    """The chance of each card being drawn next. With no card to draw there are none."""
    seen = hand + player.discards + player.played
    deck = {role: player.cards.count(role) - seen.count(role) for role in ROLES}
    if not any(deck.values()):
        deck = {role: player.discards.count(role) for role in ROLES}
    return {role: deck[role] / sum(deck.values()) for role in ROLES if deck[role]}


@lru_cache(maxsize=8192)
def _next_hand(cards: Counts, spent: Counts, known: Counts, size: int) -> Outlook:
    deck = tuple([owned - gone - held for owned, gone, held in zip(cards, spent, known, strict=True)])
    if sum(known) + sum(deck) <= size:  # the whole deck is drawn, and the discards are shuffled
        known, deck = tuple([owned - gone for owned, gone in zip(cards, spent, strict=True)]), spent
    whole, deliver = sum(deck), ROLES.index("deliver")
    drawn = max(0, min(size - sum(known), whole))
    chances = [_chances(whole, wanted, drawn) for wanted in deck]
    return Outlook(
        tuple([held + drawn * wanted / (whole or 1) for held, wanted in zip(known, deck, strict=True)]),
        tuple([1.0 if held else 1 - each[0] for held, each in zip(known, chances, strict=True)]),
        tuple([(known[deliver] + more, chance) for more, chance in enumerate(chances[deliver]) if chance]),
        deck[deliver] / (whole or 1),
    )


@lru_cache(maxsize=4096)
def _chances(whole: int, wanted: int, drawn: int) -> list[float]:
    """The chance of drawing each number of the wanted cards."""
    ways = [comb(wanted, got) * comb(whole - wanted, drawn - got) for got in range(drawn + 1)]
    return [each / comb(whole, drawn) for each in ways]
