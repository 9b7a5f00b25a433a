"""A position between turns, cut down to the numbers that bear on the score, and quick to play on from."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import Struct

from ....chance import Chance
from ....tuples import added, put
from ..components import HIGHEST_NUMBER, Cards, Components, points
from ..odds import wheel_chances
from ..state import View
from .turn_search import Plan

Numbers = tuple[int, ...]
AVERAGE_CARD = (1 + HIGHEST_NUMBER) / 2


class Sketch(Struct, frozen=True):
    """A position as plain numbers. Seats are counted from the viewer."""

    track: Numbers  # back to front
    behind: int
    ahead: tuple[bool, ...]  # whether each card in front of the caboose is broken
    piles: tuple[Numbers, ...]  # face up, top first
    penalties: Numbers
    hand: Cards
    hand_sizes: Numbers
    unseen: Numbers  # how many cards of each number
    turn: int
    turns_left: int  # with this one, if nobody draws a penalty

    @property
    def scores(self) -> list[float]:
        """Each seat's points if the game ended now, taking secret cards as average ones."""
        held = [points(self.hand), *[size * AVERAGE_CARD for size in self.hand_sizes[1:]]]
        return [penalty + hand for penalty, hand in zip(self.penalties, held, strict=True)]


def sketch(components: Components, view: View) -> Sketch:
    seat, track = view.seat or 0, view.track
    piles = view.piles[seat:] + view.piles[:seat]
    unseen = [0] * (HIGHEST_NUMBER + 1)
    for cards in components.cards:
        unseen[cards.number] += cards.straights + cards.curves + cards.broken_straights + cards.broken_curves
    for card in view.cards_in_sight():
        unseen[card.number] -= 1
    return Sketch(
        track=tuple([piece.card.number for piece in track.pieces]),
        behind=track.caboose,
        ahead=tuple([piece.card.broken for piece in track.pieces[track.caboose + 1 :]]),
        piles=tuple([tuple([card.number for card in reversed(pile.face_up)]) for pile in piles]),
        penalties=tuple([pile.points for pile in piles]),
        hand=view.hand,
        hand_sizes=view.hand_sizes[seat:] + view.hand_sizes[:seat],
        unseen=tuple(unseen),
        turn=((view.turn or 0) - seat) % len(piles),
        turns_left=view.draw_pile + 1,
    )


def blind_draws(now: Sketch, discards: Cards, deals: int, chance: Chance) -> list[Numbers]:
    """Orders in which penalties might be drawn. One shuffle is cut evenly, so that few orders are fair."""
    unseen = chance.shuffled(
        [number for number, left in enumerate(now.unseen) for _ in range(left)], "unseen"
    )
    thrown = chance.shuffled([card.number for card in discards], "discards")
    cuts = [deal * len(unseen) // deals for deal in range(deals)]
    orders: list[Numbers] = []
    for deal, cut in enumerate(cuts):
        split = deal * len(thrown) // deals
        orders.append((unseen[cut:] + unseen[:cut])[: now.turns_left - 1] + thrown[split:] + thrown[:split])
    return orders


def endings(
    now: Sketch, plan: Plan, die: Numbers, draws: Sequence[Numbers]
) -> Iterator[tuple[Sketch, float]]:
    """Each way that the viewer's turn can end, with its likelihood."""
    pieces = plan.track.pieces
    track = tuple([piece.card.number for piece in pieces])
    ahead = tuple([piece.card.broken for piece in pieces[now.behind + 1 :]])
    for wheels, likelihood in (wheel_chances(die, plan.dice) if plan.dice else {1: 1.0}).items():
        made = min(wheels, len(ahead))
        buried = sum(ahead[:made])
        owed = buried + (wheels - made if plan.dice else 1)
        lifted = min(owed, now.behind + made)
        blind = Counter([order[: owed - lifted] for order in draws]) if owed > lifted else {(): len(draws)}
        for drawn, times in blind.items():
            pile, cost = _taken(now.piles[0], track[:lifted] + drawn, buried)
            unseen = now.unseen
            for number in drawn[: now.turns_left - 1]:
                unseen = added(unseen, number, -1)
            turns_left = max(0, now.turns_left - 1 - len(drawn))
            after = Sketch(
                track=track[lifted:],
                behind=now.behind + made - lifted,
                ahead=ahead[made:],
                piles=put(now.piles, 0, pile),
                penalties=added(now.penalties, 0, cost),
                hand=plan.hand,
                hand_sizes=(len(plan.hand), now.hand_sizes[1] + min(turns_left, 1), *now.hand_sizes[2:]),
                unseen=unseen,
                turn=1,
                turns_left=turns_left,
            )
            yield after, likelihood * times / len(draws)


def _taken(pile: Numbers, cards: Numbers, buried: int) -> tuple[Numbers, int]:
    """The pile after taking these cards, the first `buried` of them face down, and the points gained."""
    cost = sum(cards[:buried])
    for number in cards[buried:]:
        if pile and pile[0] == number:
            pile, cost = pile[1:], cost - number
        else:
            pile, cost = (number, *pile), cost + number
    return pile, cost
