"""The game's picture on the menu: two dice on the felt."""

from ...widgets.sprite import Sprite
from .pictures import FELT, DieSize, Face, die

_BIRD, _LADYBUG = Face("bird", orange=False), Face("ladybug", orange=True)
_SMALL, _MEDIUM = DieSize(11, 10, "small"), DieSize(18, 16, "medium")

COVER = (
    Sprite.block(20, 12, FELT)
    .overlaid(die(_BIRD, _SMALL).mirrored())
    .overlaid(Sprite.block(12, 11, FELT), 8, 1)
    .overlaid(die(_LADYBUG, _SMALL), 9, 2),
    Sprite.block(40, 24, FELT).overlaid(die(_BIRD, _MEDIUM), 1, 2).overlaid(die(_LADYBUG, _MEDIUM), 21, 6),
)
