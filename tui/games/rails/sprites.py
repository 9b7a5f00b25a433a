"""The pictures that the game's description names."""

import re

from ...widgets.pictures.sprite import Sprite
from .pictures.art import CARDS, card_pictures, skyline


def sprite(name: str, owner: int | None) -> Sprite | None:
    if city := re.fullmatch("stage ([1-3]) (west|east)", name):
        return skyline(int(city[1]), city[2] == "west", owner, 19, 8)
    return card_pictures(name)[-1] if name in CARDS else None
