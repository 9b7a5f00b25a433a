"""A finished game's chances, as the result and the review show them."""

from collections.abc import Collection

from ....core.analysis.chances_by_turn import Chances
from ....play.table.table import Table
from ....styles.inks import seat_colour
from ...widgets.figures.plot import Chart, Series


def chart_of_chances(table: Table, chances: Chances, heavy: Collection[int], marked: int | None) -> Chart:
    names = table.saved.names
    if len(names) == 1:
        scores = Series("", seat_colour(0), [abs(score) for (score,) in chances], heavy=True)
        return Chart("Expected final score", [scores], "turn", marked=marked)
    series = [
        Series(name, seat_colour(seat), [100 * each[seat] for each in chances], heavy=seat in heavy)
        for seat, name in enumerate(names)
    ]
    return Chart("Chance to win, in %", series, "turn", marked=marked, span=(0, 100))
