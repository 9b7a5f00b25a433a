"""The rest of a turn, foreseen from what the mover knows now."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from ....chance import Chance
from ....tuples import without
from ....wording import count, counted, listed
from .. import view as views
from ..components import Components
from ..moves import (
    Accept,
    Buy,
    Choose,
    Deliver,
    Discard,
    Done,
    Engine,
    Move,
    Place,
    Shift,
    Take,
    Throw,
    Track,
    Via,
)
from ..rules import referee
from ..state import Hauling, Placing, View, Working
from .previews import whereabouts

MOST_CELLS_NAMED = 2

Step = tuple[View, Move]  # a move, and what the mover sees before it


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


def plan(
    parts: Components, view: View, first: Move, quick: Callable[[View], dict[Move, float]]
) -> tuple[tuple[Move, ...], str]:
    """A move and the quick judge's way on from it, with their words. Clean-up is a plan of its own."""
    cleaning = view.position.phase == "clean-up"
    steps: list[Step] = [(view, first)]
    while steps[-1][1] not in ((Done(), Discard()) if cleaning else ()):
        view = foreseen(parts, view, [steps[-1][1]])
        if view.position.phase == "clean-up" and not cleaning:
            break
        values = quick(view)
        steps.append((view, max(values, key=values.__getitem__)))
    phases = groupby(steps, lambda step: step[0].position.phase)
    words = ", then ".join(_in_words(parts, list(phase)) for _, phase in phases)
    return tuple(move for _, move in steps), words[0].upper() + words[1:]


def _in_words(parts: Components, steps: list[Step]) -> str:
    """An Action, a Role or a clean-up."""
    (view, first), moves = steps[0], [move for _, move in steps]
    if view.position.phase == "clean-up":
        if Discard() in moves:
            return "discard your hand"
        dropped = [move.role.title() for move in moves if isinstance(move, Discard) and move.role]
        return f"discard {counted(dropped)}, and keep the rest" if dropped else "keep your cards"
    if deeds := list(_deeds(parts, steps, foreseen(parts, view, moves))):
        return listed(deeds)
    if isinstance(first, Choose):
        return f"take the {first.role.title()} card, and do nothing with it"
    return "skip the Action" if view.position.phase == "action" else "stop there"


def _deeds(parts: Components, steps: list[Step], end: View) -> Iterator[str]:
    start, after = steps[0][0].position, end.position.mover
    money, vp = after.money - start.mover.money, after.vp - start.mover.vp
    laid = [move.cell for _, move in steps if isinstance(move, Track)]
    if len(cells := dict.fromkeys(laid)) > MOST_CELLS_NAMED:
        yield f"lay {len(laid)} tokens in {len(cells)} cells, starting {whereabouts(start, laid[0])}"
    else:
        for cell in cells:
            yield f"lay {count(laid.count(cell), 'token')} {whereabouts(start, cell)}"
    for index, (view, move) in enumerate(steps):
        match move, view.position.task:
            case Engine(remove), _:
                yield f"remove {remove.title()} with the Engine" if remove else "draw with the Engine"
            case Take(), _:
                yield f"take ${money}"
            case Place(city), Placing(cell, True):
                yield f"buy {city.title()} for ${-money}, {whereabouts(start, cell)}"
            case Place(city), Placing(cell):
                yield f"build {city.title()} {whereabouts(start, cell)}"
            case Buy(name), _:
                yield f"buy {name.title()} for ${-money}"
            case Throw(name), _:
                yield f"throw out {name.title()}"
            case Done(), Working("upgrade", 0):
                yield "refresh the Upgrades"
            case Shift(colour, source, goal, False), _:
                yield f"shift {colour} from {source.title()} to {goal.title()}"
            case Shift(colour, _, goal) | Deliver(colour, _, goal), _:
                yield f"deliver {colour} to {goal.title()} for {vp} VP"
            case Accept(), Hauling() if index == 0:
                yield f"go the best way, for {vp} VP"
            case Via(city), Hauling() if index == 0:
                yield f"go by {city.title()}, for {vp} VP"
            case _:
                pass
