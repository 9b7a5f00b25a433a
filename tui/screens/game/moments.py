"""A finished game's chances, as the result and the review show them."""

from collections.abc import Collection

from ....core.analysis.chances_by_turn import Chances, round_of
from ....play.table.table import Table
from ....styles.inks import seat_colour
from ...widgets.figures.plot import Chart, Series


def chart_of_chances(table: Table, chances: Chances, heavy: Collection[int], turn: int | None) -> Chart:
    """The chances after each round. The round that has this turn is marked."""
    names = table.saved.names
    marked = turn and round_of(turn, len(names))
    chances = [*chances[: -1 : len(names)], *chances[-1:]]
    if len(names) == 1:
        scores = Series("", seat_colour(0), [abs(score) for (score,) in chances], heavy=True)
        return Chart("Expected final score", [scores], "round", marked=marked)
    series = [
        Series(name, seat_colour(seat), [100 * each[seat] for each in chances], heavy=seat in heavy)
        for seat, name in enumerate(names)
    ]
    return Chart("Chance to win, in %", series, "round", marked=marked, span=(0, 100))
