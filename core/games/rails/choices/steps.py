"""The options of an Action or a Role that has begun, and that needs no cell of the map."""

from itertools import groupby

from ....description import Phrase, Token
from ..components import Colour, Components
from ..moves import Accept, Buy, Deliver, Done, Move, Shift, Throw
from ..rules import hauls, prices
from ..rules.legal import legal_moves, shifts, why_not
from ..state import Hauling, Position, View, Working
from ..words.names import cube, money, points
from ..words.openings import Haul, hauls_within
from ..words.previews import journey, preview
from .option import Option, out_of_reach

MISSES_SHOWN = 3


def step_options(parts: Components, view: View) -> list[Option]:
    """All but the shifts of a Deliver Action, which are in `shifts_by_cube`."""
    position = view.position
    moves = legal_moves(parts, position, view.hand)
    match position.task:
        case Working("deliver", 0):
            return [previewed(parts, view, Done())]
        case Working("deliver", icons):
            within = [delivery(position, haul) for haul in hauls_within(parts, position, icons)]
            misses = hauls.misses(position, prices.movement(parts, position.mover, icons))[:MISSES_SHOWN]
            beyond = [
                out_of_reach(journey(move), f"{journey(move)}: {lacking} short of movement")
                for move, lacking in misses
            ]
            return [*within, previewed(parts, view, Done()), *beyond]
        case Hauling(_, path, goal, left):
            best = previewed(parts, view, Accept(), hauls.best_way(position, path, goal, left))
            return [best, *(previewed(parts, view, move) for move in moves[1:])]
        case Working("upgrade", _, thrown):
            order = sorted(moves, key=lambda move: (not isinstance(move, Buy), isinstance(move, Throw)))
            dear = [name for name in dict.fromkeys(position.upgrade_pool) if Buy(name) not in moves]
            refused = [
                out_of_reach(f"Buy {name.title()}", why_not(parts, position, view.hand, Buy(name)))
                for name in ([] if thrown else dear)
            ]
            return [*(previewed(parts, view, move) for move in order), *refused]
        case _:
            return [previewed(parts, view, move) for move in moves]


def previewed(parts: Components, view: View, move: Move, way: hauls.Way | None = None) -> Option:
    """One move, labelled with what it would do."""
    words = (preview(parts, view, move),)
    effect = (parts.upgrade[move.upgrade].effects.text.rstrip("."),) if isinstance(move, Throw) else ()
    subject = move.upgrade if isinstance(move, Buy | Throw) else None
    return Option(words, (move,), effect, subject, short=words, way=way)


def delivery(position: Position, haul: Haul) -> Option:
    """A Role's delivery, by its best way. The effect is the VP that it gives to rivals."""
    source, goal = (position.map.cities[haul.way.path[end]].name for end in (0, -1))
    effect: Phrase = ()
    for seat in sorted({seat for seat in haul.way.vp_to if seat is not None} - {position.turn}):
        effect += (" and " if effect else "gives ", seat, " ", points(haul.way.vp_to.count(seat)))
    label, short = _delivering(haul.colour, source, goal, haul.vp, haul.money)
    moves = Deliver(haul.colour, source, goal), Accept()
    return Option(label, moves, effect, goal, short=short, way=haul.way)


def shifts_by_cube(parts: Components, position: Position) -> list[list[Shift]]:
    """Each cube's shifts. Those that deliver come first, by their bonus."""

    def bonus(shift: Shift) -> int:
        return parts.city[shift.goal].vp + 1 if shift.complete else 0

    cubes = groupby(shifts(position), lambda shift: (shift.colour, shift.source))
    groups = [sorted(group, key=bonus, reverse=True) for _, group in cubes]
    return sorted(groups, key=lambda group: -bonus(group[0]))


def shifting(parts: Components, position: Position, shift: Shift) -> Option:
    """An Action's shift. If it does not deliver, the effect says how near it brings the cube."""
    goal, rail_map = parts.city[shift.goal], position.map
    if shift.complete:
        label, short = _delivering(shift.colour, shift.source, shift.goal, goal.vp, goal.money)
        return Option(label, (shift,), subject=shift.goal, short=short)
    onward = [
        f"then {cost} movement to {rail_map.cities[city].name.title()}"
        for city, cost in rail_map.distances(rail_map.index[shift.goal]).items()
        if cost and rail_map.cities[city].colour == shift.colour
    ]
    label = ("Shift ", cube(shift.colour), f" to {shift.goal.title()}")
    return Option(label, (shift,), tuple(onward[:1]), shift.goal, short=label[1:])


def _delivering(colour: Colour, source: str, goal: str, vp: int, dollars: int) -> tuple[Phrase, Phrase]:
    """A delivery's label, and its short label."""
    label = ("Deliver ", cube(colour), f" from {source.title()} to {goal.title()} for ", points(vp))
    short = (cube(colour), f" to {goal.title()} ", points(vp))
    if dollars:
        return (*label, " and ", money(dollars)), (*short, Token("money", f" ${dollars}"))
    return label, short
