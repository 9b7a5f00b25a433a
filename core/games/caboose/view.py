"""What a seat sees, and what follows from that alone."""

from collections import Counter

from ...chance import Chance
from ...game import Score, Standing
from ...wording import count
from .components import Components, points
from .moves import Move, Pass, Roll, lays
from .rules import deal
from .state import State, View


def view(state: State, seat: int | None) -> View:
    return View(
        seat=seat,
        turn=None if state.over else state.turn,
        turns_played=state.turns_played,
        track=state.track,
        hands=tuple([hand if state.over or n == seat else None for n, hand in enumerate(state.hands)]),
        hand_sizes=tuple(map(len, state.hands)),
        piles=state.piles,
        draw_pile=len(state.draw_pile),
        discards=state.discards,
        laid=state.laid,
        last_turn=state.last_turn,
        dice=state.dice,
    )


def legal_moves(view: View) -> list[Move]:
    if view.turn is None or view.turn != view.seat:
        return []
    return [*lays(view.track, view.hand, view.laid), Roll() if view.laid else Pass()]


def imagine(components: Components, view: View, chance: Chance) -> State:
    unseen = Counter(components.deck()) - Counter(view.cards_in_sight())
    sizes = tuple(size if hand is None else 0 for hand, size in zip(view.hands, view.hand_sizes, strict=True))
    dealt, rest = deal(chance.shuffled(unseen.elements(), "unseen"), sizes)
    return State(
        seed=chance.fork("seed").seed,
        track=view.track,
        hands=tuple(hand or made_up for hand, made_up in zip(view.hands, dealt, strict=True)),
        piles=view.piles,
        draw_pile=rest[: view.draw_pile],
        box=rest[view.draw_pile :],
        turn=view.turn or 0,
        discards=view.discards,
        turns_played=view.turns_played,
        laid=view.laid,
        last_turn=view.last_turn,
        over=view.turn is None,
        dice=view.dice,
    )


def standing(view: View) -> Standing:
    """The scores so far. Hands count only once the game is over and they are open."""
    over = view.turn is None
    scores: list[Score] = []
    for pile, hand in zip(view.piles, view.hands, strict=True):
        held = hand if over and hand else ()
        parts = ("Face up", points(pile.face_up)), ("Face down", points(pile.face_down))
        cards = len(pile.face_up + pile.face_down + held)
        rank = -pile.points - points(held), -cards
        if over:
            scores.append(Score((*parts, ("Hand", points(held))), rank, count(cards, "card")))
        else:
            scores.append(Score(parts, rank))
    progress = "Game over" if over else "Last turn" if view.last_turn else f"Draw pile {view.draw_pile}"
    return Standing(tuple(scores), progress, over)
