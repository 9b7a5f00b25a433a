"""How the rest of a sheet will score under perfect solo play: not just its mean, but every total's chance."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import combinations
from pathlib import Path

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from ..components import DICE, FACES
from ..sheet import CATEGORIES
from ..state import ROLLS
from .solver import AGAIN, EVERY_ROLL, Values, Worths

Open = tuple[str, ...]  # categories, in the sheet's order
Keeps = NDArray[np.int32]

# With more open categories than this, working it out takes too long, and a bell curve is close.
EXACT = 5
REACH = 4.5  # standard deviations
# Where no shapes were shipped, each open category adds this much of the best score as its deviation.
USUAL_DEVIATION = 0.13
# The units of a shapes file, which has a byte of each for every set of open categories.
DEVIATION_STEP, SKEW_STEP = 0.2, 0.02


class ScoreDistribution(Struct, frozen=True):
    """Some totals, and the chance of each."""

    points: Values
    chances: Values


def shapes_file(fingerprint: str) -> Path:
    """The file of deviations and skews for these components, made by `training/fit_caboodle.py`."""
    return Path(__file__).with_name(f"{fingerprint}-shapes.npz")


def mask_of(still_open: Open) -> int:
    return sum(1 << CATEGORIES.index(name) for name in still_open)


class ScoreDistributions:
    """The distribution of the points still to come, for any set of open categories."""

    def __init__(self, worths: Worths, mean: Callable[[Open], float], shapes: Path) -> None:
        self._worths, self._mean = worths, mean
        self._shapes: tuple[Values, Values] | None = None
        if shapes.exists():
            with np.load(shapes) as arrays:
                self._shapes = arrays["deviations"] * DEVIATION_STEP, arrays["skews"] * SKEW_STEP
        self.exact = lru_cache(maxsize=2 ** len(CATEGORIES))(self._exact)

    def of(self, still_open: Open) -> ScoreDistribution:
        if len(still_open) <= EXACT:
            chances = self.exact(still_open)
            return ScoreDistribution(np.arange(len(chances), dtype=np.float64), chances)
        mean, (deviation, skew) = self._mean(still_open), self._shape(still_open)
        points = np.arange(int(mean - REACH * deviation), mean + REACH * deviation, dtype=np.float64)
        away = (points - mean) / deviation
        # A Gram-Charlier series: the normal curve, leaning by the skew.
        curve = np.exp(-(away**2) / 2) * (1 + skew / 6 * (away**3 - 3 * away))
        return ScoreDistribution(points, curve / curve.sum())

    def prepare(self, still_open: Open) -> Iterator[None]:
        """Work out a few milliseconds at a time what `of` would work out all at once."""
        if len(still_open) <= EXACT:
            for size in range(1, len(still_open) + 1):
                for fewer in combinations(still_open, size):
                    self.exact(fewer)
                    yield

    def _shape(self, still_open: Open) -> tuple[float, float]:
        if self._shapes is None:
            return max(1.0, USUAL_DEVIATION * float(self._worths.rows.max()) * len(still_open) ** 0.5), 0.0
        deviations, skews = self._shapes
        return float(deviations[mask_of(still_open)]), float(skews[mask_of(still_open)])

    def _exact(self, still_open: Open) -> Values:
        """The chance of each number of points, from 0 up."""
        if not still_open:
            return np.ones(1)
        turns = [(self.exact(rest), scored, chance) for rest, scored, chance in self._next_turn(still_open)]
        chances = np.zeros(max(scored + len(later) for later, scored, _ in turns))
        for later, scored, chance in turns:
            chances[scored : scored + len(later)] += chance * later
        return chances

    def _next_turn(self, still_open: Open) -> Iterator[tuple[Open, int, float]]:
        """Each way that a turn can end: what is then open, the points scored, and the chance of that."""
        rows, index = self._worths.rows, self._worths.index
        scores = rows[:, [CATEGORIES.index(name) for name in still_open]]
        rests = [still_open[:place] + still_open[place + 1 :] for place in range(len(still_open))]
        endings = scores + [self._mean(rest) for rest in rests]
        chosen, best = endings.argmax(axis=1), endings.max(axis=1)
        values: Values = (best - best.mean()).astype(np.float32)[index]
        chances = np.bincount(index.ravel(), _last_rolls(values).ravel(), len(rows))
        for place, rest in enumerate(rests):
            by_points = np.bincount(scores[chosen == place, place].astype(int), chances[chosen == place])
            for scored in np.flatnonzero(by_points).tolist():
                yield rest, scored, float(by_points[scored])


def _last_rolls(values: Values) -> Values:
    """Given what each roll is worth, return the chance that a turn of the best re-rolls ends on it."""
    keeps: list[Keeps] = []
    for _ in range(ROLLS - 1):
        values, kept = _best_keeps(values)
        keeps.append(kept)
    chances: Values = np.full(EVERY_ROLL, FACES**-DICE)
    for kept in reversed(keeps):
        by_keep = np.bincount(kept.ravel(), chances.ravel(), (FACES + 1) ** DICE)
        chances = by_keep.astype(np.float64, copy=False).reshape((FACES + 1,) * DICE)
        for _ in range(DICE):
            chances = np.moveaxis(chances[:FACES] + chances[AGAIN] / FACES, 0, -1)
    return chances


def _best_keeps(values: Values) -> tuple[Values, Keeps]:
    """As `with_a_reroll`, and also which dice each roll keeps, as an index into the table of averages."""
    averages = values
    for _ in range(DICE):
        averages = np.moveaxis(
            np.concatenate([averages, averages.sum(axis=0, keepdims=True) / FACES]), 0, -1
        ).copy()
    kept: Keeps = np.arange(averages.size, dtype=np.int32).reshape(averages.shape)
    for _ in range(DICE):
        again = averages[AGAIN] > averages[:FACES]
        kept = np.moveaxis(np.where(again, kept[AGAIN], kept[:FACES]), 0, -1).copy()
        averages = np.moveaxis(np.maximum(averages[AGAIN], averages[:FACES]), 0, -1).copy()
    return averages, kept
