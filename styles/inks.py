"""The named colours that boards draw with, made readable on whichever theme is in use."""

from typing import Literal

from msgspec import Struct
from rich.style import Style
from textual.color import Color
from textual.theme import Theme

from .themes import CONTRAST

Hue = Literal["red", "green", "blue", "yellow", "purple", "orange", "cyan", "pink"]
InkColour = Hue | Literal["text", "dim", "faint", "title", "cursor", "good", "warn", "bad"]
Paper = Hue | Literal["page", "card"]


class Ink(Struct, frozen=True):
    """How a cell is drawn. Boards never name a colour by its value."""

    colour: InkColour = "text"
    paper: Paper = "page"
    bold: bool = False
    reverse: bool = False

    def on(self, paper: Paper) -> "Ink":
        return Ink(self.colour, paper, self.bold, self.reverse)


def bold(colour: InkColour, paper: Paper = "page") -> Ink:
    return Ink(colour, paper, bold=True)


PLAIN, BOLD, DIM, FAINT, GOOD = Ink(), bold("text"), Ink("dim"), Ink("faint"), Ink("good")
HEADING, WARNING = bold("title"), bold("warn")
CURSOR, SELECTED = bold("cursor"), Ink("cursor", bold=True, reverse=True)

HUES: dict[Hue, str] = {
    "red": "#ff5f56",
    "green": "#4fc968",
    "blue": "#4d9fff",
    "yellow": "#e6c229",
    "purple": "#c77dff",
    "orange": "#ff9433",
    "cyan": "#36c9c6",
    "pink": "#ff7eb6",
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
        emphasis = Style(bold=ink.bold, reverse=ink.reverse)
        if self._page.ansi is not None:
            self[ink] = emphasis + Style(color=ANSI[ink.colour])
        else:
            paper = self._paper(ink.paper)
            least = self._least_contrast - 1.5 if ink.colour == "faint" else self._least_contrast
            colour = _readable(self._colour(ink.colour), paper, least)
            self[ink] = emphasis + Style(color=colour.rich_color, bgcolor=paper.rich_color)
        return self[ink]

    def _paper(self, paper: Paper) -> Color:
        if paper == "page" or not self._tints:
            return self._page
        if paper == "card":
            return self._page.blend(self._text, 0.09)
        return self._page.blend(self._colour(paper), 0.16)

    def _colour(self, colour: InkColour) -> Color:
        if colour in HUES:
            return Color.parse(HUES[colour])
        if colour in ROLES:
            return Color.parse(self._variables[ROLES[colour]])
        return self._text.blend(self._page, SHADES[colour])


def _readable(colour: Color, paper: Color, least: float) -> Color:
    """Move a colour away from the paper's, only as far as reading it needs."""
    extreme = max((Color(0, 0, 0), Color(255, 255, 255)), key=lambda end: contrast(end, paper))
    steps = (colour.blend(extreme, share / 20) for share in range(20))
    return next((step for step in steps if contrast(step, paper) >= least), extreme)
