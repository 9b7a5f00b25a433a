"""Ivory dice on green felt. They land in the middle, and a kept one moves out to a pocket at the edge."""

import textwrap
from collections.abc import Sequence
from functools import cache
from math import pi, sin
from typing import NamedTuple

from ....core.games.caboodle.rules import spoken
from ....styles.inks import BOLD, Ink, Paint, bold
from ...widgets.canvas import Canvas
from ...widgets.pictures.sprite import Sprite
from .dice import COLUMNS, ROWS, Die
from .pictures import DIE_SIZES, FELT, IVORY, IVORY_SHADOW, DieSize, blank_die, die, picture, tilted

POCKET, CHALK, FAINT_CHALK = Paint(236), Paint(231), Paint(152)
LIT = bold(Paint(16), Paint(227))
GREYED: dict[int, int] = {IVORY: 251, IVORY_SHADOW: 247}
SPIN = 210  # degrees, over a whole throw


class Layout(NamedTuple):
    size: DieSize
    pitch: int  # columns from one die to the next
    captions: int  # rows of words under a die
    travel: int  # rows that a kept die moves

    @property
    def rows(self) -> int:
        """The rows that a die and its captions fill."""
        return self.size.height // 2 + self.captions


def layout_for(width: int, height: int) -> Layout:
    """The largest dice that leave room for their names, and then for them to move."""
    half = height // ROWS
    fitting = (
        size for size in DIE_SIZES if (size.width + 1) * COLUMNS <= width + 1 and size.height // 2 + 2 <= half
    )
    size = next(fitting, DIE_SIZES[-1])
    pitch = min((width + 1) // COLUMNS, size.width + 6)
    spare = max(0, half - size.height // 2)
    captions = min(1, spare) if size.detail == "small" else min(3, (spare + 1) // 2)
    return Layout(size, pitch, captions, min(4, spare - captions))


def draw_on_felt(canvas: Canvas, dice: Sequence[Die], *, stale: bool) -> None:
    layout = layout_for(canvas.width, canvas.height)
    canvas.fill(0, 0, canvas.width, canvas.height, FELT)
    left = (canvas.width - (COLUMNS - 1) * layout.pitch - layout.size.width) // 2
    middle = max(layout.rows, (canvas.height + 1) // 2)
    # A die in the air is drawn last, since it may pass over the others.
    for place, each in sorted(enumerate(dice), key=lambda pair: pair[1].unrest):
        row, column = divmod(place, COLUMNS)
        x, moved = left + column * layout.pitch, layout.travel if each.kept else 0
        y = middle + moved if row else middle - layout.rows - moved
        if each.kept:
            rim = min(2, (layout.pitch - layout.size.width + 1) // 2)
            top, bottom = (y, canvas.height) if row else (0, y + layout.rows)
            canvas.fill(x - rim, top, layout.size.width + 2 * rim, bottom - top, POCKET)
        if each.blurred:
            blank_die(layout.size).draw(canvas, x, 2 * y)
        elif each.unrest:
            _draw_tumbling(canvas, x, y, place, each, layout.size)
        else:
            _draw_at_rest(canvas, x, y, each, layout.size, stale)
            _draw_captions(canvas, x, y, place, each, layout)
        canvas.clickable(x, middle if row else 0, layout.size.width, middle, place)


def _draw_tumbling(canvas: Canvas, x: int, y: int, place: int, each: Die, size: DieSize) -> None:
    """Draw a die in the air. It spins in from the left, and bounces twice."""
    way = 1 if place % 2 else -1
    sprite = tilted(die(each.face, size), way * round(SPIN * each.unrest))
    slide = round(size.width / 2 * each.unrest)
    bounce = round(size.height / 3 * each.unrest * abs(sin(2 * pi * each.unrest)))
    left, top = x + (size.width - sprite.width) // 2, 2 * y + (size.height - sprite.height) // 2
    sprite.draw(canvas, left - slide, top - bounce)


def _draw_at_rest(canvas: Canvas, x: int, y: int, each: Die, size: DieSize, stale: bool) -> None:
    sprite = die(each.face, size)
    (_greyed(sprite) if stale else sprite).draw(canvas, x, 2 * y)
    if picture(each.face, size.detail) is None:
        name = each.face.name
        canvas.label(x + (size.width - len(name)) // 2, y + size.height // 4, name, BOLD)


@cache
def _greyed(sprite: Sprite) -> Sprite:
    return sprite.recoloured(GREYED)


def _draw_captions(canvas: Canvas, x: int, y: int, place: int, each: Die, layout: Layout) -> None:
    width, below = layout.size.width, y + layout.size.height // 2
    ground = POCKET if each.kept else FELT
    ink = LIT if each.counts or each.here else bold(CHALK, ground)
    tag = ("•" if each.counts and not each.here else "") + each.tag(place)
    if not layout.captions:  # so it goes on the die's lower edge
        below -= 1
        canvas.write(x, below, tag, ink)
    else:
        named = f"{tag} {spoken(each.face.name)}"
        canvas.write(x, below, (named if len(named) <= width else tag).center(width), ink)
    sets = textwrap.wrap(", ".join(each.sets), width)
    if layout.captions > 1 and len(sets) >= layout.captions:
        sets = [f"in {len(each.sets)} sets"]
    for row, line in zip(range(below + 1, below + layout.captions), sets, strict=False):
        canvas.write(x, row, line.center(width), Ink(FAINT_CHALK, ground))
    if each.here:
        canvas.put_cursor(x, below)
