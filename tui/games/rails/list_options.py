"""The options of an Action or a Role that has begun, and that needs no cell of the map."""

from itertools import groupby

from ....core.games.rails.components import Components
from ....core.games.rails.moves import Accept, Buy, Done, Move, Shift, Throw
from ....core.games.rails.rules import hauls, prices
from ....core.games.rails.rules.legal import legal_moves, shifts, why_not
from ....core.games.rails.state import Hauling, View, Working
from ....core.games.rails.words.openings import hauls_within
from ....core.games.rails.words.previews import journey, preview
from .marks import cube_mark, gains
from .options import Option, Row, numbered_rows
from .turn_options import haul_option

MISSES_SHOWN = 3


def listed_rows(parts: Components, view: View, pictures: bool) -> list[Row]:
    position = view.position
    moves = legal_moves(parts, position, view.hand)

    def row(move: Move, way: hauls.Way | None = None) -> Row:
        return Row([Option([preview(parts, view, move)], (move,), way=way)])

    def out_of_reach(reason: str) -> Row:
        return Row([Option([reason], objection=reason)])

    match position.task:
        case Working("deliver", 0):
            rows = [*_shifts(parts, view, pictures), row(Done())]
        case Working("deliver", icons):
            within = [
                Row([haul_option(position, haul, pictures)]) for haul in hauls_within(parts, position, icons)
            ]
            misses = hauls.misses(position, prices.movement(parts, position.mover, icons))[:MISSES_SHOWN]
            beyond = [
                out_of_reach(f"{journey(move)}: {lacking} short of movement") for move, lacking in misses
            ]
            rows = [*within, row(Done()), *beyond]
        case Hauling(_, path, goal, points):
            rows = [row(Accept(), hauls.best_way(position, path, goal, points)), *map(row, moves[1:])]
        case Working("upgrade", _, thrown):
            order = sorted(moves, key=lambda move: (not isinstance(move, Buy), isinstance(move, Throw)))
            dear = [Buy(name) for name in dict.fromkeys(position.upgrade_pool) if Buy(name) not in moves]
            reasons = [] if thrown else [why_not(parts, position, view.hand, move) for move in dear]
            rows = [*map(row, order), *map(out_of_reach, reasons)]
        case _:
            rows = [row(move) for move in moves]
    return numbered_rows(rows)


def _shifts(parts: Components, view: View, pictures: bool) -> list[Row]:
    """A row for each cube, with those first that can be delivered."""

    def bonus(shift: Shift) -> int:
        return parts.city[shift.goal].vp + 1 if shift.complete else 0

    def option(shift: Shift) -> Option:
        goal = parts.city[shift.goal]
        paid = [" ", *gains(goal.vp, goal.money)] if shift.complete else []
        return Option([f"→ {goal.name.title()}", *paid], (shift,))

    cubes = groupby(shifts(view.position), lambda shift: (shift.colour, shift.source))
    groups = [sorted(group, key=bonus, reverse=True) for _, group in cubes]
    return [
        Row([*map(option, group)], [cube_mark(group[0].colour, pictures), f" {group[0].source.title()}"])
        for group in sorted(groups, key=lambda group: -bonus(group[0]))
    ]
