"""The faces and the dice as pixel art. The art itself is in pictures.toml."""

import tomllib
from functools import cache, lru_cache
from math import ceil, cos, hypot, radians, sin
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct

from ....styles.inks import Paint
from ...widgets.pictures.sprite import Sprite

Detail = Literal["large", "medium", "small", "icon"]
DETAILS: tuple[Detail, ...] = ("large", "medium", "small", "icon")

FELT, IVORY, IVORY_SHADOW = Paint(23), Paint(230), Paint(187)
ORANGE_COAT = Paint(208), Paint(166), Paint(215)
PLAQUE = Paint(60)


class Face(NamedTuple):
    name: str
    orange: bool  # by this game's components


class DieSize(NamedTuple):
    width: int
    height: int  # in pixels
    detail: Detail


DIE_SIZES = (
    DieSize(28, 26, "large"),
    DieSize(22, 20, "medium"),
    DieSize(18, 16, "medium"),
    DieSize(14, 12, "small"),
    DieSize(12, 10, "small"),
)


class _Art(Struct):
    coat: tuple[int, int, int]
    art: str


class _Gallery(Struct):
    palette: dict[str, int]
    faces: dict[str, _Art]


@cache
def _gallery() -> _Gallery:
    return msgspec.convert(
        tomllib.loads(Path(__file__).with_name("pictures.toml").read_text("utf-8")), _Gallery
    )


@cache
def picture(face: Face, detail: Detail) -> Sprite | None:
    """A face's picture, if it has one: custom faces have none, and syllables and the jester no icon."""
    if (drawn := _gallery().faces.get(face.name)) is None:
        return None
    column = DETAILS.index(detail)
    rows = [sizes[column] for line in drawn.art.splitlines() if len(sizes := line.split()) > column]
    coat = dict(zip("abc", ORANGE_COAT if face.orange else drawn.coat, strict=True))
    return Sprite.of(" ".join(rows), _gallery().palette | coat) if rows else None


@cache
def blank_die(size: DieSize) -> Sprite:
    width, height, detail = size
    corner = 1 if detail == "small" else 2
    edge = 1 if height <= 16 else 2
    return _rounded(width, height, corner, IVORY_SHADOW).overlaid(
        _rounded(width, height - edge, corner, IVORY)
    )


@cache
def die(face: Face, size: DieSize) -> Sprite:
    """An ivory die. If its face has no picture, it has a plaque on which to write the name."""
    plaque = _rounded(size.width - 2, 6, 1, ORANGE_COAT[0] if face.orange else PLAQUE)
    return centred_on(blank_die(size), picture(face, size.detail) or plaque)


def centred_on(ground: Sprite, top: Sprite) -> Sprite:
    return ground.overlaid(top, (ground.width - top.width) // 2, (ground.height - top.height) // 2)


def _rounded(width: int, height: int, corner: int, colour: Paint) -> Sprite:
    def inside(x: int, y: int) -> bool:
        return min(x, width - 1 - x) + min(y, height - 1 - y) >= corner

    return Sprite(tuple(tuple(colour if inside(x, y) else None for x in range(width)) for y in range(height)))


@lru_cache(maxsize=64)
def tilted(sprite: Sprite, degrees: int) -> Sprite:
    """The sprite turned about its middle, on a square that holds it at any angle."""
    side = 2 * ceil(hypot(sprite.width, sprite.height) / 2)
    across, down = cos(radians(degrees)), sin(radians(degrees))

    def pixel(x: float, y: float) -> Paint | None:
        column = x * across + y * down + sprite.width / 2
        row = y * across - x * down + sprite.height / 2
        inside = 0 <= column < sprite.width and 0 <= row < sprite.height
        return sprite.rows[int(row)][int(column)] if inside else None

    offsets = [step + 0.5 - side / 2 for step in range(side)]
    return Sprite(tuple(tuple(pixel(x, y) for x in offsets) for y in offsets))
