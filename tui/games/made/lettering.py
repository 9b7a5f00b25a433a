"""The picture on the box of a game that has none: the start of its title, in letter tiles."""

import re
from string import ascii_uppercase, digits

from ...widgets.pictures.poster import Cover
from ...widgets.pictures.sprite import Sprite
from .pieces import BLACK, IVORY, RED, SHADOW

MOST_TILES = 3
CLOTHS = (23, 24, 22, 53, 88, 60)  # xterm colours
# A letter is three pixels by five. Each digit here is one row of it, in binary.
_SHAPES = """
    25755 65656 34443 65556 74647 74644 34553 55755 72227 11152 55655 44447 57755
    65555 25552 65644 25563 65655 34216 72222 55557 55552 55775 55255 55222 71247
    75557 26227 61247 61216 55711 74616 34757 71222 75757 75716
"""
SHAPES = dict(zip(ascii_uppercase + digits, _SHAPES.split(), strict=True))


def lettered_cover(title: str, *, pictures: bool) -> Cover:
    letters = _letters(title)
    if not pictures:
        return Cover(sketches=(_sketch(letters, 1), _sketch(letters, 3)))
    cloth = Sprite.block(20, 12, CLOTHS[sum(map(ord, title)) % len(CLOTHS)])
    for place, letter in enumerate(letters):
        cloth = cloth.overlaid(
            _tile(letter, red=place == 0), 11 - 3 * len(letters) + 6 * place - 1, 1 + 2 * (place % 2)
        )
    return Cover(sprites=(cloth, cloth.doubled()))


def _letters(title: str) -> str:
    """The first word, if it is short or alone, and otherwise the initials."""
    words: list[str] = re.findall("[A-Z0-9]+", re.sub(r"\b(AND|OF|THE|IN|A)\b", "", title.upper())) or ["A"]
    if len(words) == 1 or 1 < len(words[0]) <= MOST_TILES:
        return words[0][:MOST_TILES]
    return "".join(word[0] for word in words[:MOST_TILES])


def letter_of(letter: str, colour: int) -> Sprite:
    return Sprite.of(" ".join(f"{int(row):03b}" for row in SHAPES[letter]).replace("0", "."), {"1": colour})


def _tile(letter: str, *, red: bool) -> Sprite:
    blank = Sprite.block(5, 8, SHADOW).overlaid(Sprite.block(5, 7, IVORY))
    return blank.overlaid(letter_of(letter, RED if red else BLACK), 1, 1)


def _sketch(letters: str, margin: int) -> tuple[str, ...]:
    width, blank = 2 * margin + 1, [" " * len(letters)] * (margin // 2)
    rows = (" ".join(f"|{letter.center(width)}|" for letter in row) for row in (*blank, letters, *blank))
    top, foot = (" ".join([f"{corner}{'-' * width}{corner}"] * len(letters)) for corner in ".'")
    return top, *rows, foot
