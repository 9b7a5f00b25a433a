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


class SeatFeatures(Struct, frozen=True):
    """One seat's position, as the named numbers from which its final score is forecast."""

    score: float  # what it would score if the game ended now
    phase: str  # which set of weights applies
    features: dict[str, float]  # none if nothing can change the score any more


class Forecast(Generic[S]):
    def __init__(self, file: Path, features_of: Callable[[S, int], SeatFeatures]) -> None:
        self.file = file
        self.features_of = features_of
        self.weights = msgspec.json.decode(file.read_bytes(), type=Weights)

    def final_score(self, state: S, seat: int) -> float:
        now = self.features_of(state, seat)
        weights = self.weights.get(now.phase, {})
        return now.score + sum(weights.get(name, 0.0) * value for name, value in now.features.items())


def lead(scores: Sequence[float], seat: int) -> float:
    """How far the seat's score is above the others' average."""
    return scores[seat] - (sum(scores) - scores[seat]) / (len(scores) - 1)
