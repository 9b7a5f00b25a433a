"""Check that reviews tell skill from luck, and time them.

    uv run python benchmarks/check_reviews.py GAME

Mean accuracy should rise from `random` to `master`. When `expert` plays `easy`, its wins should be put down
to `easy`'s errors, which leaves each side's mean luck near zero.
"""

import sys
from collections import defaultdict
from itertools import pairwise
from pathlib import Path
from statistics import fmean, stdev

import click

sys.path.insert(0, str(Path(__file__).parent.parent / "training"))
from self_play import self_play_options

from tabletui.core.bots.levels import LEVELS


def reviewed(play, levels, games, seconds):
    """Each level's seats in the reviews of these games."""
    seats = defaultdict(list)
    for played, review, took in play.reviews(levels, games):
        seconds.append(took)
        for level, seat in zip(played.levels, review.seats, strict=True):
            seats[level].append(seat)
    return seats


def mean(values, digits):
    values = list(values)
    if len(values) == 1:
        return f"{values[0]:.{digits}f} (one value, so no interval)"
    return f"{fmean(values):.{digits}f} ± {1.96 * stdev(values) / len(values) ** 0.5:.{digits}f}"


@click.command(help=__doc__)
@self_play_options(seed="ladder")
@click.option(
    "--games", default=20, type=click.IntRange(0), help="Games between each two neighbours, for accuracy."
)
@click.option("--luck-games", default=200, type=click.IntRange(0))
@click.option("--levels", default=",".join(LEVELS), help="Those whose accuracy is wanted, weakest first.")
def main(play, games, luck_games, levels):
    seconds, seats = [], defaultdict(list)
    for rival, level in pairwise(levels.split(",") if games else ()):
        for each, found in reviewed(play, [level, rival], games, seconds).items():
            seats[each] += found
    for level in filter(seats.get, LEVELS):
        mistakes = fmean(len(seat.mistakes) for seat in seats[level])
        click.echo(
            f"{level}: accuracy {mean((seat.accuracy for seat in seats[level]), 1)}, {mistakes:.1f} mistakes"
        )
    for level, found in reviewed(play, ["expert", "easy"], luck_games, seconds).items():
        parts = [
            f"{part} {mean((getattr(seat, part) for seat in found), 3)}"
            for part in ("luck", "errors", "gifts")
        ]
        click.echo(f"{level}, in {luck_games} games of expert v easy: {', '.join(parts)}")
    if not seconds:
        raise click.UsageError("there is no game to review")
    click.echo(f"{len(seconds)} reviews took {mean(seconds, 1)} s of CPU, and at most {max(seconds):.1f} s")


if __name__ == "__main__":
    main()
