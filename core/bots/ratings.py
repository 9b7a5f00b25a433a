"""The bots' fixed ratings, which anchor the players'. `training/ladder.py` measures them.

They are means on the scale of `openskill`'s Bradley-Terry model, with its usual beta. `normal` is at 25.
"""

from math import log, sqrt
from pathlib import Path

import msgspec

from ..game import AnyGame
from .levels import Level

NORMAL = 25.0
BETA = 25 / 6
# For a game whose bots nobody has measured. A plain `master` plays as `expert` does.
UNMEASURED: dict[Level, float] = {
    "random": 12.0,
    "easy": 18.5,
    "normal": NORMAL,
    "expert": 31.5,
    "master": 31.5,
}


def rating_gap(win_share: float) -> float:
    """How far above a rival someone settles who wins this share of their games."""
    return sqrt(2) * BETA * log(win_share / (1 - win_share))


def ratings_file(game: type[AnyGame]) -> Path:
    return game.data_folder() / "ratings.json"


def bot_ratings(game: type[AnyGame]) -> dict[Level, float]:
    file = ratings_file(game)
    return (
        msgspec.json.decode(file.read_bytes(), type=dict[Level, float]) if file.exists() else dict(UNMEASURED)
    )
