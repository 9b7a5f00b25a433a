"""A finished game's turns and chances, as the result, the review and the replay show them."""

from collections.abc import Collection

from msgspec.structs import replace

from ....core.analysis.chances_by_turn import Chances
from ....core.analysis.review import Misstep
from ....core.log import turns
from ....play.reviews import amount
from ....play.table.table import Table
from ....styles.inks import seat_colour
from ...widgets.figures.plot import Chart, Series
from ...widgets.scene import told


def turn_in_words(table: Table, number: int) -> str:
    turn = list(turns(table.timeline))[number]
    # Hands are open at the end, but not what each player drew along the way.
    seen = replace(turn, events=tuple(event for event in turn.events if event.secret_of is None))
    return told(table.game, seen, table.saved.names)


def cost_of(mistake: Misstep, table: Table) -> str:
    if len(table.saved.seats) == 1:
        return f"Turn {mistake.turn} cost {amount(mistake.cost, in_points=True)} points"
    return f"Turn {mistake.turn}: chance to win −{amount(mistake.cost, in_points=False)}"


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
