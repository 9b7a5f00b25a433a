"""The letters and symbols that let the map be read without colour."""

from collections.abc import Iterable

from ....core.rails.components import Colour
from ....styles.inks import Ink, Paper, bold, seat_colour
from ...widgets.canvas import Span

OWNERS = "@#%&"


def owner_mark(seat: int | None, paper: Paper = "page") -> Span:
    return ("·" if seat is None else OWNERS[seat]), bold(seat_colour(seat), paper)


def demand_mark(colour: Colour, paper: Paper = "page") -> Span:
    return colour[0].upper(), bold(colour, paper)


def cube_marks(cubes: Iterable[Colour]) -> list[Span]:
    return [(colour[0], Ink(colour, bold=True, reverse=True)) for colour in cubes]
