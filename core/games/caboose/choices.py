"""What the mover can do in Loose Caboose, and what each choice is likely to cost."""

from collections.abc import Iterator, Sequence
from functools import partial

from ...budget import Budget
from ...description import Choice, Choices, Group
from ...wording import count, listed, percent_in_words
from .components import Card, Components
from .description import shape
from .moves import Lay, Pass, Roll, lays
from .odds import Odds, Penalty
from .rules import objection
from .state import View
from .track import Track, Way


def choices(components: Components, view: View) -> Choices:
    """A card's shape seldom matters, so each number is listed once, and its other ways are in a group."""
    if view.turn is None or view.turn != view.seat:
        return []
    odds, every = Odds(components, view, Budget(0)), sound_first(view)
    usual = _usual_lays(view.track, every)
    offered: list[Choice | Group] = []
    for name, move in usual.items():
        label = f"Lay another {name}" if view.laid and not move.card.broken else f"Lay a {name}"
        effect = _risk(odds, view.track.extended(move.card, move.way), move.card.number)
        offered.append(Choice((label,), (move,), (effect,), move.card, tells_odds=True))
    if view.laid:
        # With nothing to compare them to, the odds would only repeat those of the card just laid.
        risk = (_risk(odds, view.track, view.laid),) if every else ()
        label = f"Roll {count(view.laid, 'die', 'dice')}"
        offered.append(Choice((label,), (Roll(),), risk, "dice", tells_odds=True))
    else:
        effect = ", ".join(clause for clause, _ in consequences(odds.of_pass()))
        offered.append(Choice(("Pass",), (Pass(),), (effect,)))
    if len(every) > len(usual):
        offered.append(Group(("Lay another way",), ("Which card, and which way?",), partial(_ways, view)))
    unfit = [card for card in dict.fromkeys(view.hand) if card.name not in usual]
    return [*offered, *(_way(view, Lay(card, _ways_of(card)[0])) for card in unfit)]


def sound_first(view: View) -> list[Lay]:
    """The cards that can be laid, with any broken ones last."""
    return sorted(lays(view.track, view.hand, view.laid), key=lambda move: move.card.broken)


def refusal(view: View, card: Card) -> str:
    """Say why a card cannot be laid either way."""
    return _way(view, Lay(card, _ways_of(card)[0])).objection


def consequences(penalty: Penalty) -> Iterator[tuple[str, bool]]:
    """Each thing that a penalty does to the mover's pile, as a clause, and whether it is a gain."""
    if penalty.face_down:
        yield f"take {_cards(penalty.face_down)} face down for broken track", False
    if penalty.cancels:
        yield f"cancel your {listed(penalty.cancels)}", True
    if penalty.takes:
        yield f"take {_cards(penalty.takes)}", False
    if penalty.blind:
        yield f"draw {count(penalty.blind, 'penalty card')}", False


def _usual_lays(track: Track, every: list[Lay]) -> dict[str, Lay]:
    """For each card's name, the way that leaves the track freest, so that it does not curl up unseen."""
    ways: dict[str, list[Lay]] = {}
    for move in every:
        ways.setdefault(move.card.name, []).append(move)
    return {
        name: max(moves, key=lambda move: len(track.extended(move.card, move.way).open_ways()))
        for name, moves in ways.items()
    }


def _ways_of(card: Card) -> tuple[Way, ...]:
    return ("left", "right") if card.curve else ("straight",)


def _ways(view: View) -> Choices:
    every = [_way(view, Lay(card, way)) for card in dict.fromkeys(view.hand) for way in _ways_of(card)]
    every.sort(key=lambda choice: not choice.moves)
    return every


def _way(view: View, move: Lay) -> Choice:
    label = f"Lay a {shape(move.card)}{f', bending {move.way}' if move.card.curve else ''}"
    if reason := objection(view.track, view.hand, view.laid, move):
        return Choice((label,), subject=move.card, objection=reason)
    # This is all that a shape changes, and what a sighted player reads from the picture of the track.
    then = view.track.extended(move.card, move.way).open_ways()
    if "straight" not in then:
        return Choice((label,), (move,), ("only a curve fits next",), move.card)
    return Choice((label,), (move,), ("only a straight fits next",) if len(then) == 1 else (), move.card)


def _risk(odds: Odds, track: Track, dice: int) -> str:
    """A roll's chance to do no harm, and the points that it adds or cancels on average."""
    chances = odds.of_roll(track, dice)
    safe = sum(chance for penalty, chance in chances.items() if penalty.harmless)
    if all(penalty.harmless for penalty in chances):
        return "safe"
    cost = round(sum(penalty.cost * chance for penalty, chance in chances.items()), 1)
    if not cost:
        return f"{percent_in_words(safe)} safe"
    average = f"saving {-cost:g}" if cost < 0 else f"cost {cost:g}"
    return f"{percent_in_words(safe)} safe, average {average}"


def _cards(numbers: Sequence[int]) -> str:
    return listed(f"a {number}" for number in numbers)
