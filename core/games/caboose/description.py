"""The table of Loose Caboose, in words."""

from collections.abc import Iterator
from functools import lru_cache

from ...description import Cards as CardsPanel
from ...description import Description, Facts, Item, Phrase, Token, sentences, totals
from ...grid import NORTH
from ...wording import count, listed
from .components import Card, Cards, Components, points
from .moves import lays
from .state import PenaltyPile, View
from .track import Piece, Track
from .view import standing

PENALTIES_NAMED = 3  # with each turn's question
BROKEN = ("Broken track: whoever moves the caboose onto it takes a card face down.",)


def describe(components: Components, view: View) -> Description:
    faces = ", ".join(map(str, components.die))
    about_dice = (f"Each die has these wheels on its faces: {faces}.",), ("A wheel is one step.",)
    panels = (
        CardsPanel("hand", "Your hand", tuple(_held(card, view.hand) for card in dict.fromkeys(view.hand))),
        CardsPanel("roll", "Last roll", tuple(_rolled(view.dice))),
        Facts("dice", "Dice", (Item("dice", ("The dice",), (f"each has {faces} wheels",), about_dice),)),
        Facts("piles", "Piles", tuple(_piles(view))),
        CardsPanel("track", "Track, from back to front", tuple(_track(view.track))),
    )
    return Description(_summary(view), _question(view), panels)


def instruction(view: View) -> str:
    """Tell the mover what to do next."""
    if not view.laid:
        step = "Lay a card: its number is the dice you roll. Or pass."
        return f"Last turn! {step}" if view.last_turn else step
    roll = f"roll {count(view.laid, 'die', 'dice')}."
    return f"Lay another {view.laid}, or {roll}" if lays(view.track, view.hand, view.laid) else f"Now {roll}"


def shape(card: Card) -> str:
    return f"{'curved' if card.curve else 'straight'} {card.name}"


def next_penalties(track: Track) -> list[int]:
    """The numbers that penalties would take from the track, in order. The front card always stays."""
    return [piece.card.number for piece in track.pieces[:-1]]


def _summary(view: View) -> Phrase:
    scores = totals([score.total for score in standing(view).scores])
    if view.turn is None:
        return sentences("The game is over.", scores, "The lowest wins.")
    hand = [] if view.seat is None else [_hand(view)]
    left = "This is the last turn." if view.last_turn else f"{count(view.draw_pile, 'card')} left to draw."
    return sentences(scores, "The lowest wins.", left, *_stakes(view), *hand)


def _question(view: View) -> Phrase:
    if view.turn is None:
        return ()
    if view.laid:
        # With no other card to lay, nothing is left to decide.
        return (_room(view.track),) if lays(view.track, view.hand, view.laid) else ()
    told = [_room(view.track)] if _penalties_are_remote(view) else list(_stakes(view))
    # The choices name each card that fits, so the hand is told only if it has more than those.
    if len({move.card.name for move in lays(view.track, view.hand, 0)}) < len(view.hand):
        told.append(_hand(view))
    if view.turns_played < len(view.piles):
        return sentences(*told, instruction(view))
    return sentences("Last turn!", *told) if view.last_turn else sentences(*told)


def _penalties_are_remote(view: View) -> bool:
    """Whether there is a step for each die of any card held, nothing broken, and nothing to cancel."""
    if view.seat is None or view.piles[view.seat].face_up:
        return False
    ahead = [piece.card for piece in view.track.pieces[view.track.caboose + 1 :]]
    is_sound = not any(card.broken for card in (*ahead, *view.hand))
    return is_sound and all(card.number <= view.track.room for card in view.hand)


def _hand(view: View) -> str:
    return f"You hold {listed(card.name for card in view.hand)}."


def _stakes(view: View) -> Iterator[str]:
    """The room on the track, what the next penalties would be, and what they could cancel."""
    yield _room(view.track)
    if numbers := next_penalties(view.track)[:PENALTIES_NAMED]:
        yield f"Next {'penalties' if len(numbers) > 1 else 'penalty'} {', '.join(map(str, numbers))}."
    if view.seat is not None and (face_up := view.piles[view.seat].face_up):
        yield f"Your top card is {face_up[-1].number}."


