"""The rest of a turn in words: as it was played, or as it is foreseen from what the mover knows now."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, takewhile
from math import inf
from typing import NamedTuple

from msgspec.structs import replace

from ....chance import Chance
from ....judges import Line
from ....tuples import without
from ....wording import count, listed
from .. import view as views
from ..components import Components, Role
from ..moves import (
    Accept,
    Act,
    Buy,
    Choose,
    Deliver,
    Discard,
    Done,
    Engine,
    Lift,
    Move,
    Place,
    Shift,
    Site,
    Take,
    Throw,
    Track,
    Use,
    Via,
)
from ..rules import referee
from ..rules.legal import legal_moves
from ..state import Hauling, Placing, Position, View, Working
from .previews import whereabouts

MOST_CELLS_NAMED = 2


class Step(NamedTuple):
    before: Position
    move: Move
    after: Position


def foreseen(parts: Components, view: View, moves: Sequence[Move]) -> View:
    """What the mover would see after these moves of one turn, less any card that they would turn up."""
    state, known, hand = views.imagine(parts, view, Chance("unseen")), view.position, view.hand
    upgrades = known.upgrade_pool
    for move in moves:
        state, _ = referee.carry_out(parts, state, move)
        match move:
            case Engine(remove):
                state = state.with_hand(without(hand, remove) if remove else hand)
            case Buy(name) | Throw(name):
                upgrades = without(upgrades, name)
            case _:
                pass
        hand = state.hands[known.turn]
    cities = tuple(name for name in state.position.city_pool if name in known.city_pool)
    state = state.at(replace(state.position, city_pool=cities, upgrade_pool=upgrades))
    return views.view(state, view.seat)


def plan(parts: Components, view: View, begun: Line, go_on: Callable[[View], Line]) -> tuple[Line, str]:
    """Some moves and a judge's way on from them, with their words. Clean-up is a plan of its own.

    It is made as a person would make it, so it may begin with a plainer move to the same end.
    """
    seen, moves, line = [view], list[Move](), begun
    while line:
        for move in line:
            moves.append(move)
            seen.append(foreseen(parts, seen[-1], [move]))
        line = go_on(seen[-1]) if _goes_on(view, seen[-1]) else ()
    if (plainer := _as_a_person_would(parts, seen, moves)) != moves:
        moves, seen = plainer, [view]
        for move in moves:
            seen.append(foreseen(parts, seen[-1], [move]))
    return tuple(moves), in_words(seen, moves)


def _as_a_person_would(parts: Components, seen: list[View], moves: list[Move]) -> list[Move]:
    """The same plan in the moves that a board offers, none of which spends a card for nothing."""
    if seen[0].position.phase == "clean-up":
        dropped: list[Role] = [move.role for move in moves if isinstance(move, Discard) and move.role]
        if Discard() in moves or 0 < len(dropped) == len(seen[0].hand):
            return [Discard()]
        return [*(Discard(role) for role in sorted(dropped)), Done()]
    plainer = list(moves)
    for index, move in enumerate(moves):
        if isinstance(move, Choose):
            plainer[index] = _with_fewest_cards(parts, seen[index], move, moves[index + 1 :])
    if moves[1:2] == [Done()] and _wastes_the_action(seen[1].position, moves[0]):
        return plainer[1:]
    return plainer


def _with_fewest_cards(parts: Components, view: View, chosen: Choose, rest: list[Move]) -> Choose:
    """The least boost that gets as much from the rest of the Role. An Upgrade is had at its lowest price."""

    def takings(choice: Choose) -> tuple[float, float]:
        now = view
        for move in (choice, *rest):
            if not _goes_on(view, now) or move not in legal_moves(parts, now.position, now.hand):
                return -inf, -inf
            now = foreseen(parts, now, [move])
        mover = now.position.players[view.position.turn]
        return (-inf, -inf) if _goes_on(view, now) else (mover.vp, mover.money)

    most = view.hand.count(chosen.role) if chosen.role == "upgrade" else chosen.boost
    return max((Choose(chosen.role, boost) for boost in range(most + 1)), key=takings) if most else chosen


def in_words(seen: Sequence[View], moves: Sequence[Move]) -> str:
    """Say what these moves do, up to where a plan ends. The views are before each, and after the last."""
    steps = [
        Step(before.position, move, after.position)
        for before, move, after in zip(seen, moves, seen[1:], strict=False)
        if _goes_on(seen[0], before)
    ]
    phases = groupby(steps, lambda step: step.before.phase)
    words = ", then ".join(_phase_in_words(list(phase)) for _, phase in phases)
    return words[0].upper() + words[1:]


def end_of(seen: Sequence[View]) -> View:
    """The view at which a plan would end, of those that the mover had through a turn."""
    return next((view for view in seen if not _goes_on(seen[0], view)), seen[-1])


def _goes_on(start: View, now: View) -> bool:
    """Whether a plan that began at `start` has more moves to make."""
    same_turn = now.turns_played == start.turns_played and now.turn is not None
    return same_turn and (now.position.phase == "clean-up") == (start.position.phase == "clean-up")


def _wastes_the_action(begun: Position, first: Move) -> bool:
    """Whether to stop just after this move leaves the Action unused. An Upgrade Action still refreshes."""
    return isinstance(first, Act | Use) and isinstance(begun.task, Working) and begun.task.role != "upgrade"


def _phase_in_words(steps: list[Step]) -> str:
    """An Action, a Role or a clean-up. One that has not ended was cut short by a resignation or a puzzle."""
    moves, phase = [step.move for step in steps], steps[0].before.phase
    if phase == "clean-up":
        if Discard() in moves:
            return "discard your hand"
        if dropped := [move.role.title() for move in moves if isinstance(move, Discard) and move.role]:
            cards = listed(count(copies, f"{name} card") for name, copies in Counter(dropped).items())
            return f"discard {cards}" + (", and keep the rest" if Done() in moves else "")
        return "keep your cards"
    if deeds := [*_track_work(steps), *_deeds(steps)]:
        return listed(deeds)
    wasted = ", and do nothing with it" if moves[-1] == Done() else ""
    match moves[0]:
        case Choose(role):
            return f"take the {role.title()} card{wasted}"
        case Act(role):
            return f"play a {role.title()} card{wasted}" if role != "upgrade" else "play an Upgrade card"
        case Use(tech):
            return f"use {tech.title()}{wasted}"
        case _:
            return "skip the Action" if phase == "action" and not steps[0].before.task else "stop there"


def _track_work(steps: list[Step]) -> Iterator[str]:
    start = steps[0].before
    if lifted := [step.move.cell for step in steps if isinstance(step.move, Lift)]:
        place = f" from {whereabouts(start, lifted[0])}" if len(set(lifted)) == 1 else ""
        yield f"take up {len(lifted)} track{place}"
    laid = [step.move.cell for step in steps if isinstance(step.move, Track)]
    if len(cells := dict.fromkeys(laid)) > MOST_CELLS_NAMED:
        yield f"lay {len(laid)} track in {len(cells)} cells, starting {whereabouts(start, laid[0])}"
    else:
        for cell in cells:
            yield f"lay {laid.count(cell)} track {whereabouts(start, cell)}"


def _deeds(steps: list[Step]) -> Iterator[str]:
    for index, (before, move, after) in enumerate(steps):
        money = after.players[before.turn].money - before.mover.money
        match move, before.task:
            case Engine(remove), _:
                yield f"remove {remove.title()} with the Engine" if remove else "draw with the Engine"
            case Take(), _:
                yield f"take ${money}"
            case Site(cell), _ if index == len(steps) - 1:
                yield f"choose the cell {whereabouts(before, cell)}"
            case Place(city), Placing(cell, True):
                yield f"buy {city.title()} for ${-money}, {whereabouts(before, cell)}"
            case Place(city), Placing(cell):
                yield f"build {city.title()} {whereabouts(before, cell)}"
            case Buy(name), _:
                yield f"buy {name.title()} for ${-money}"
            case Throw(name), _:
                yield f"throw out {name.title()}"
            case Done(), Working("upgrade", 0):
                yield "refresh the Upgrades"
            case Shift(colour, source, goal, False), _:
                yield f"shift {colour} from {source.title()} to {goal.title()}"
            case Shift(colour, _, goal) | Deliver(colour, _, goal), _:
                yield f"deliver {colour} to {goal.title()}{_earnings(steps[index:])}"
            case Accept(), Hauling() if index == 0:
                yield f"go the best way{_earnings(steps)}"
            case Via(city), Hauling() if index == 0:
                yield f"go by {city.title()}{_earnings(steps)}"
            case _:
                pass


def _earnings(steps: list[Step]) -> str:
    """What the delivery that these steps begin with brings the mover."""
    first, *rest = steps
    *_, last = first, *takewhile(lambda step: isinstance(step.before.task, Hauling), rest)
    if isinstance(last.after.task, Hauling):
        return ", unfinished"
    return f" for {last.after.players[first.before.turn].vp - first.before.mover.vp} VP"
