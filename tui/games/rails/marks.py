"""The letters and symbols that let the map be read without colour."""

from collections.abc import Iterable

from ....core.rails.components import Colour
from ....styles.inks import seat_ink
from ...widgets.canvas import Span

OWNERS = "@#%&"


def owner_mark(seat: int | None, paper: str = "") -> Span:
    return ("·" if seat is None else OWNERS[seat]), f"bold {seat_ink(seat)} {paper}"


def demand_mark(colour: Colour, paper: str = "") -> Span:
    return colour[0].upper(), f"bold {colour} {paper}"


def cube_marks(cubes: Iterable[Colour]) -> list[Span]:
    return [(colour[0], f"bold reverse {colour}") for colour in cubes]
