"""Solved tables for custom components, kept in the cache directory."""

import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ..core.registry import Box
from .files import write_whole


def prepare(box: Box, variant: str, cache: Path) -> Iterator[float]:
    """Get the game's deep judge ready. Progress is yielded only if there is slow work to do."""
    game = box.game
    if game.solution(variant) is not None:
        return
    try:
        game.learn(variant, zlib.decompress(_file(box, variant, cache).read_bytes()))
    except (OSError, zlib.error):
        yield from solve(box, variant, cache)


def solve(box: Box, variant: str, cache: Path) -> Iterator[float]:
    yield from box.game.solve(variant)
    # A cache that cannot be written costs only time.
    with suppress(OSError):
        write_whole(_file(box, variant, cache), zlib.compress(box.game.solution(variant) or b""))


def _file(box: Box, variant: str, cache: Path) -> Path:
    return cache / f"{box.game.about.id}-{box.fingerprint}-{variant}.zlib"
