"""The row that lays track, or moves it once it is all on the map."""

from ....grid import Cell
from ..components import Components
from ..moves import Lift, Move, Track
from ..rules import prices
from ..state import Position, View, Working
from ..words.previews import whereabouts
from .cities import Sites
from .rows import Option, Row, means, refused, why_no_means

A_CITY = 2  # in VP, before what its cell adds. It only puts the cells in order.


def lacking(position: Position, cell: Cell) -> int:
    """How much more track the mover needs to build in a cell."""
    return position.map.tokens_needed(cell) - position.mover.tokens.count(cell)


def track_row(parts: Components, view: View, sites: Sites) -> Row:
    position, mover = view.position, view.position.mover
    if not (starts := means(parts, view, "build")):
        return refused("Lay track", why_no_means(view, "build"))
    work = position.task if isinstance(position.task, Working) else Working("build", 0)
    supply = parts.track_tokens - len(mover.tokens)
    # Play the fewest cards that lay as much of the supply as can be laid.
    amounts = [min(supply, prices.placements(parts, mover, icons) - work.done) for _, icons in starts]
    most = max(amounts)
    start = starts[amounts.index(most)].moves

    def rank(cell: Cell) -> tuple[bool, bool, float]:
        short = lacking(position, cell)
        return short <= 0, short > most, -(A_CITY + sites.promise(cell)) / max(1, short) ** 0.5

    cells = sorted((cell for cell in position.map.sites if cell != work.lifted), key=rank)
    if supply:
        places = [_laying(position, start, cell, most) for cell in cells]
        return Row(places, "Lay track", "Elsewhere", ways_differ_in="amount")
    places = [ways for cell in cells if (ways := _moving(position, start, cell))]
    return Row(places, "Move track", "Move other track", ways_differ_in="source")


def _laying(position: Position, start: tuple[Move, ...], cell: Cell, most: int) -> list[Option]:
    """Each amount, from the one that comes nearest to finishing the cell."""
    enough, where = max(1, min(most, lacking(position, cell))), whereabouts(position, cell)
    return [
        Option(
            (f"Lay {amount} track {where}",),
            (*start, *[Track(cell)] * amount),
            (f"Lay {amount} of {most} track" if amount < most else f"Lay {amount} track",),
            subject=cell,
            cell=cell,
        )
        for amount in (*range(enough, 0, -1), *range(most, enough, -1))
    ]


def _moving(position: Position, start: tuple[Move, ...], cell: Cell) -> list[Option]:
    """Track that its cell does not need is taken first, and then that of the cell which is least done."""
    sources = [source for source in dict.fromkeys(position.mover.tokens) if source != cell]
    sources.sort(key=lambda source: (lacking(position, source) >= 0, -lacking(position, source)))
    return [
        Option(
            (f"Move 1 track from {whereabouts(position, source)} to {whereabouts(position, cell)}",),
            (*start, Lift(source), Track(cell)),
            ("Move 1 track",),
            subject=cell,
            cell=cell,
        )
        for source in sources
    ]
