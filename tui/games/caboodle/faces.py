"""A small drawing of each face."""

from ....core.caboodle.rules import spoken
from ....styles.inks import InkColour

Drawing = tuple[InkColour, tuple[str, str, str]]  # its colour, and its rows

DRAWINGS: dict[str, Drawing] = {
    "bird": ("blue", ("   ,_   ", "\\_/ o>  ", " \\__/   ")),
    "bat": ("purple", (" _ ^^ _ ", "/ \\oo/ \\", "`v`  `v`")),
    "ladybug": ("orange", ("  \\__/  ", " (o||o) ", " /`--`\\ ")),
    "pterosaur": ("orange", ("  <\\o-> ", "/\\_||_/\\", "   /\\   ")),
    "snail": ("green", ("  __  oo", " (@_)_|/", " `-----'")),
    "egg": ("yellow", ("   /\\   ", "  /. \\  ", "  \\__/  ")),
    "turtle": ("green", ("  ___   ", " /###\\_o", ' U"""U  ')),
    "planet": ("orange", ("  .--.  ", "-(====)-", "  `--'  ")),
    "moon": ("cyan", ("  .-. * ", " (  (   ", "  `-' . ")),
    "ape": ("orange", ("  .--.  ", " c(oo)D ", "  (__)  ")),
    "ant": ("red", ("     \\/ ", " O=o=o  ", " /| |\\  ")),
    "jester": ("pink", ("o\\ /\\ /o", "  (^^)  ", "  \\\\//  ")),
}


def drawing(face: str) -> Drawing:
    """A syllable, or a picture from someone's own components, is drawn as a word on a plaque."""
    word = spoken(face).upper()[:6]
    return DRAWINGS.get(face, ("title", (".------.", f"|{word:^6}|", "'------'")))
