"""Check a game's judge of the chance to win, on games that it was not fitted to.

    uv run python benchmarks/check_wins.py GAME --seats normal,normal --games 1000

Positions that it puts within 5 points of 10, 30, 50, 70 and 90% should be won about that often. One game's
positions share its result, so the interval is from resampling whole games.
"""

import sys
from pathlib import Path

import click
import numpy as np

sys.path.insert(0, str(Path(__file__).parent.parent / "training"))
from self_play import self_play_options, turn_starts

from tabletui.core.analysis.win_chance import win_judge
from tabletui.core.bots.levels import checked_level
from tabletui.core.chance import Chance

MARKS = np.array([0.1, 0.3, 0.5, 0.7, 0.9])
RESAMPLES = 400


def tallies(game, played):
    """For each mark, how many of this game's positions were near it, and how many of those were won."""
    chances = np.array(
        [win_judge(game).chances(views, Chance("check")) for views in turn_starts(game, played)]
    )
    near = (abs(chances[:, :, None] - MARKS) <= 0.05).sum(axis=0)
    return near.sum(axis=0), np.array(played.wins) @ near


@click.command(help=__doc__)
@self_play_options(seed="ladder")
@click.option("--seats", default="normal,normal")
@click.option("--games", default=1000, type=click.IntRange(1))
def main(play, seats, games):
    levels = list(map(checked_level, seats.split(",")))
    found = np.array([tallies(play.game, played) for played in play.games(levels, games)])
    resampled = found[np.random.default_rng(0).integers(games, size=(RESAMPLES, games))].sum(axis=1)
    reaches = 1.96 * (resampled[:, 1] / resampled[:, 0]).std(axis=0)
    positions, won = found.sum(axis=0)
    for mark, count, share, reach in zip(MARKS, positions, won / positions, reaches, strict=True):
        click.echo(f"put at {mark:.0%}: won {share:.1%} ± {reach:.1%} of {count:.0f} positions")


if __name__ == "__main__":
    main()
