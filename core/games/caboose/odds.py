"""The exact odds and cost of a roll or a pass, from what a seat can see."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from operator import mul

from msgspec import Struct

from ...budget import Budget
from ...tuples import added
from ...wording import count, listed, percent
from .components import HIGHEST_NUMBER, Card, Components
from .state import View
from .track import Track

Counts = tuple[int, ...]  # how many cards there are of each number
NO_CARDS: Counts = (0,) * (HIGHEST_NUMBER + 1)

# So many draws are always quick to work out exactly.
FEW_DRAWS = 5


class Piles(Struct, frozen=True):
    """All that the cost of penalties from the draw pile depends on."""

    face_up: tuple[int, ...]  # the numbers on the mover's pile, bottom to top
    unseen: Counts
    left: int  # how many of the unseen cards are in the draw pile
    discards: Counts


class Penalty(Struct, frozen=True):
    """What a move of the caboose would do to the mover's pile."""

    short: int
    face_down: tuple[int, ...]
    cancels: tuple[int, ...]
    takes: tuple[int, ...]
    blind: int  # cards that would come from the draw pile
    cost: float  # expected penalty points; below zero is a gain

    @property
    def harmless(self) -> bool:
        return not (self.short or self.face_down or self.blind)

    def __str__(self) -> str:
        parts = [
            f"{verb} {' '.join(map(str, numbers))}"
            for verb, numbers in (
                ("buries", self.face_down),
                ("cancels", self.cancels),
                ("takes", self.takes),
            )
            if numbers
        ]
        if self.blind:
            parts.append(f"draws {count(self.blind, 'card')}")
        return ", ".join(parts) or "cancels out"


@lru_cache(maxsize=64)
def wheel_chances(die: tuple[int, ...], dice: int) -> dict[int, float]:
    """The chance of each total, lowest first."""
    if not dice:
        return {0: 1.0}
    totals: dict[int, float] = {}
    for total, chance in wheel_chances(die, dice - 1).items():
        for face in die:
            totals[total + face] = totals.get(total + face, 0) + chance / len(die)
    return dict(sorted(totals.items()))


class Odds:
    """The odds for the seat whose turn it is, as far as the viewer can know them."""

    def __init__(self, components: Components, view: View, budget: Budget | None = None) -> None:
        """With a budget, the costs of long derailments may be estimates."""
        self._die = components.die
        self._budget = budget or Budget()
        self._blind_costs: dict[tuple[int, Piles], float] = {}
        self._view = view
        self._discards = _counts(view.discards)
        seen = _counts(view.cards_in_sight())
        self._unseen = tuple(all_ - some for all_, some in zip(_counts(components.deck()), seen, strict=True))

    def of_roll(self, track: Track, dice: int) -> dict[Penalty, float]:
        """Each thing that can happen, with its chance, fewest wheels first."""
        chances: dict[Penalty, float] = {}
        for wheels, chance in wheel_chances(self._die, dice).items():
            penalty = self._penalty(*track.advanced(wheels))
            chances[penalty] = chances.get(penalty, 0) + chance
        return chances

    def cost_of_roll(self, track: Track, dice: int) -> float:
        return sum(penalty.cost * chance for penalty, chance in self.of_roll(track, dice).items())

    def of_pass(self) -> Penalty:
        track, broken, _ = self._view.track.advanced(1)
        return self._penalty(track, broken, 1)

    def _penalty(self, track: Track, broken: int, short: int) -> Penalty:
        known = [piece.card for piece in track.pieces[: min(track.caboose, broken + short)]]
        face_down = tuple(card.number for card in known[:broken])
        pile, discards = self._view.pile, self._discards
        cancels: list[int] = []
        takes: list[int] = []
        for card in known[broken:]:
            pile, pair = pile.topped(card)
            if pair:
                discards = added(discards, card.number, len(pair))
            if not pair:
                takes.append(card.number)
            elif takes:
                takes.pop()
            else:
                cancels.append(card.number)
        cost: float = sum(face_down) + sum(takes) - sum(cancels)
        if blind := broken + short - len(known):
            # The caboose has passed every broken card that it entered, so no blind card goes face down.
            top = tuple([card.number for card in pile.face_up[-blind:]])
            cost += self._blind_cost(blind, Piles(top, self._unseen, self._view.draw_pile, discards))
        return Penalty(short, face_down, tuple(cancels), tuple(takes), blind, cost)

    def _blind_cost(self, draws: int, piles: Piles) -> float:
        if (draws, piles) not in self._blind_costs:
            work = 3**draws
            if draws > FEW_DRAWS and work > self._budget.left:
                self._blind_costs[draws, piles] = rough_blind_cost(draws, piles)
            else:
                self._budget.spend(work)
                self._blind_costs[draws, piles] = blind_cost(draws, piles)
        return self._blind_costs[draws, piles]


def _counts(cards: Iterable[Card]) -> Counts:
    numbers = Counter([card.number for card in cards])
    return tuple([numbers[number] for number in range(HIGHEST_NUMBER + 1)])


@lru_cache(maxsize=256)
def blind_cost(draws: int, piles: Piles) -> float:
    """The exact expected cost of drawing penalties. There are at most 11, and each about triples the work."""
    return _draws_cost(draws, piles.face_up, piles.unseen, piles.left, piles.discards)


def rough_blind_cost(draws: int, piles: Piles) -> float:
    """Work out the first few cards, and take the rest to cost what the last two of those did."""
    few, two_fewer = blind_cost(FEW_DRAWS, piles), blind_cost(FEW_DRAWS - 2, piles)
    return few + (draws - FEW_DRAWS) * (few - two_fewer) / 2


def _draws_cost(draws: int, top: tuple[int, ...], unseen: Counts, left: int, discards: Counts) -> float:
    if not left:
        unseen, left, discards = discards, sum(discards), NO_CARDS
    if not any(unseen):
        return 0.0
    if draws == 1:
        cancelled = top[-1] * unseen[top[-1]] if top else 0
        return (sum(map(mul, unseen, range(len(unseen)))) - 2 * cancelled) / sum(unseen)
    # Forgetting what cannot matter lets far more positions share one answer.
    if left >= draws:
        left, discards = draws, NO_CARDS
    return _next_draw_cost(draws, top[-draws:], unseen, left, discards)


@lru_cache(maxsize=8192)
def _next_draw_cost(draws: int, top: tuple[int, ...], unseen: Counts, left: int, discards: Counts) -> float:
    expected, cards = 0.0, sum(unseen)
    for number, copies in enumerate(unseen):
        if not copies:
            continue
        if top and top[-1] == number:
            cost, pile, thrown = -number, top[:-1], added(discards, number, 2)
        else:
            cost, pile, thrown = number, (*top, number), discards
        cost += _draws_cost(draws - 1, pile, added(unseen, number, -1), left - 1, thrown)
        expected += cost * copies / cards
    return expected


def summary(chances: dict[Penalty, float]) -> str:
    """Sum up a roll: how safe it is, and its shortest derailment that gains, or else what it costs."""
    safe = f"{percent(sum(chance for penalty, chance in chances.items() if penalty.harmless))} safe"
    for penalty, chance in chances.items():
        if penalty.cancels and penalty.cost < 0:
            cancels = listed(penalty.cancels)
            return f"{safe}; derailing by {penalty.short} ({percent(chance)}) cancels your {cancels}"
    cost = sum(penalty.cost * chance for penalty, chance in chances.items())
    return f"{safe}, {cost:+.1f} on average" if cost else safe
