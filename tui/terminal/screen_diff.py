"""A copy of what the terminal shows, so that only what differs need be sent."""

import re
from functools import lru_cache
from typing import NamedTuple

from .cells import cells_of

UPDATE = re.compile(r"\x1b\[\d+;\d+H")
OTHER_CODE = re.compile(r"\x1b(?!\[[\d;]*[mH])")
TOKEN = re.compile(r"\x1b\[(\d+);(\d+)H|\x1b\[([\d;]*)m|([^\x1b\n]+)")
PEN = re.compile(r"((?:\d;)*)(38;2;\d+;\d+;\d+;|38;5;\d+;|[39]\d;)?(48;2;\d+;\d+;\d+;|48;5;\d+;|4\d;|10\d;)?")

Pen = tuple[str, str, str]  # emphasis, text colour and background, each as SGR codes
PLAIN: Pen = ("", "39;", "49;")


class Stretch(NamedTuple):
    y: int
    x: int
    pen: Pen
    letters: list[str]


class ScreenDiff:
    def __init__(self) -> None:
        self._rows: dict[int, dict[int, tuple[str, Pen]]] = {}

    def forget(self) -> None:
        self._rows.clear()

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
                out.append(f"\x1b[{stretch.x - at[1]}C")
            if stretch.pen != held:
                out.append(_change(held, stretch.pen))
            held, at = stretch.pen, (stretch.y, stretch.x + len(stretch.letters))
            if len(stretch.letters[0]) > 1:
                # Terminals disagree on an emoji's width, so clear its cells, and move afresh after it.
                out.append(f"{' ' * len(stretch.letters)}\x1b[{stretch.y};{stretch.x}H")
                at = 0, 0
            out += stretch.letters
        return "".join(out) + f"\x1b[0m\x1b[{y};{x}H" if out else ""

    def _changes(self, data: str) -> tuple[list[Stretch], tuple[int, int]]:
        """Take in an update. Return the cells that it changes, and where it leaves the cursor."""
        stretches: list[Stretch] = []
        x = y = 0
        pen = PLAIN
        for line, column, codes, text in TOKEN.findall(data):
            if line:
                y, x = int(line), int(column)
            elif not text:
                pen = _pen(codes)
            row = self._rows.setdefault(y, {})
            blank = ("", "", pen[2]) if pen[0] in ("", "1;") else pen  # a space shows only its background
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


@lru_cache(maxsize=1024)
def _pen(codes: str) -> Pen:
    found = PEN.fullmatch(f"{codes};" if codes != "0" else "")
    return (found[1], found[2] or PLAIN[1], found[3] or PLAIN[2]) if found else (f"{codes};", "", "")


@lru_cache(maxsize=1024)
def _change(old: Pen, new: Pen) -> str:
    if old[0] not in ("", new[0]):
        return f"\x1b[0;{''.join(new)[:-1]}m"
    return f"\x1b[{''.join(part for part, before in zip(new, old, strict=True) if part != before)[:-1]}m"
