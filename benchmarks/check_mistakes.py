"""Check that the mistakes which Rail Game reviews report cost what they claim.

    uv run python benchmarks/check_mistakes.py rails --keep FOLDER

It takes the mistakes of games between `easy` and `normal`, in order. Both choices are played to the end of
the game in the same imagined deals: a Role that is still to come by `expert`, and all else by the rules of
thumb. So what is measured is real wins, and no forecast. The intervals come from resampling the mistakes.
"""

import sys
from functools import partial
from itertools import islice
from math import inf
from pathlib import Path

import click
import numpy as np

sys.path.insert(0, str(Path(__file__).parent.parent / "training"))
from self_play import self_play_options

from tabletui.core.budget import Budget
from tabletui.core.chance import Chance
from tabletui.core.game import mover_view
from tabletui.core.games.rails.bots.judges import WIDTH
from tabletui.core.games.rails.bots.lookahead import quick_play

MOST_GAMES = 1000
RESAMPLES = 2000
BATCH = 10  # deals, which are kept together, so that a later run can add more


def result(game, state, moves, seat):
    """The seat's share of the win, and its lead, after these moves and the rest of the game."""
    appraiser, budget = game.judges.appraiser, Budget()
    state = appraiser.after(state, tuple(map(game.parse, moves)), budget)
    if state.position.phase == "role":
        state = appraiser.after(state, appraiser.best(state, WIDTH, budget), budget)
    standing = game.standing(game.view(quick_play(appraiser, state, inf, budget), None))
    lead = standing.scores[seat].total - standing.scores[1 - seat].total
    return np.array([(seat in standing.winners) / len(standing.winners), lead])


def measured(game, batch, case):
    """The claimed cost in chance and in points, and then the measured."""
    played, mistake = case
    view = mover_view(game, played.timeline(game).at(mistake.cursor).state)
    lines = (mistake.better, *mistake.better_then), (mistake.played, *mistake.played_then)
    gaps = []
    for deal in range(batch * BATCH, (batch + 1) * BATCH):
        state = game.imagine(view, Chance("check").fork(played.setup.seed, mistake.step, deal))
        better, worse = (result(game, state, moves, view.seat) for moves in lines)
        gaps.append(better - worse)
    return [mistake.cost, mistake.gain.points, *np.mean(gaps, axis=0).tolist()]


def report(name, rows):
    resampled = rows[np.random.default_rng(0).integers(len(rows), size=(RESAMPLES, len(rows)))].mean(axis=1)
    for what, claimed, real, form in (("chance", 0, 2, ".1%"), ("points", 1, 3, ".2f")):
        means = rows.mean(axis=0)
        low, high = np.quantile(resampled[:, real] / resampled[:, claimed], [0.025, 0.975])
        click.echo(
            f"{name}, {len(rows)} mistakes, in {what}: claimed {means[claimed]:{form}}, "
            f"measured {means[real]:{form}} ± {1.96 * resampled[:, real].std():{form}}, "
            f"ratio {means[real] / means[claimed]:.2f} ({low:.2f} to {high:.2f})"
        )


@click.command(help=__doc__)
@self_play_options(seed="ladder")
@click.option("--mistakes", default=200, type=click.IntRange(2))
@click.option("--deals", default=40, type=click.IntRange(BATCH), help=f"A multiple of {BATCH}.")
def main(play, mistakes, deals):
    cases = (
        (played, mistake)
        for played, review, _ in play.reviews(["normal", "easy"], MOST_GAMES)
        for seat in review.seats
        for mistake in seat.mistakes
    )
    cases = list(islice(cases, mistakes))
    batches = [
        list(play.kept(f"mistakes-{batch}", list[float], partial(measured, play.game, batch), cases))
        for batch in range(deals // BATCH)
    ]
    rows = np.mean(batches, axis=0)
    rows = rows[np.argsort(-rows[:, 0])]
    report("The costlier half", rows[: len(rows) // 2])
    report("The smaller half", rows[len(rows) // 2 :])


if __name__ == "__main__":
    main()
