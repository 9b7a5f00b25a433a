"""Perfect solo play, worked out exactly.

The dice differ, so anything that depends on a roll is an array with six axes of six faces.
A solution holds the points still to come for every set of open categories, indexed by bit mask.
"""

from collections.abc import Generator, Sequence
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .components import DICE, FACES, Components
from .scoring import Scorer
from .state import ROLLS

Values = NDArray[np.floating[Any]]

EVERY_ROLL = (FACES,) * DICE
AGAIN = FACES  # the seventh entry on a die's axis: "roll this die again"
# Sets of categories solved side by side. Fewer waste time in numpy's loops; more overflow the cache.
BATCH = 16


class Worths:
    """What every roll scores. Few rolls differ in that, so each names a row of one short table."""

    def __init__(self, components: Components) -> None:
        scorer = Scorer(components)
        rows: dict[tuple[int, ...], int] = {}
        row_of: dict[tuple[str, ...], int] = {}
        index: list[int] = []
        for roll in product(*components.dice):
            if (dice := tuple(sorted(roll))) not in row_of:
                row_of[dice] = rows.setdefault(tuple(scorer.scores(dice).values()), len(rows))
            index.append(row_of[dice])
        self.rows: Values = np.array(list(rows), dtype=np.float64)
        self.index = np.array(index).reshape(EVERY_ROLL)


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
    scores = worths.rows[:, columns]
    bits = 1 << np.arange(len(columns))
    future = np.zeros(1 << len(columns), dtype="<f8")
    sizes = np.bitwise_count(np.arange(len(future)))
    done = 1
    for size in range(1, len(columns) + 1):
        layer = np.flatnonzero(sizes == size)
        for start in range(0, len(layer), BATCH):
            masks = layer[start : start + BATCH, None]
            later = np.where(masks & bits, future[masks & ~bits], -np.inf)
            best = (scores[:, None, :] + later).max(axis=2)
            # Single precision is twice as fast, and is enough for differences from the average.
            base = best.mean(axis=0)
            values: Values = (best - base).astype(np.float32)[worths.index]
            for _ in range(ROLLS - 1):
                values = with_a_reroll(values)
            future[masks[:, 0]] = base + values.mean(axis=tuple(range(DICE)), dtype=np.float64)
            done += len(masks)
            yield done / len(future)
    return future.tobytes()
