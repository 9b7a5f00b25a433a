"""How a city is drawn, at each size."""

from collections.abc import Sequence
from typing import NamedTuple

from .....core.games.rails.components import City, Colour
from .....styles.inks import PAINTS, PLAIN, Ink, Paint, Paper, bold, seat_colour
from ....widgets.canvas import Canvas, Span, width_of
from ..marks import BLACK, SHAPES, WHITE, colour_badge, cube_marks, demand_mark, lit_ink, owner_mark
from . import art

YARD = Paint(235)  # dark under every theme, so that each colour of cube shows on it
NARROW_GAP = 3  # with no more between cities, a plate has no room for its owner's mark
FADED = Ink("dim", "card")


class Size(NamedTuple):
    """A city's size on the screen. It is a skyline, a line for its name, and a yard for its cubes."""

    width: int
    gap: int  # to the next city across
    skyline: int
    yard: int
    gap_below: int

    @property
    def height(self) -> int:
        return self.skyline + 1 + self.yard

    @property
    def pitch(self) -> tuple[int, int]:
        return self.width + self.gap, self.height + self.gap_below


class Look(NamedTuple):
    card: City
    owner: int | None
    cubes: Sequence[Colour]
    fresh: bool = False  # it changed in the last round
    faded: bool = False
    pointer: str = ""  # if the cursor is on it


def plate_width(name: str, size: Size) -> int:
    """With no row between cities, a plate is only as wide as its name, to leave air and room for track."""
    if size.gap_below:
        return size.width
    return len(name) + (2 if size.gap > NARROW_GAP else 0)


def draw_city(canvas: Canvas, x: int, y: int, size: Size, look: Look, pictures: bool, ground: Paper) -> None:
    if size.skyline and pictures:
        owner = None if look.faded else look.owner
        skyline = art.skyline(look.card.stage, look.card.faces_west, owner, size.width, 2 * size.skyline)
        skyline.draw(canvas, x, 2 * y)
    elif size.skyline:
        roofs = "_/\\_" * (size.width // 8)
        ink = Ink(seat_colour(look.owner), ground)
        canvas.write(x, y + size.skyline - 1, roofs + roofs.rjust(size.width - len(roofs)), ink)
    name, mark, width = (
        look.card.name.title(),
        owner_mark(look.owner, ground),
        plate_width(look.card.name, size),
    )
    has_room = len(name) < width
    title = f"{mark[0]} {name}" if len(name) + 3 < width else mark[0] + name
    title = title if has_room else name
    band = title.center(width) if size.gap_below else title.ljust(width)
    if not 0 <= x <= canvas.width - width and name not in band[max(0, -x) : max(0, canvas.width - x)]:
        band = " " * width  # half a name is worse than none
    if look.pointer and (band.startswith(" ") or has_room):
        band = look.pointer + band[1:]
    if look.fresh and band.endswith(" "):
        band = band[:-1] + "•"
    canvas.write(x, y + size.skyline, band, _band_ink(look, pictures))
    if not size.gap_below:
        # The link south takes the first two columns, and the cubes may use the gap.
        start = [*([] if has_room else [mark]), demand_mark(look.card, pictures)]
        room = max(1, min(size.pitch[0], canvas.width - x + 1) - 3 - width_of(start))
        cubes = cube_marks(look.cubes, room, pictures, ground)
        space = [(" ", PLAIN.on(ground))] if width_of(cubes) < room - 1 else []
        canvas.line(x + 3, y + 1, [*start, *space, *cubes])
    elif pictures and size.yard > 1:
        _draw_pictured_yard(canvas, x, y + size.skyline + 1, size, look)
    else:
        _draw_yard(canvas, x, y + size.skyline + 1, size, look, pictures, [] if has_room else [mark])


def _band_ink(look: Look, pictures: bool) -> Ink:
    if look.pointer:
        return lit_ink(pictures)
    if look.faded:
        return FADED
    if pictures:
        return bold(WHITE, art.owner_paints(look.owner)[1])
    return Ink(seat_colour(look.owner), bold=True, reverse=True)


def _draw_yard(
    canvas: Canvas, x: int, y: int, size: Size, look: Look, pictures: bool, start: list[Span]
) -> None:
    card, paper = look.card, YARD if pictures else "card"
    width = size.width
    demand = demand_mark(card, pictures)
    if width >= 13:
        demand = colour_badge(
            card.demand, pictures, f"{card.vp}VP" + (f"+${card.money}" if card.money else "")
        )
    start = [*start, demand]
    cubes = cube_marks(look.cubes, width - width_of(start), pictures, paper)
    spaced = [(f" {text}", ink) for text, ink in cubes]
    cubes = spaced if width_of([*start, *spaced]) <= width else cubes
    canvas.write(x, y, " " * width, PLAIN.on(paper))
    canvas.line(x, y, start)
    canvas.line(x + width_of(start) + (width - width_of([*start, *cubes])) // 2, y, cubes)


def _draw_pictured_yard(canvas: Canvas, x: int, y: int, size: Size, look: Look) -> None:
    card, pitch = look.card, 2 * size.yard
    bonus, shape = f"{card.vp} VP" + (f" ${card.money}" if card.money else ""), SHAPES[card.demand]
    words = ["wants", f"{shape} {card.demand}", bonus] if size.yard > 2 else [f"wants {shape}", bonus]
    sign = 10 if size.yard > 2 else 8
    for row, text in enumerate(words, start=y):
        yard = " " * (size.width - sign), PLAIN.on(YARD)
        canvas.line(x, row, [(text.center(sign), bold(BLACK, PAINTS[card.demand][0])), yard])
    room, left = size.width - sign - 1, x + sign + 1
    if (needed := len(look.cubes) * pitch - 1) > room:
        canvas.line(left, y + size.yard // 2, cube_marks(look.cubes, room, True, YARD))
        return
    for place, cube in enumerate(look.cubes):
        draw_cube(canvas, left + (room - needed) // 2 + place * pitch, y, cube, size.yard)


def draw_cube(canvas: Canvas, x: int, y: int, colour: Colour, rows: int) -> None:
    """Draw a cube as a picture of two rows or three, or else as one row of text."""
    if rows > 2:
        art.cube(colour).draw(canvas, x, 2 * y + 1)
    else:
        if rows == 2:
            art.small_cube(colour).draw(canvas, x, 2 * y + 1)
        canvas.write(x, y + rows - 1, f" {SHAPES[colour]} ", bold(BLACK, PAINTS[colour][0]))
