"""A sketch as the network reads it. Every feature is capped, so that no components take it far astray."""

from functools import lru_cache

from ..components import HIGHEST_NUMBER, Cards
from .sketch import Numbers, Sketch

Features = tuple[float, ...]

MOST_PLAYERS = 4
NUMBERS = range(1, HIGHEST_NUMBER + 1)
DEPTH = 4  # how far down a pile, and along the track, the network sees


def features(now: Sketch) -> Features:
    back, unseen = now.track[:DEPTH], max(1, sum(now.unseen))
    found = (
        *_clock(now.turns_left, now.turn, len(now.piles)),
        *_track(back, min(now.behind, DEPTH), now.ahead[:DEPTH]),
        *_hand(now.hand),
        *[HIGHEST_NUMBER * now.unseen[number] / unseen - 1 for number in NUMBERS],
    )
    for pile, held in zip(now.piles, now.hand_sizes, strict=True):
        found += _seat(pile[:DEPTH], back, min(held, 6))
    return found + _EMPTY_SEAT * (MOST_PLAYERS - len(now.piles))


@lru_cache(maxsize=1024)
def _clock(turns_left: int, turn: int, players: int) -> Features:
    turns = [(turns_left - (seat - turn) % players + players - 1) // players for seat in range(players)]
    return (
        *[float(players == each) for each in range(2, MOST_PLAYERS + 1)],
        *[float(turn == seat) for seat in range(MOST_PLAYERS)],
        *[float(turns_left > each) for each in range(8)],
        min(turns_left, 30) / 10,
        # Whoever gets a turn more than the others draws a card more.
        *[float(own > min(turns)) for own in turns],
        *[0.0] * (MOST_PLAYERS - players),
    )


@lru_cache(maxsize=4096)
def _track(back: Numbers, behind: int, ahead: tuple[bool, ...]) -> Features:
    cards = (*back, 0, 0, 0)[:DEPTH]
    return (
        *[float(card == number) for card in cards[:3] for number in NUMBERS],
        cards[3] / 2,
        *[cards[place] / 2 if cards[place] == cards[place + 1] else 0.0 for place in range(3)],
        *[float(behind > each) for each in range(DEPTH)],
        *[float(len(ahead) > each) for each in range(DEPTH)],
        *map(float, (*ahead, False, False, False)[:3]),
    )


@lru_cache(maxsize=1024)
def _hand(hand: Cards) -> Features:
    numbers = [card.number for card in hand]
    return (
        *[float(numbers.count(number) > each) for number in NUMBERS for each in range(3)],
        *[float(any(card.broken and card.number == number for card in hand)) for number in NUMBERS],
    )


@lru_cache(maxsize=8192)
def _seat(pile: Numbers, back: Numbers, held: int) -> Features:
    top = (*pile, 0, 0, 0, 0)[:DEPTH]
    cancelled = [0.0] * 3
    for place, (mine, theirs) in enumerate(zip(top[:3], back, strict=False)):
        if mine != theirs:
            break
        cancelled[place] = mine / 2
    return (
        *[float(top[0] == number) for number in NUMBERS],
        *[card / 2 for card in top[1:]],
        *cancelled,
        *[top[0] / 2 if back[place : place + 1] == top[:1] else 0.0 for place in (1, 2, 3)],
        *[top[1] / 2 if back[place : place + 1] == top[1:2] else 0.0 for place in (0, 2)],
        held / 2,
    )


_EMPTY_SEAT = _seat((), (), 0)
