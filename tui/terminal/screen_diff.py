"""A copy of what the terminal shows, so that only what differs need be sent."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from operator import getitem, ne

from rich.console import COLOR_SYSTEMS
from rich.style import Style
from textual.strip import Strip

PEN = re.compile(r"((?:\d;)*)(38;2;\d+;\d+;\d+;|38;5;\d+;|[39]\d;)?(48;2;\d+;\d+;\d+;|48;5;\d+;|4\d;|10\d;)?")

Codes = tuple[str, str, str]  # emphasis, text colour and background, each as SGR codes
PLAIN: Codes = ("", "39;", "49;")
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


Cell = tuple[str, Codes]
UNKNOWN: Cell = "", ("", "", "")


class Pen(dict[str, Cell]):
    """The cell that each letter makes in one style. Equal cells are then one object, and quick to compare."""

    __eq__ = object.__eq__

    def __init__(self, codes: Codes) -> None:
        self.codes = codes

    def __missing__(self, letter: str) -> Cell:
        self[letter] = cell = letter, _shown(letter, self.codes)
        return cell


# A row and a column, and for each cell from there on, its letter and its pen. See `cells_of`.
Run = tuple[int, int, list[str], list[Pen]]
Stretch = tuple[int, int, str, int]  # its row, column, text and width
Changes = dict[tuple[bool, Codes], list[Stretch]]  # by whether they are emoji, and by pen
DIFFERENT = re.compile(b"\x01+")


class ScreenDiff:
    def __init__(self) -> None:
        self._rows: dict[int, list[Cell]] = {}

    def forget(self) -> None:
        self._rows.clear()

    def codes_for(self, runs: Iterable[Run]) -> str:
        """What to send so that the terminal shows these."""
        changes: Changes = defaultdict(list)
        for run in runs:
            self._take_in(run, changes)
        out: list[str] = []
        held, row, column = PLAIN, -1, 0
        # Moving the cursor takes fewer bytes than changing colour, so each pen does all its work at once.
        # Emoji go first, in case one spills on its neighbours.
        for is_emoji, pen in sorted(changes, key=lambda kind: (not kind[0], kind[1][::-1])):
            for y, x, text, width in changes[is_emoji, pen]:
                if y != row or x < column:
                    out.append(f"\x1b[{y + 1};{x + 1}H")
                elif x > column:
                    out.append(self._across(y, column, x, held))
                if pen != held:
                    # Spaces need no text colour of their own.
                    only_paper = pen[0] == held[0] == "" and held[1] and not text.strip(" ")
                    needed = ("", held[1], pen[2]) if only_paper else pen
                    if needed != held:
                        out.append(_change(held, needed))
                    held = needed
                row, column = y, x + width
                if is_emoji:
                    # Terminals disagree on an emoji's width, so clear its cells, and move afresh after it.
                    out.append(f"{' ' * width}\x1b[{y + 1};{x + 1}H")
                    row = -1
                out.append(text)
        return "".join([*out, "\x1b[0m"]) if out else ""

    def _across(self, y: int, start: int, stop: int, held: Codes) -> str:
        """Move the cursor over cells that stay as they are. Writing a few again takes fewer bytes."""
        jump = f"\x1b[{stop - start}C"
        if stop - start >= len(jump):
            return jump
        again = ""
        for letter, pen in self._rows[y][start:stop]:
            if not (letter and letter.isascii() and pen == _shown(letter, held)):
                return jump
            again += letter
        return again

    def _take_in(self, run: Run, changes: Changes) -> None:
        y, x, letters, pens = run
        row, end = self._rows.setdefault(y, []), x + len(letters)
        row += [UNKNOWN] * (end - len(row))
        old, new = row[x:end], [*map(getitem, pens, letters)]
        if old == new:
            return
        row[x:end], differs, text = new, bytes(map(ne, old, new)), "".join(letters)
        if len(text) == len(letters) and "" not in letters:
            for found in DIFFERENT.finditer(differs):
                at = found.start()
                for pen, cells in groupby(pens[at : found.end()]):
                    width = len([*cells])
                    changes[False, pen.codes].append((y, x + at, text[at : at + width], width))
                    at += width
            return
        for at, letter in enumerate(letters):
            width = 2 if letters[at + 1 : at + 2] == [""] else 1
            if letter and any(differs[at : at + width]):
                changes[len(letter) > 1, pens[at].codes].append((y, x + at, letter, width))


def _shown(letter: str, pen: Codes) -> Codes:
    """A space shows only its background."""
    return ("", "", pen[2]) if letter == " " and pen[0] in ("", "1;") else pen


@lru_cache(maxsize=1024)
def pen_of(style: Style | None, colours: str | None) -> Pen:
    """`colours` is Rich's name for how many the terminal has."""
    codes = Strip.render_ansi(style, COLOR_SYSTEMS[colours or "truecolor"]) if style else ""
    found = PEN.fullmatch(codes and f"{codes};")
    if found is None:
        return _pen((f"{codes};", "", ""))
    return _pen((found[1], _shortened(found[2] or PLAIN[1]), _shortened(found[3] or PLAIN[2])))


_pen = lru_cache(maxsize=1024)(Pen)  # styles that look alike share one


@lru_cache(maxsize=1024)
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
def _change(old: Codes, new: Codes) -> str:
    changes = [part if part != before else "" for part, before in zip(new, old, strict=True)]
    if old[0] not in ("", new[0]):
        if old[0] not in UNDOING or not new[1]:
            return f"\x1b[0;{''.join(new)[:-1]}m"
        changes.insert(0, UNDOING[old[0]])
    return f"\x1b[{''.join(changes)[:-1]}m"
