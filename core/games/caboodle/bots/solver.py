"""Perfect solo play, worked out exactly.

The dice differ, so anything that depends on a roll is an array with six axes of six faces.
A solution holds the points still to come for every set of open categories, indexed by bit mask.
"""

from collections.abc import Generator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..components import DICE, FACES, Components
from ..scoring import Scorer
from ..sheet import CATEGORIES
from ..state import ROLLS
from .every_roll import times_scored

Values = NDArray[np.floating[Any]]

EVERY_ROLL = (FACES,) * DICE
AGAIN = FACES  # the seventh entry on a die's axis: "roll this die again"
# Sets of categories solved side by side. Fewer waste time in numpy's loops; more overflow the cache.
BATCH = 16


class Worths:
    """What every roll scores. Many score alike, so each names a row of one shorter table."""

    def __init__(self, components: Components) -> None:
        scorer = Scorer(components)
        times = times_scored(components)
        # Read as one number in base 7, a roll's row is quick to compare with the others.
        keys = times @ (DICE + 1) ** np.arange(len(CATEGORIES), dtype=np.int64)
        _, firsts, index = np.unique(keys, return_index=True, return_inverse=True)
        self.rows: Values = times[firsts] * np.array(list(map(scorer.worth, CATEGORIES)), dtype=np.float64)
        self.index = index.reshape(EVERY_ROLL)


def with_a_reroll(values: Values) -> Values:
    """Given what each roll is worth, return what it is worth with one more re-roll in hand.

    Axes after the first six are separate problems, solved side by side.
    """
    work = np.empty((FACES + 1,) * DICE + values.shape[DICE:], values.dtype)
    faces = slice(FACES)
    work[(faces,) * DICE] = values
    axes = [((faces,) * die, (slice(None),) * (DICE - 1 - die)) for die in range(DICE)]
    for before, after in reversed(axes):
        again = work[(*before, AGAIN, *after)]
        np.add.reduce(work[(*before, faces, *after)], axis=len(before), out=again)
        again /= FACES
    for before, after in axes:
        kept = work[(*before, faces, *after)]
        np.maximum(kept, work[(*before, slice(AGAIN, None), *after)], out=kept)
    return work[(faces,) * DICE]


def after_keeping(values: Values, showing: Sequence[int]) -> Values:
    """The average of `values` for each choice of dice to keep: on each axis, 0 rolls and 1 keeps."""
    for die, face in enumerate(showing):
        values = np.stack((values.mean(axis=die), values.take(face, axis=die)), axis=die)
    return values


def solve(worths: Worths, columns: Sequence[int]) -> Generator[float, None, bytes]:
    """Solve a sheet of these categories, yielding progress. Smaller sets of them come first."""
    scores = worths.rows.T[list(columns)]
    bits = 1 << np.arange(len(columns))
    future = np.zeros(1 << len(columns), dtype="<f8")
    sizes = np.bitwise_count(np.arange(len(future)))
    done = 1
    for size in range(1, len(columns) + 1):
        layer = np.flatnonzero(sizes == size)
        for start in range(0, len(layer), BATCH):
            masks = layer[start : start + BATCH, None]
            later = np.where(masks & bits, future[masks & ~bits], -np.inf)
            # A category at a time, since dice with many pictures have 40,000 rows.
            best = np.full((len(masks), len(worths.rows)), -np.inf)
            for place, column in np.argwhere(masks & bits):
                np.maximum(best[place], scores[column] + later[place, column], out=best[place])
            best = best.T
            # Single precision is twice as fast, and is enough for differences from the average.
            base = best.mean(axis=0)
            values: Values = (best - base).astype(np.float32, order="C")[worths.index]
            for _ in range(ROLLS - 1):
                values = with_a_reroll(values)
            future[masks[:, 0]] = base + values.mean(axis=tuple(range(DICE)), dtype=np.float64)
            done += len(masks)
            yield done / len(future)
    return future.tobytes()
