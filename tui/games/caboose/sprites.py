"""The pictures that the game's description names."""

import re

from ....core.games.caboose.components import Card
from ....core.grid import WEST
from ....styles.inks import PAINTS
from ...widgets.pictures.sprite import Sprite
from . import art
from .cards import NUMBER_HUES, card_picture, penalty_picture

SIZE = art.SIZES[0]


def sprite(name: str, owner: int | None) -> Sprite | None:
    if track := re.fullmatch("track ([1-4]) ([0-3]) ([0-3])( broken)?( caboose)?", name):
        number, heading_in, heading_out = map(int, track.group(1, 2, 3))
        card = Card(number, curve=heading_in != heading_out, broken=bool(track[4]))
        picture = card_picture(card, (heading_in, heading_out), SIZE)
        if track[5]:
            caboose = art.CABOOSES[SIZE][0]
            picture = picture.overlaid(caboose.mirrored() if heading_out == WEST else caboose)
        return _numbered(picture, number)
    if wheels := re.fullmatch("wheels ([0-3])", name):
        return art.DICE[SIZE][int(wheels[1])]
    if penalty := re.fullmatch("face-(up|down) ([1-4])", name):
        return penalty_picture(int(penalty[2]), face_down=penalty[1] == "down")
    return None


def _numbered(picture: Sprite, number: int) -> Sprite:
    """The number is in finer pixels, so that it hides no rail."""
    label = Sprite.block(10, 12, PAINTS[NUMBER_HUES[number]][0])
    return picture.doubled().overlaid(label.overlaid(art.DIGITS[number - 1].doubled(), 2, 1))
