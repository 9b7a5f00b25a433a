"""The shapes, letters and symbols that let the board be read without colour."""

from collections.abc import Iterator, Sequence
from typing import cast

from ....core.description import Phrase, Token
from ....core.games.rails.components import City, Colour, Role, Route
from ....core.games.rails.rules.routes import Stretch
from ....styles.inks import BOLD, PAINTS, SELECTED, Hue, Ink, Paint, Paper, bold, seat_colour
from ...widgets.canvas import Span, width_of

OWNERS = "@#%&"
SHAPES: dict[Colour, str] = {"red": "●", "green": "▲", "blue": "■", "yellow": "▼", "purple": "◆"}
OUTLINES: dict[Colour, str] = {"red": "○", "green": "△", "blue": "□", "yellow": "▽", "purple": "◇"}
ROLE_HUES: dict[Role, Hue] = {"build": "orange", "deliver": "green", "fund": "yellow", "upgrade": "purple"}
ARROWS = "↑→↓←"
MONEY = Ink("yellow")
BLACK, WHITE = Paint(16), Paint(231)


def lit_ink(pictures: bool) -> Ink:
    """The ink of what the cursor marks on the map. A light theme's own cursor colour is too like a seat's."""
    return bold(BLACK, Paint(221)) if pictures else SELECTED


def owner_mark(seat: int | None, paper: Paper = "page") -> Span:
    return ("·" if seat is None else OWNERS[seat]), bold(seat_colour(seat), paper)


def cube_mark(colour: Colour, pictures: bool, paper: Paper | Paint = "page") -> Span:
    """A shape where there is colour to tell shapes apart at a glance, and otherwise a letter."""
    return SHAPES[colour] if pictures else colour[0], bold(colour, paper)


def cube_marks(
    cubes: Sequence[Colour], room: int, pictures: bool, paper: Paper | Paint = "page"
) -> list[Span]:
    """Each cube if they fit, else each colour with its count, else some colours and a plus."""
    colours = list[Colour](dict.fromkeys(cubes))
    each = [cube_mark(colour, pictures, paper) for colour in cubes]
    by_colour: list[Span] = []
    for colour in colours:
        shape, ink = cube_mark(colour, pictures, paper)
        copies = cubes.count(colour)
        by_colour.append((shape * copies if copies < 4 else f"{shape}×{copies}", ink))
    for marks in (each, by_colour):
        if width_of(marks) <= room:
            return marks
    return [*(cube_mark(colour, pictures, paper) for colour in colours[: room - 1]), ("+", BOLD.on(paper))]


def colour_badge(colour: Colour, pictures: bool, text: str = "") -> Span:
    """A city's colour, which is the colour that it wants."""
    if pictures:
        return SHAPES[colour] + text, bold(BLACK, PAINTS[colour][0])
    return colour[0].upper() + text, Ink(colour, bold=True, reverse=True)


def demand_mark(city: City, pictures: bool) -> Span:
    return colour_badge(city.demand, pictures, f"{city.vp}{'$' if city.money else ''}")


def chain_marks(route: Route, best: Stretch, pictures: bool, gap: str) -> list[Span]:
    """A Route's colours. Those that are linked so far are solid shapes, or capitals."""
    spans: list[Span] = []
    for place, colour in enumerate(route.chain):
        if best.start <= place < best.start + len(best.cities):
            spans.append(((SHAPES[colour] if pictures else colour[0].upper()) + gap, bold(colour)))
        else:
            spans.append(((OUTLINES[colour] if pictures else colour[0]) + gap, Ink(colour)))
    return spans


def counted(name: str, copies: int) -> str:
    return f"{name.title()} ×{copies}" if copies > 1 else name.title()


def gains(vp: int, money: int) -> list[Span]:
    return [(f"{vp} VP", bold("good")), (f" ${money}" if money else "", MONEY)]


def inked(phrase: Phrase, pictures: bool) -> Iterator[Span | str]:
    """A label, with its cubes as shapes and its sums in their colours."""
    for part in phrase:
        match part:
            case Token("cube", colour):
                yield cube_mark(cast(Colour, colour), pictures)
            case Token(kind, words):
                yield words, MONEY if kind == "money" else bold("good")
            case _:
                yield str(part)


def stations_text(stations: Sequence[int]) -> str:
    return " ".join(f"{arrow}{number}" for arrow, number in zip(ARROWS, stations, strict=True))
