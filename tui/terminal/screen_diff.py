"""A copy of what the terminal shows, so that only what differs need be sent."""

import re
from functools import lru_cache
from typing import NamedTuple

from .cells import cells_of

UPDATE = re.compile(r"\x1b\[\d+;\d+H")
OTHER_CODE = re.compile(r"\x1b(?!\[[\d;]*[mH])")
# A move of the cursor, or the last of some changes of pen; and then any text.
TOKEN = re.compile(r"(?:\x1b\[(\d+);(\d+)H|(?:\x1b\[([\d;]*)m)+|\n)([^\x1b\n]*)")
PEN = re.compile(r"((?:\d;)*)(38;2;\d+;\d+;\d+;|38;5;\d+;|[39]\d;)?(48;2;\d+;\d+;\d+;|48;5;\d+;|4\d;|10\d;)?")

Pen = tuple[str, str, str]  # emphasis, text colour and background, each as SGR codes
PLAIN: Pen = ("", "39;", "49;")
UNDOING = {"1;": "22;", "7;": "27;", "1;7;": "22;27;"}  # bold and reverse, with the colours left as they are

# xterm's colours from 16 on: a cube with these levels of red, green and blue, and then greys.
LEVELS = 0, 95, 135, 175, 215, 255
GREYS = range(8, 239, 10)
LOOKS_THE_SAME = 4  # of 255, in each of red, green and blue
CUBE_STEPS = {
    level + error: step
    for step, level in enumerate(LEVELS)
    for error in range(-LOOKS_THE_SAME, LOOKS_THE_SAME + 1)
}


class Stretch(NamedTuple):
    y: int
    x: int
    pen: Pen
    letters: list[str]


class ScreenDiff:
    def __init__(self) -> None:
        self._rows: dict[int, dict[int, tuple[str, Pen]]] = {}
        self._cursor: tuple[int, int] | None = None

    def forget(self) -> None:
        self._rows.clear()
        self._cursor = None

    def trimmed(self, data: str) -> str:
        """Rewrite one of Textual's updates, which moves the cursor to each stretch and restates it whole."""
        if not UPDATE.match(data):
            return data
        if OTHER_CODE.search(data):
            self.forget()
            return data
        stretches, (y, x) = self._changes(data)
        out: list[str] = []
        held, at = PLAIN, (0, 0)
        # Moving the cursor takes fewer bytes than changing colour, so each pen does all its work at once.
        # Emoji go first, in case one spills on its neighbours.
        for stretch in sorted(
            stretches, key=lambda stretch: (len(stretch.letters[0]) == 1, stretch.pen[::-1])
        ):
            if stretch.y != at[0] or stretch.x < at[1]:
                out.append(f"\x1b[{stretch.y};{stretch.x}H")
            elif stretch.x > at[1]:
                out.append(self._across(stretch.y, range(at[1], stretch.x), held))
            pen = stretch.pen
            if pen[0] == held[0] == "" and held[1] and all(letter == " " for letter in stretch.letters):
                pen = "", held[1], pen[2]  # spaces need no text colour of their own
            if pen != held:
                out.append(_change(held, pen))
            held, at = pen, (stretch.y, stretch.x + len(stretch.letters))
            if len(stretch.letters[0]) > 1:
                # Terminals disagree on an emoji's width, so clear its cells, and move afresh after it.
                out.append(f"{' ' * len(stretch.letters)}\x1b[{stretch.y};{stretch.x}H")
                at = 0, 0
            out += stretch.letters
        if out:
            out.append("\x1b[0m")
        if out or self._cursor != (y, x):
            out.append(f"\x1b[{y};{x}H")
        self._cursor = y, x
        return "".join(out)

    def _across(self, y: int, gap: range, held: Pen) -> str:
        """Move the cursor over cells that stay as they are. Writing a few again takes fewer bytes."""
        jump = f"\x1b[{len(gap)}C"
        if len(gap) >= len(jump):
            return jump
        cells = [self._rows[y].get(x, ("", PLAIN)) for x in gap]
        if all(letter and letter.isascii() and pen == _shown(letter, held) for letter, pen in cells):
            return "".join(letter for letter, _ in cells)
        return jump

    def _changes(self, data: str) -> tuple[list[Stretch], tuple[int, int]]:
        """Take in an update. Return the cells that it changes, and where it leaves the cursor."""
        stretches: list[Stretch] = []
        x = y = 0
        pen = PLAIN
        row: dict[int, tuple[str, Pen]] = {}
        for line, column, codes, text in TOKEN.findall(data):
            if line:
                y, x = int(line), int(column)
                row = self._rows.setdefault(y, {})
            elif codes:
                pen = _pen(codes)
            blank = _shown(" ", pen)
            growing: list[str] | None = None
            for letter in cells_of(text):
                cell = letter, blank if letter == " " else pen
                if row.get(x) == cell and (letter or growing is None):
                    growing = None
                elif growing is not None and (not letter or len(letter) == len(growing[0]) == 1):
                    growing.append(letter)
                elif letter:
                    stretches.append(Stretch(y, x, pen, growing := [letter]))
                row[x] = cell
                x += 1
        return stretches, (y, x)


def _shown(letter: str, pen: Pen) -> Pen:
    """A space shows only its background."""
    return ("", "", pen[2]) if letter == " " and pen[0] in ("", "1;") else pen


@lru_cache(maxsize=1024)
def _pen(codes: str) -> Pen:
    found = PEN.fullmatch(f"{codes};" if codes != "0" else "")
    if found is None:
        return f"{codes};", "", ""
    return found[1], _shortened(found[2] or PLAIN[1]), _shortened(found[3] or PLAIN[2])


def _shortened(colour: str) -> str:
    """Give a true colour by its number among xterm's, in half the bytes, if one looks the same."""
    if colour[2:5] != ";2;":
        return colour
    rgb = [int(level) for level in colour.split(";")[2:5]]
    if all(level in CUBE_STEPS for level in rgb) and rgb[0] not in GREYS:
        red, green, blue = (CUBE_STEPS[level] for level in rgb)
        return f"{colour[:2]};5;{16 + 36 * red + 6 * green + blue};"
    grey = round(((min(rgb) + max(rgb)) / 2 - GREYS[0]) / GREYS.step)
    if 0 <= grey < len(GREYS) and all(abs(level - GREYS[grey]) <= LOOKS_THE_SAME for level in rgb):
        return f"{colour[:2]};5;{232 + grey};"
    return colour


@lru_cache(maxsize=1024)
def _change(old: Pen, new: Pen) -> str:
    changes = [part if part != before else "" for part, before in zip(new, old, strict=True)]
    if old[0] not in ("", new[0]):
        if old[0] not in UNDOING or not new[1]:
            return f"\x1b[0;{''.join(new)[:-1]}m"
        changes.insert(0, UNDOING[old[0]])
    return f"\x1b[{''.join(changes)[:-1]}m"
