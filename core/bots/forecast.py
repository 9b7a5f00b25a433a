"""A fitted guess at each seat's final score, for judges that look ahead.

A game describes a position by named features, and a final score is their weighted sum.
`training/fit_forecast.py` finds the weights by self-play.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Generic

import msgspec
from msgspec import Struct

from ..game import S

Weights = dict[str, dict[str, float]]  # by phase, then by feature


class Prospects(Struct, frozen=True):
    """One seat's position."""

    score: float  # what it would score if the game ended now
    phase: str  # which set of weights applies
    features: dict[str, float]  # none if nothing can change the score any more


class Forecast(Generic[S]):
    def __init__(self, file: Path, describe: Callable[[S, int], Prospects]) -> None:
        self.file = file
        self.describe = describe
        self.weights = msgspec.json.decode(file.read_bytes(), type=Weights)

    def final_score(self, state: S, seat: int) -> float:
        prospects = self.describe(state, seat)
        weights = self.weights.get(prospects.phase, {})
        return prospects.score + sum(
            weights.get(name, 0.0) * value for name, value in prospects.features.items()
        )


def lead(scores: Sequence[float], seat: int) -> float:
    """How far the seat's score is above the others' average."""
    return scores[seat] - (sum(scores) - scores[seat]) / (len(scores) - 1)
