"""The shapes, letters and symbols that let the board be read without colour."""

from collections.abc import Iterable, Sequence
from typing import cast

from ....core.description import Token
from ....core.games.rails.components import City, Colour, Role, Route
from ....core.games.rails.rules.routes import Stretch
from ....styles.inks import BOLD, FAINT, PAINTS, SELECTED, Hue, Ink, Paint, Paper, bold, seat_colour
from ...widgets.canvas import Canvas, Line, Span, width_of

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


def chain_marks(route: Route, best: Stretch, pictures: bool) -> list[Span]:
    """A Route's colours. Those that are linked so far are solid shapes, or capitals."""
    spans: list[Span] = []
    for place, colour in enumerate(route.chain):
        if best.start <= place < best.start + len(best.cities):
            spans.append((SHAPES[colour] if pictures else colour[0].upper(), bold(colour)))
        else:
            spans.append((OUTLINES[colour] if pictures else colour[0], Ink(colour)))
    return spans


def counted(name: str, copies: int) -> str:
    return f"{name.title()} ×{copies}" if copies > 1 else name.title()


def inked(
    phrase: Iterable[str | int | Token], pictures: bool, names: Sequence[str] = (), *, named: bool = False
) -> list[Span | str]:
    """Words, with seats and sums in their colours. A cube is its shape, or is `named` beside that."""
    line: list[Span | str] = []
    for part in phrase:
        match part:
            case Token("cube", word):
                colour = cast(Colour, word)
                shape = SHAPES[colour] if pictures else ""
                line.append(
                    (
                        f"{shape}\N{NO-BREAK SPACE}{colour}".strip() if named or not shape else shape,
                        bold(colour),
                    )
                )
            case Token(kind, words):
                line.append((words, MONEY if kind == "money" else bold("good")))
            case int(seat):
                line.append(("you" if line and names[seat] == "You" else names[seat], Ink(seat_colour(seat))))
            case _:
                line.append(part)
    return line


def draw_rule(canvas: Canvas, y: int, title: Line, remark: Line) -> None:
    """A line across a panel, with words near each end. The remark gives way if both do not fit."""
    canvas.write(0, y, "─" * canvas.width, FAINT)
    if width_of(title):
        canvas.line(0, y, [" ", *title, " "])
    if 0 < width_of(remark) <= canvas.width - width_of(title) - 2:
        canvas.right(y, [" ", *remark])


def packed(items: Iterable[Line], width: int, gap: Span | str = " ") -> list[Line]:
    """Pack items into lines, as many to a line as fit whole."""
    lines: list[Line] = []
    for item in items:
        if lines and width_of([*lines[-1], gap, *item]) <= width:
            lines[-1] = [*lines[-1], gap, *item]
        else:
            lines.append(item)
    return lines
