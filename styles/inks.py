"""The named colours that boards draw with, made readable on whichever theme is in use.

An ink is words such as "bold red" or "dim on-card". Boards never name a colour by its value.
"""

from rich.style import Style
from textual.color import Color
from textual.theme import Theme

from .themes import CONTRAST

HUES = {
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
SEATS = ("cyan", "pink", "orange", "green", "purple", "blue")
# For themes that leave the colours to the terminal.
ANSI = {
    "title": "blue", "cursor": "yellow", "good": "green", "warn": "yellow", "bad": "red", "purple": "magenta",
    "orange": "yellow", "pink": "magenta", "red": "red", "green": "green", "blue": "blue", "yellow": "yellow",
    "cyan": "cyan", "faint": "bright_black",
}  # fmt: skip


def seat_ink(seat: int | None) -> str:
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


class Inks(dict[str, Style]):
    def __init__(self, theme: Theme, variables: dict[str, str], *, tints: bool = True) -> None:
        """Among only 16 colours a tint becomes a grey that hides what is on it, so they can be left out."""
        self._tints = tints
        self._variables = variables
        self._paper, self._text = Color.parse(variables["background"]), Color.parse(variables["foreground"])
        self._least = 7.0 if theme is CONTRAST else 4.5

    def __missing__(self, ink: str) -> Style:
        words = ink.split()
        hue = next((word for word in reversed(words) if word in (*HUES, *ROLES, "dim", "faint")), "")
        tint = next((word.removeprefix("on-") for word in words if word.startswith("on-")), "")
        emphasis = Style(bold="bold" in words or hue == "cursor", reverse="reverse" in words)
        if self._paper.ansi is not None:
            self[ink] = emphasis + Style(color=ANSI.get(hue, "default"))
        else:
            paper = (
                self._paper.blend(self._colour(tint), 0.16 if tint in HUES else 0.09)
                if tint and self._tints
                else self._paper
            )
            colour = _readable(self._colour(hue), paper, self._least - 1.5 * (hue == "faint"))
            self[ink] = emphasis + Style(color=colour.rich_color, bgcolor=paper.rich_color)
        return self[ink]

    def _colour(self, hue: str) -> Color:
        if hue in HUES:
            return Color.parse(HUES[hue])
        if hue in ROLES:
            return Color.parse(self._variables[ROLES[hue]])
        return self._text.blend(self._paper, {"dim": 0.38, "faint": 0.72}.get(hue, 0))


def _readable(colour: Color, paper: Color, least: float) -> Color:
    """Move a colour away from the paper's, only as far as reading it needs."""
    extreme = max((Color(0, 0, 0), Color(255, 255, 255)), key=lambda end: contrast(end, paper))
    steps = (colour.blend(extreme, share / 20) for share in range(20))
    return next((step for step in steps if contrast(step, paper) >= least), extreme)
