"""The row that moves a cube: a shift in the Action, and a delivery in the Role."""

from itertools import groupby

from ....description import Phrase
from ..components import Colour, Components
from ..moves import Accept, Deliver, Move, Shift
from ..rules import hauls, prices
from ..rules.legal import shifts
from ..state import Position, View
from ..words.names import cube, money, points
from ..words.openings import Haul, hauls_within
from ..words.previews import journey, takings
from .rows import Means, Option, Row, means, refused, why_no_means


def cube_row(parts: Components, view: View) -> Row:
    if not (starts := means(parts, view, "deliver")):
        return refused("Deliver", why_no_means(view, "deliver"))
    if view.position.phase == "action":
        return _shifts(parts, view.position, starts[0].moves)
    return _deliveries(parts, view.position, starts)


def lead_gained(parts: Components, position: Position, way: hauls.Way) -> int:
    """The mover's VP from a delivery, less those of the rival whom it pays the most."""
    vp, _ = takings(parts, position, way)
    rivals = (way.vp_to.count(seat) for seat in range(len(position.players)) if seat != position.turn)
    return vp - max(rivals)


def _shifts(parts: Components, position: Position, start: tuple[Move, ...]) -> Row:
    """Each cube, with each way that it can go. Those that deliver come first, by their bonus."""

    def bonus(shift: Shift) -> tuple[int, int]:
        goal = parts.city[shift.goal]
        return (goal.vp, goal.money) if shift.complete else (-1, 0)

    def option(shift: Shift) -> Option:
        if shift.complete:
            return _delivering(shift.colour, shift.source, shift.goal, bonus(shift), (*start, shift))
        label = "Shift ", cube(shift.colour), f" from {shift.source.title()}", f" to {shift.goal.title()}"
        return Option(label, (*start, shift), (*label[:2], label[-1]), subject=shift.goal)

    by_cube = groupby(shifts(position), lambda shift: (shift.colour, shift.source))
    cubes = [sorted(ways, key=bonus, reverse=True) for _, ways in by_cube]
    if not cubes:
        return refused("Deliver", "No cube has a link to cross.")
    cubes.sort(key=lambda ways: bonus(ways[0]), reverse=True)
    places = [[option(shift) for shift in ways] for ways in cubes]
    return Row(places, "Shift a cube", "Other cubes", "Which cube?", "way")


def _deliveries(parts: Components, position: Position, starts: list[Means]) -> Row:
    """Each delivery plays the fewest cards that get the most from it."""
    best: dict[object, tuple[Haul, Means]] = {}
    for start in starts:
        for haul in hauls_within(parts, position, start.icons):
            trip = haul.colour, haul.way.path[0], haul.way.path[-1]
            if trip not in best or haul.takings > best[trip][0].takings:
                best[trip] = haul, start

    def rank(each: tuple[Haul, Means]) -> tuple[int, int, int]:
        return lead_gained(parts, position, each[0].way), *each[0].takings

    if found := sorted(best.values(), key=rank, reverse=True):
        places = [_ways(position, haul, start.moves) for haul, start in found]
        return Row(places, "Deliver", "Other deliveries", "Which delivery?", "way")
    if misses := hauls.misses(position, prices.movement(parts, position.mover, starts[-1].icons)):
        nearest, short = misses[0]
        return refused("Deliver", f"{journey(nearest)} needs {short} more movement than you have.")
    return refused("Deliver", "No cube has a city to go to.")


def _ways(position: Position, haul: Haul, start: tuple[Move, ...]) -> list[Option]:
    """A delivery by its best way, and the same one stopped where the player can choose each link."""
    source, goal = (position.map.cities[haul.way.path[end]].name for end in (0, -1))
    moves = *start, Deliver(haul.colour, source, goal)
    best = _delivering(haul.colour, source, goal, haul.takings, (*moves, Accept()), haul.way)
    return [best, Option((*best.label[:4], ", by a way of your own"), moves, best.short, subject=goal)]


def _delivering(
    colour: Colour,
    source: str,
    goal: str,
    gains: tuple[int, int],
    moves: tuple[Move, ...],
    way: hauls.Way | None = None,
) -> Option:
    (vp, dollars), to = gains, f" to {goal.title()}"
    pay: Phrase = (points(vp), " and ", money(dollars)) if dollars else (points(vp),)
    label = "Deliver ", cube(colour), f" from {source.title()}", to, " for ", *pay
    return Option(label, moves, (*label[:2], to), (points(vp),), goal, way=way)
