"""How a game starts, and what each move does."""

from collections.abc import Iterator
from itertools import cycle

from msgspec.structs import replace

from ...chance import Chance
from ...events import Event, Events
from ...game import IllegalMove, Setup
from ...tuples import put, without
from ...wording import count
from .components import FIRST_HAND, FIRST_TRACK, Card, Cards, Components
from .event_kinds import EventKind
from .moves import Lay
from .state import PenaltyPile, State
from .track import Track, Way

Result = tuple[State, Events]


def start(components: Components, setup: Setup) -> Result:
    chance = Chance(setup.seed)
    deck = chance.shuffled(components.deck(), "deck")
    track = Track(caboose=1)
    bends: Iterator[Way] = cycle(("left", "right"))
    for card in deck[:FIRST_TRACK]:
        track = track.extended(card, next(bends) if card.curve else "straight")
    boxed = FIRST_TRACK + components.boxed.of(setup.players)
    hands, draw_pile = deal(deck[boxed:], (FIRST_HAND,) * setup.players)
    first = chance.below(setup.players, "first")
    piles = (PenaltyPile(),) * setup.players
    state, events = _draw(State(setup.seed, track, hands, piles, draw_pile, deck[FIRST_TRACK:boxed], first))
    return state, (Event(EventKind.START, (first, " went first.")), *events)


def deal(deck: Cards, sizes: tuple[int, ...]) -> tuple[tuple[Cards, ...], Cards]:
    """Return hands of these sizes, and the rest of the deck."""
    hands: list[Cards] = []
    for size in sizes:
        hands.append(tuple(sorted(deck[:size])))
        deck = deck[size:]
    return tuple(hands), deck


def objection(track: Track, hand: Cards, laid: int, move: Lay) -> str | None:
    """Say why a card cannot be laid, if it cannot."""
    card = move.card
    if card not in hand:
        return f"You hold no {'curved' if card.curve else 'straight'} {card.name}."
    if laid and card.number != laid:
        return f"All the cards of one turn share a number, and you have laid a {laid}."
    if card.curve == (move.way == "straight"):
        return "A straight goes ahead, and a curve turns left or right."
    if move.way not in track.open_ways():
        return "That would leave the track with no way to go on."
    return None


def lay(state: State, move: Lay) -> Result:
    seat, card = state.turn, move.card
    if reason := objection(state.track, state.hands[seat], state.laid, move):
        raise IllegalMove(reason)
    hands = put(state.hands, seat, without(state.hands[seat], card))
    state = replace(state, track=state.track.extended(card, move.way), hands=hands, laid=card.number)
    return state, (Event(EventKind.LAY, (seat, f" laid a {card.name}.")),)


def roll(components: Components, state: State) -> Result:
    if not state.laid:
        raise IllegalMove("Lay a card first: its number is how many dice you roll.")
    chance = Chance(state.seed)
    dice = [chance.pick(components.die, "die", state.turn, state.turns_played, n) for n in range(state.laid)]
    return run_caboose(state, tuple(dice))


def run_caboose(state: State, dice: tuple[int, ...]) -> Result:
    """Finish a turn in which these dice were rolled."""
    track, broken, short = state.track.advanced(sum(dice))
    ending = f" and derailed, {short} short." if short else " and stayed on track."
    rolled = Event(EventKind.ROLL, (state.turn, f" rolled {count(sum(dice), 'wheel')}{ending}"), True, dice)
    return _end_turn(replace(state, track=track, dice=dice), rolled, broken, short)


def pass_turn(state: State) -> Result:
    if state.laid:
        raise IllegalMove("You have laid track, so you must roll.")
    track, broken, _ = state.track.advanced(1)
    return _end_turn(
        replace(state, track=track, dice=()), Event(EventKind.PASS, (state.turn, " passed.")), broken, 1
    )


def _end_turn(state: State, cause: Event, face_down: int, face_up: int) -> Result:
    events = [cause]
    for taken in range(face_down + face_up):
        blind = state.track.caboose == 0
        state, card = _next_penalty(state, taken)
        if card is None:
            events.append(Event(EventKind.LAPSE, ("No cards were left, so the rest of the penalty lapsed.",)))
            break
        state, event = _take(state, card, taken < face_down, blind)
        events.append(event)
    state = replace(state, laid=0, turns_played=state.turns_played + 1)
    if state.last_turn:
        return replace(state, over=True), (
            *events,
            Event(EventKind.END, ("Hands join the piles. Game over.",), True),
        )
    state, drawn = _draw(replace(state, turn=(state.turn + 1) % len(state.hands)))
    return state, (*events, *drawn)


def _next_penalty(state: State, taken: int) -> tuple[State, Card | None]:
    """Take a card from the back of the track, or failing that from the draw pile."""
    if state.track.caboose:
        track, card = state.track.shortened()
        return replace(state, track=track), card
    if not state.draw_pile:
        shuffled = Chance(state.seed).shuffled(state.discards, "discards", taken)
        state = replace(state, draw_pile=shuffled, discards=())
    return _top_card(state) if state.draw_pile else (state, None)


def _take(state: State, card: Card, face_down: bool, blind: bool) -> tuple[State, Event]:
    seat, pile = state.turn, state.piles[state.turn]
    cancelled: Cards = ()
    if face_down:
        pile = replace(pile, face_down=(card, *pile.face_down))
        kind, words = EventKind.BROKEN, f" hit broken track and took a {card.number} face down."
    else:
        pile, cancelled = pile.topped(card)
        source = " from the draw pile" if blind else ""
        kind, words = EventKind.PENALTY, f" took a {card.number}{source}."
        if cancelled:
            kind, words = EventKind.CANCEL, f" cancelled a {card.number} with a {card.number}{source}!"
    state = replace(state, piles=put(state.piles, seat, pile), discards=state.discards + cancelled)
    return state, Event(kind, (seat, words), blind)


def _top_card(state: State) -> tuple[State, Card]:
    rest = state.draw_pile[1:]
    return replace(state, draw_pile=rest, last_turn=state.last_turn or not rest), state.draw_pile[0]


def _draw(state: State) -> Result:
    state, card = _top_card(state)
    seat = state.turn
    state = replace(state, hands=put(state.hands, seat, tuple(sorted((*state.hands[seat], card)))))
    drew = Event(EventKind.DRAW, (seat, f" drew a {card.name}."), True, (), seat, (seat, " drew a card."))
    if state.last_turn:
        return state, (drew, Event(EventKind.LAST, ("The draw pile is empty: this is the last turn.",)))
    return state, (drew,)
