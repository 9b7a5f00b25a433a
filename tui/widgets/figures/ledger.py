"""A review's figures: everybody's accuracy, and one player's result split into luck, errors and gifts."""

from collections.abc import Sequence
from typing import NamedTuple

from ....core.analysis.review import GameReview
from ....play.progress.review_figures import Figure, balance_of
from ....styles.inks import BOLD, DIM, FAINT, GOOD, HEADING, PLAIN, Ink, bold, seat_colour
from ..canvas import Canvas, Line, fit
from ..names import short_name
from ..panel import Panel

LABEL, FIGURE = 15, 7
BAD = Ink("bad")


class Account(NamedTuple):
    review: GameReview
    names: Sequence[str]
    seat: int


class Ledger(Panel[Account]):
    """A click on a player names their seat."""

    def draw(self, canvas: Canvas, model: Account) -> None:
        room = canvas.width - LABEL - FIGURE - 1
        players = [_accuracy(model, seat, room) for seat in range(len(model.names))]
        rows: list[Line] = [[("Accuracy, out of 100", HEADING)], *players, [], *_sum(model, room)]
        if len(rows) > canvas.height:
            rows.remove([])
        pitch = 2 if 2 * len(rows) <= canvas.height else 1
        for number, row in enumerate(rows):
            canvas.line(0, number * pitch, row)
        for seat in range(len(players)):
            canvas.clickable(0, (seat + 1) * pitch, canvas.width, 1, seat)


def _accuracy(model: Account, seat: int, room: int) -> Line:
    accuracy, colour = model.review.seats[seat].accuracy, seat_colour(seat)
    mark, ink = ("●", bold(colour)) if seat == model.seat else (" ", Ink(colour))
    name = fit(f"{mark} {short_name(model.names[seat], LABEL - 2, model.names)}", LABEL)
    filled = round(room * accuracy / 100)
    return [(f"{name}{accuracy:>{FIGURE}.0f} ", ink), ("━" * filled, ink), ("─" * (room - filled), FAINT)]


def _sum(model: Account, room: int) -> list[Line]:
    balance = balance_of(model.review, model.seat)
    changes = {model.review.luck.capitalize(): balance.luck, "Errors": -balance.errors}
    if balance.gifts is not None:
        changes["Rivals' gifts"] = balance.gifts
    largest = max(1, *(abs(change.units) for change in changes.values()))

    def row(label: str, figure: str, ink: Ink) -> Line:
        return [f"  {label:<{LABEL - 2}}", (figure.rjust(FIGURE), ink)]

    def change(label: str, figure: Figure) -> Line:
        sign, block, ink = ("−", "░", BAD) if figure.units < 0 else ("+", "█", GOOD)
        bar = block * round(room * abs(figure.units) / largest)
        return [*row(label, f"{sign}{abs(figure)}", ink if figure.units else DIM), (f" {bar}", ink)]

    title = "Points" if model.review.in_points else "Chance to win"
    return [
        [(f"{title}: ", HEADING), (model.names[model.seat], bold(seat_colour(model.seat)))],
        row("At the start", str(balance.start), PLAIN),
        *(change(label, value) for label, value in changes.items()),
        row("At the end", str(balance.end), BOLD),
    ]
