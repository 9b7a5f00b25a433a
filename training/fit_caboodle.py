"""Work out how widely, and how unevenly, every rest of a Kit & Caboodle sheet scores under perfect solo play.

uv run python training/fit_caboodle.py
"""

from itertools import combinations

import click
import numpy as np

from tabletui.core.analysis.win_chance import win_judge
from tabletui.core.games.caboodle.bots.score_distribution import (
    DEVIATION_STEP,
    SKEW_STEP,
    mask_of,
    shapes_file,
)
from tabletui.core.games.caboodle.sheet import CATEGORIES
from tabletui.core.registry import open_box


@click.command(help=__doc__)
def main():
    box = open_box("caboodle")
    distributions = win_judge(box.game).master.distributions("full")
    deviations, skews = np.zeros((2, 2 ** len(CATEGORIES)))
    for size in range(1, len(CATEGORIES) + 1):
        for still_open in combinations(CATEGORIES, size):
            chances = distributions.exact(still_open)
            away = np.arange(len(chances)) - chances @ np.arange(len(chances))
            deviation = deviations[mask_of(still_open)] = (chances @ away**2) ** 0.5
            skews[mask_of(still_open)] = chances @ away**3 / deviation**3
        click.echo(f"{size} open: the last has a deviation of {deviation:.1f}")
    np.savez_compressed(
        shapes_file(box.fingerprint),
        deviations=(deviations / DEVIATION_STEP).round().clip(1, 255).astype(np.uint8),
        skews=(skews / SKEW_STEP).round().clip(-127, 127).astype(np.int8),
    )


if __name__ == "__main__":
    main()
