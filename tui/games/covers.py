"""The picture on each game's box. It is kept apart from the boards, which the menu must not wait for."""

from functools import cache
from importlib import import_module
from pathlib import Path

from ..widgets.poster import Cover


@cache
def cover_of(game_id: str, *, pictures: bool) -> Cover:
    """A game's folder has line drawings in sketch.txt, smallest first, and may have pixel art in cover.py."""
    folder = Path(__file__).parent / game_id
    if pictures and (folder / "cover.py").exists():
        return Cover(sprites=import_module(f".{game_id}.cover", __package__).COVER)
    sketches = (folder / "sketch.txt").read_text("utf-8").split("\n\n")
    return Cover(sketches=tuple(tuple(sketch.splitlines()) for sketch in sketches))
