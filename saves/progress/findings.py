"""Reading stored reviews and puzzles, whichever release stored them.

0.2.0 kept a sentence with each mistake, which could name moves that nobody made. Only its figures are read.
"""

import re
from typing import Any

import msgspec

from ...core.analysis.decisions import Gain
from ...core.analysis.puzzles import Puzzle
from ...core.analysis.review import GameReview
from .packed import unpacked

_POINTS = re.compile(r"that was worth (-?\d+\.\d) points")
_CHANCES = re.compile(r"a chance to win of (\S+) in place of (\S+)\.$")
_NEARLY = {"<1%": 0.001, ">99%": 0.999}
_DAMAGE = (msgspec.ValidationError, LookupError, TypeError, ValueError)


def unpacked_review(blob: bytes) -> GameReview | None:
    stored: Any = unpacked(blob, dict[str, Any])
    try:
        for seat in stored["seats"]:
            seat["mistakes"] = [_with_gain(mistake) for mistake in seat["mistakes"]]
        return msgspec.convert(stored, GameReview)
    except _DAMAGE:
        return None


def unpacked_puzzle(blob: bytes) -> Puzzle | None:
    try:
        return msgspec.convert(_with_gain(unpacked(blob, dict[str, Any])), Puzzle)
    except _DAMAGE:
        return None


def _with_gain(stored: Any) -> Any:
    if "gain" in stored:
        return stored
    points = float(found[1]) if (found := _POINTS.search(stored["why"])) else 0.0
    best, worth = None, points
    if found := _CHANCES.search(stored["why"]):
        best, played = (_NEARLY.get(text) or int(text.removesuffix("%")) / 100 for text in found.groups())
        worth = best - played
    # A review has the cost unrounded, and a puzzle does not.
    return stored | {"gain": msgspec.to_builtins(Gain(stored.get("cost", worth), points, best))}
