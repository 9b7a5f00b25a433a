"""The pictures that any game's description can name: dice, playing cards, and a seat's piece."""

from ....styles.inks import seat_paints
from ...widgets.pictures.sprite import Sprite
from .lettering import letter_of
from .pieces import BLACK, BLUE, DIE, IVORY, PIPS, PLAYING_CARD, RED, SHADOW, SUIT_ART, disc


def sprite(name: str, owner: int | None) -> Sprite | None:
    if die := DIE.fullmatch(name):
        picture, pip = _blank(16, 17), Sprite.block(2, 2, RED if die[1] == "1" else BLACK)
        for row, column in (divmod(int(place), 3) for place in PIPS[int(die[1])]):
            picture = picture.overlaid(pip, 3 + 4 * column, 3 + 4 * row)
        return picture
    if card := PLAYING_CARD.fullmatch(name):
        colour, picture = RED if card[2] in ("hearts", "diamonds") else BLACK, _blank(13, 19)
        for place, letter in enumerate(card[1] if card[1].isdecimal() else card[1][0].upper()):
            picture = picture.overlaid(letter_of(letter, colour), 1 + 4 * place, 1)
        return picture.overlaid(Sprite.of(SUIT_ART[card[2]], {"#": colour}), 3, 8)
    if name == "back":
        return _blank(13, 19).overlaid(Sprite.block(11, 16, BLUE), 1, 1)
    if not name and owner is not None:
        return Sprite.block(16, 16).overlaid(disc(12, seat_paints(owner)[0]), 2, 2)
    return None


def _blank(width: int, height: int) -> Sprite:
    return Sprite.block(width, height, SHADOW).overlaid(Sprite.block(width, height - 1, IVORY))
