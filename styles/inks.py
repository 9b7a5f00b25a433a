"""The named colours that boards draw with, made readable on whichever theme is in use."""

from functools import cache
from typing import Literal

from msgspec import Struct
from rich.color import Color as RichColor
from rich.style import Style
from textual.color import Color
from textual.theme import Theme

from .themes import CONTRAST

Hue = Literal["red", "green", "blue", "yellow", "purple", "orange", "cyan", "pink"]
InkColour = Hue | Literal["text", "dim", "faint", "title", "cursor", "good", "warn", "bad"]
Paper = Hue | Literal["page", "card"]


class Paint(int):
    """A picture's colour, by its number in xterm's palette. It is the same under every theme."""

    def __new__(cls, number: int) -> "Paint":
        if not 16 <= number <= 255:  # each terminal chooses the first sixteen for itself
            raise ValueError(f"a paint is an xterm colour from 16 to 255, not {number}")
        return super().__new__(cls, number)

    @property
    def colour(self) -> Color:
        return _xterm_colour(self)


@cache
def _xterm_colour(number: int) -> Color:
    return Color(*RichColor.from_ansi(number).get_truecolor())


class Ink(Struct, frozen=True, cache_hash=True):
    """How a cell is drawn. Only pictures name a colour by its value."""

    colour: InkColour | Paint = "text"
    paper: Paper | Paint = "page"
    bold: bool = False
    reverse: bool = False

    def on(self, paper: Paper | Paint) -> "Ink":
        return Ink(self.colour, paper, self.bold, self.reverse)


def bold(colour: InkColour | Paint, paper: Paper | Paint = "page") -> Ink:
    return Ink(colour, paper, bold=True)


PLAIN, BOLD, DIM, FAINT, GOOD = Ink(), bold("text"), Ink("dim"), Ink("faint"), Ink("good")
HEADING, WARNING = bold("title"), bold("warn")
CURSOR, SELECTED = bold("cursor"), Ink("cursor", bold=True, reverse=True)

HUES: dict[Hue, str] = {
    "red": "#ff5f5f",
    "green": "#5fd75f",
    "blue": "#5fafff",
    "yellow": "#d7af00",
    "purple": "#d787ff",
    "orange": "#ff8700",
    "cyan": "#00d7d7",
    "pink": "#ff87af",
}
# Each hue as a picture shows it: in the light, and in shadow.
PAINTS: dict[Hue, tuple[Paint, Paint]] = {
    "red": (Paint(203), Paint(124)),
    "green": (Paint(77), Paint(28)),
    "blue": (Paint(75), Paint(26)),
    "yellow": (Paint(220), Paint(136)),
    "purple": (Paint(177), Paint(91)),
    "orange": (Paint(208), Paint(130)),
    "cyan": (Paint(44), Paint(30)),
    "pink": (Paint(211), Paint(162)),
}
ROLES = {"title": "primary", "cursor": "accent", "good": "success", "warn": "warning", "bad": "error"}
SHADES = {"text": 0, "dim": 0.38, "faint": 0.72}  # how far from the text's colour to the page's
SEATS: tuple[Hue, ...] = ("cyan", "pink", "orange", "green", "purple", "blue")
# For themes that leave the colours to the terminal.
ANSI = {
    "title": "blue", "cursor": "yellow", "good": "green", "warn": "yellow", "bad": "red", "purple": "magenta",
    "orange": "yellow", "pink": "magenta", "red": "red", "green": "green", "blue": "blue", "yellow": "yellow",
    "cyan": "cyan", "faint": "bright_black", "dim": "default", "text": "default",
}  # fmt: skip


def seat_colour(seat: int | None) -> InkColour:
    return "dim" if seat is None else SEATS[seat % len(SEATS)]


def seat_paints(seat: int) -> tuple[Paint, Paint]:
    return PAINTS[SEATS[seat % len(SEATS)]]


def contrast(one: Color, other: Color) -> float:
    """The WCAG ratio, from 1 to 21."""

    def luminance(colour: Color) -> float:
        red, green, blue = (
            c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour.normalized
        )
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    darker, lighter = sorted((luminance(one), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


class Palette(dict[Ink, Style]):
    """The style of each ink under one theme."""

    def __init__(self, theme: Theme, variables: dict[str, str], *, tints: bool = True) -> None:
        """Among only 16 colours a tint becomes a grey that hides what is on it, so they can be left out."""
        self._tints = tints
        self._variables = variables
        self._page, self._text = Color.parse(variables["background"]), Color.parse(variables["foreground"])
        self._least_contrast = 7.0 if theme is CONTRAST else 4.5

    def __missing__(self, ink: Ink) -> Style:
        paper = self._paper(ink.paper)
        if isinstance(ink.colour, Paint):
            colour = ink.colour.colour.rich_color
        elif self._page.ansi is None:
            least = self._least_contrast - 1.5 if ink.colour == "faint" else self._least_contrast
            colour = _readable(self._colour(ink.colour, ink.paper), paper, least).rich_color
        elif isinstance(ink.paper, Paint):
            colour = _opposite(paper).rich_color  # the terminal's own colours are unknown
        else:
            colour = ANSI[ink.colour]
        background = paper.rich_color if paper.ansi is None else None
        self[ink] = Style(color=colour, bgcolor=background, bold=ink.bold, reverse=ink.reverse)
        return self[ink]

    def _paper(self, paper: Paper | Paint) -> Color:
        if isinstance(paper, Paint):
            return paper.colour
        if paper == "page" or not self._tints or self._page.ansi is not None:
            return self._page
        if paper == "card":
            return self._page.blend(self._text, 0.09)
        return self._page.blend(self._colour(paper), 0.16)

    def _colour(self, colour: InkColour, paper: Paper | Paint = "page") -> Color:
        if colour in HUES:
            return Color.parse(HUES[colour])
        if colour in ROLES:
            return Color.parse(self._variables[ROLES[colour]])
        if isinstance(paper, Paint):  # which may be pale under a dark theme
            return _opposite(paper.colour).blend(paper.colour, SHADES[colour])
        return self._text.blend(self._page, SHADES[colour])


def _opposite(paper: Color) -> Color:
    return max((Color(0, 0, 0), Color(255, 255, 255)), key=lambda end: contrast(end, paper))


def _readable(colour: Color, paper: Color, least: float) -> Color:
    """Move a colour away from the paper's, only as far as reading it needs."""
    extreme = _opposite(paper)
    steps = (colour.blend(extreme, share / 20) for share in range(20))
    return next((step for step in steps if contrast(step, paper) >= least), extreme)
