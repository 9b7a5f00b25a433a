"""The table at each moment of a roll or a pass: dice tumble, the caboose runs and tips, penalties travel."""

from typing import NamedTuple

from ....core.games.caboose.components import Card
from ....core.games.caboose.event_kinds import EventKind
from ....core.games.caboose.state import PenaltyPile, View
from ....core.games.caboose.track import Track
from ....core.grid import Cell
from .turns import Turn

# How long each act lasts beside the others. Together they are stretched to the animation's length.
TUMBLE, STEP, TIP, FLIGHT, VANISH = 2.5, 1.25, 1.0, 3.5, 1.5
STAGGER = 1.5  # from one penalty card's setting off to the next's


class Flight(NamedTuple):
    """A penalty card on its way. It crosses the table in the first half, and the piles in the second."""

    number: int
    face_down: bool
    source: Cell | None  # or else the draw pile
    progress: float


class Still(NamedTuple):
    track: Track
    pile: PenaltyPile  # the mover's
    tumbling: bool = False
    onward: float = 0.0  # how far the caboose is from its card to the next
    tipped: bool = False
    flights: tuple[Flight, ...] = ()
    vanishing: int | None = None  # the number of a pair that has just met


def still_of(before: View, after: View, turn: Turn, progress: float) -> Still:
    """What is to be seen when this share of a turn's ending has gone by."""
    track, _, short = before.track.advanced(sum(turn.dice) if turn.dice else 1)
    steps, cards = track.caboose - before.track.caboose, cards_taken(before, after, turn)
    tipped = bool(turn.dice and short)
    runs_at = TUMBLE if turn.dice else 0.0
    stops_at = runs_at + STEP * steps
    takes_at = stops_at + TIP if tipped else stops_at
    ends_at = takes_at + STAGGER * (len(cards) - 1) + FLIGHT + VANISH if cards else takes_at + TIP
    now = progress * ends_at
    if now < runs_at:
        return Still(before.track, before.pile, tumbling=True)
    if now < stops_at:
        made, onward = divmod((now - runs_at) / STEP, 1)
        return Still(before.track.advanced(int(made))[0], before.pile, onward=onward)
    return _taking(Still(track, before.pile, tipped=tipped), cards, turn, now - takes_at)


def _taking(still: Still, cards: list[Card], turn: Turn, now: float) -> Still:
    track, pile, vanishing = still.track, still.pile, None
    flights: list[Flight] = []
    for index, card in enumerate(cards):
        if (age := now - STAGGER * index) < 0:
            break
        source, face_down = None, turn.penalties[index] == EventKind.BROKEN
        if track.caboose:
            source, track = track.pieces[0].cell, track.shortened()[0]
        if age < FLIGHT:
            flights.append(Flight(card.number, face_down, source, age / FLIGHT))
        elif face_down:
            pile = PenaltyPile((card, *pile.face_down), pile.face_up)
        else:
            pile, pair = pile.topped(card)
            vanishing = card.number if pair else None
    return still._replace(track=track, pile=pile, flights=tuple(flights), vanishing=vanishing)


def cards_taken(before: View, after: View, turn: Turn) -> list[Card]:
    """A turn's penalty cards in order, found by taking them off the pile and the discards again."""
    pile, discards = after.piles[turn.seat], list(after.discards)
    if len(discards) != len(before.discards) + 2 * turn.pairs:
        return []  # the discards were shuffled to draw from, which leaves no trace of the order
    face_down, face_up = list(pile.face_down), list(pile.face_up)
    cards: list[Card] = []
    for kind in reversed(turn.penalties):
        if kind == EventKind.BROKEN:
            cards.append(face_down.pop(0))
        elif kind == EventKind.PENALTY:
            cards.append(face_up.pop())
        else:
            cards.append(discards.pop())
            face_up.append(discards.pop())
    return cards[::-1]
