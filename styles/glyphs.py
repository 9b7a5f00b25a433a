"""The ASCII fallback, as one filter over all that is drawn. Widgets know nothing of it."""

import unicodedata

from rich.cells import cell_len
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

# Heavy lines mark the cursor, so they stay different from light ones.
LOOK_ALIKES = {
    "-": "─╌▔▁−–—",
    "|": "│╎▏▕▎▊║╥╨╹╻",
    "+": "┌┐└┘├┤┬┴┼╭╮╰╯╔╗╚╝",
    "#": "■□┷┳┻┣┫╸╺┏┓┗┛┃█▉▋▌▍▐▀▄▂▃▅▆▇▒",
    "=": "━═╪",
    "H": "╫♥",
    "S": "♠",
    "C": "♣",
    "D": "♦",
    ".": "·…┄░",
    ":": "┆",
    ">": "►▶›→",
    "<": "◄‹←⏎",
    "^": "△▲↑",
    "v": "▽▼↓√",
    "*": "◇★•◆",
    "o": "●○°",
    "x": "×╳",
    "'": "‘’",
    '"': "“”",
    " ": "🔎",
}


class _Plain(dict[int, str]):
    def __missing__(self, code: int) -> str:
        """Drop an accent, or else put a question mark in each cell that the letter fills."""
        width = cell_len(chr(code))
        bare = unicodedata.normalize("NFKD", chr(code)).encode("ascii", "ignore").decode()
        self[code] = chr(code) if code < 128 else bare if len(bare) == width else "?" * width
        return self[code]


_PLAIN = _Plain(
    {ord(glyph): plain * cell_len(glyph) for plain, glyphs in LOOK_ALIKES.items() for glyph in glyphs}
)


class AsciiFilter(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text.translate(_PLAIN), style, control) for text, style, control in segments]