def _room(track: Track) -> str:
    room = f"Room for {count(track.room, 'step')}" if track.room else "No room"
    ahead = track.pieces[track.caboose + 1 :]
    if holes := [step for step, piece in enumerate(ahead, start=1) if piece.card.broken]:
        return f"{room}, broken at {listed(holes)}."
    return f"{room}."


def _held(card: Card, hand: Cards) -> Item:
    dice, penalty = count(card.number, "die", "dice"), count(card.number, "penalty point")
    details = (
        (f"Lay it to roll {dice}. In a pile, or in your hand at the end, it is {penalty}.",),
        ("A curve turns left or right, as you choose." if card.curve else "A straight goes on ahead.",),
        *([BROKEN] if card.broken else []),
    )
    brief = (f"{copies} of them",) if (copies := hand.count(card)) > 1 else ()
    sprite = _sprite(card, NORTH, NORTH + card.curve)
    return Item(card, (f"Your {shape(card)}",), brief, details, sprite, caption=((dice,), brief))


def _sprite(card: Card, heading_in: int, heading_out: int, *, caboose: bool = False) -> str:
    return f"track {card.number} {heading_in} {heading_out}{' broken' * card.broken}{' caboose' * caboose}"


def _rolled(dice: tuple[int, ...]) -> Iterator[Item]:
    for place, wheels in enumerate(dice):
        yield Item(("roll", place), (count(wheels, "wheel"),), sprite=f"wheels {wheels}")


def _piles(view: View) -> Iterator[Item]:
    for seat, pile in enumerate(view.piles):
        yield _pile(seat, pile, view.hand_sizes[seat])
    left, cancelled = count(view.draw_pile, "card"), f"{count(points(view.discards), 'point')} cancelled"
    yield Item("draw", ("Draw pile",), (left,), ((f"{left}. Whoever empties it has the last turn.",),))
    yield Item("discards", ("Discards",), (cancelled,), ((f"{_numbers(view.discards)}: {cancelled}.",),))


def _pile(seat: int, pile: PenaltyPile, held: int) -> Item:
    worth = count(pile.points, "point")
    top = f"face up from the top {_numbers(pile.face_up[::-1])}" if pile.face_up else "none face up"
    details = (
        (f"Face up, bottom to top: {_numbers(pile.face_up)}. Only the top card can be cancelled.",),
        (f"Face down, for good: {_numbers(pile.face_down)}.",),
        (f"That is {worth}. Cards in hand: {held}.",),
    )
    cards = (
        *(Token("sprite", f"face-down {card.number}") for card in pile.face_down),
        *(Token("sprite", f"face-up {card.number}") for card in pile.face_up),
    )
    brief, caption = (f"{worth}; {top}; {held} in hand",), (cards or ("No penalties",), (f"{held} in hand",))
    return Item(("pile", seat), ("Pile: ", seat), brief, details, owner=seat, caption=caption)


def _track(track: Track) -> Iterator[Item]:
    for index, piece in enumerate(track.pieces):
        # A card that is behind the caboose reads the same however far behind it is.
        yield _piece(piece, index, max(-1, index - track.caboose))


@lru_cache(maxsize=4096)
def _piece(piece: Piece, index: int, steps_ahead: int) -> Item:
    if steps_ahead < 0:
        where = f"Penalties come from the back, so this is number {index + 1} in line."
    elif steps_ahead > 0:
        where = f"It is {count(steps_ahead, 'step')} ahead of the caboose."
    else:
        where = "The caboose is on it."
    name = f"Track {index + 1}: a {piece.card.name}"
    brief = () if steps_ahead else ("under the caboose",)
    details = ((where,), BROKEN) if piece.card.broken else ((where,),)
    sprite = _sprite(piece.card, piece.heading_in, piece.heading_out, caboose=not steps_ahead)
    return Item(("track", index), (name,), brief, details, sprite, cell=piece.cell)


def _numbers(cards: Cards) -> str:
    return ", ".join(str(card.number) for card in cards) or "none"
