"""Reviews that take no time, and do not change when a judge is improved."""

import lzma
from math import sin
from pathlib import Path
from unittest.mock import patch

from tabletui.core.analysis.decisions import Gain
from tabletui.core.analysis.review import GameReview, Mistake, SeatReview, TurningPoint
from tabletui.core.game import mover_view
from tabletui.saves.progress import puzzles
from tabletui.saves.progress.daily import today
from tabletui.saves.progress.puzzle_days import days_after
from tabletui.saves.progress.reviews import keep_review
from tabletui.saves.store import Store


def store_of_0_2_0(folder):
    """Made by that release. Game 1 is a reviewed Rail Game, and a starter of each game has been missed."""
    packed = Path(__file__).with_name("reviewed-by-0.2.0.sqlite.xz").read_bytes()
    (folder / "old.sqlite").write_bytes(lzma.decompress(packed))
    return Store(folder / "old.sqlite")


def reviewed_yesterday():
    """So that a review's puzzles are due today."""
    return patch.object(puzzles, "today", lambda: days_after(today(), -1))


def keep_a_made_up_review(
    table, accuracy=81.0, kinds=("playing it safe", "risking too much"), estimate=False
):
    """For two seats. The first has a clear mistake of each kind, at its first choice in a turn."""
    game, steps = table.game, table.timeline.steps
    starts = {}
    for cursor, step in enumerate(steps):
        starts.setdefault(game.view(step.state, None).turns_played + 1, cursor)
    choices = {}
    for cursor, step in enumerate(steps[:-1]):
        view = mover_view(game, step.state)
        if view.turn == 0 and view.turns_played > 3 and len(moves := game.moves(view)) > 1:
            other = next(str(move) for move in moves if str(move) != steps[cursor + 1].move)
            choices.setdefault(view.turns_played + 1, (cursor + 1, steps[cursor + 1].move, other))
    mistakes = tuple(
        Mistake(step, turn, played, other, Gain(0.12 / place, 0.0, 0.62), kind, 0.12 / place)
        for place, (kind, (turn, (step, played, other))) in enumerate(
            zip(kinds, choices.items(), strict=False), 1
        )
    )
    result = float(table.saved.seats[0].won)
    chances = (*(0.5 + 0.3 * sin(turn / 3) for turn in range(len(starts) - 1)), result)
    seats = (
        SeatReview(accuracy, result - 0.45, 0.25, 0.2, chances, mistakes, 30),
        SeatReview(88.0, 0.45 - result, 0.2, 0.25, tuple(1 - each for each in chances), (), 28),
    )
    point = TurningPoint(3, starts[3], 0, 0, 0.07, by_error=False)
    review = GameReview(seats, point, tuple(starts.values()), 0.02, estimate)
    with reviewed_yesterday():
        keep_review(table.store, table.saved, table.timeline, review)
    return table
