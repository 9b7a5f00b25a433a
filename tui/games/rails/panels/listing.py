"""The lists beside the map: the menu of a step, the offers, and the player's Routes."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from .....core.description import Phrase
from .....core.games.rails.choices.rows import CITIES, UPGRADES
from .....core.games.rails.components import Components
from .....core.games.rails.description import nearest_routes
from .....core.games.rails.state import View
from .....core.games.rails.words.names import city_card, money
from .....styles.inks import CURSOR, DIM, FAINT, HEADING, PLAIN, bold
from ....widgets.canvas import Canvas, Line, Span, width_of, wrap
from ....widgets.panel import Panel
from ....widgets.paragraphs import clipped
from ..cursor import Cursor
from ..marks import chain_marks, demand_mark, draw_rule, inked

ROUTES = "Your Routes"
NUMBERED_ROWS = 10


class RowNumber(NamedTuple):
    """A row of the menu, as a click names it."""

    row: int


class Listed(NamedTuple):
    """One line of a list."""

    heading: str
    target: Hashable  # a row of the menu, or the id of an item
    words: Line  # its last parts are left off if they do not fit
    figure: Line = ()
    aside: Line = ()  # goes beneath, where there is room for everybody's
    usable: bool = True


class ListModel(NamedTuple):
    lines: Sequence[Listed]
    chosen: Hashable
    starred: bool = False
    remark: str = ""  # beside the first heading


def menu_lines(parts: Components, view: View, cursor: Cursor, *, pictures: bool) -> list[Listed]:
    lines: list[Listed] = []
    for index, row in enumerate(cursor.rows):
        option, heading = cursor.option_of(index), row.heading or view.position.phase.capitalize()
        words = (f"{row.name}…",) if row.folded and index != cursor.row else option.short or option.label
        line = Listed(heading, None, inked(words, pictures), inked(option.figure, pictures))
        if row.heading:
            line = _offer(parts, heading, str(option.subject), option.figure, pictures)
        lines.append(line._replace(target=RowNumber(index), usable=bool(option.moves)))
    return lines


def offers_and_routes(parts: Components, view: View, *, pictures: bool) -> list[Listed]:
    """The Routes, from the one that is nearest to being met, and then the offers at their full prices."""
    position, lines = view.position, list[Listed]()
    for index, best in nearest_routes(parts, view):
        route = parts.routes[index]
        lacking = len(route.chain) - len(best.cities)
        state = (f"lacks {lacking}", DIM) if lacking else ("met", bold("good"))
        lines.append(
            Listed(
                ROUTES, ("route", index), [f"{route.vp} VP ", *chain_marks(route, best, pictures)], [state]
            )
        )
    lines += [_offer(parts, CITIES, name, (), pictures) for name in position.city_pool]
    for name in dict.fromkeys(position.upgrade_pool):
        lines.append(_offer(parts, UPGRADES, name, (money(parts.upgrade[name].cost),), pictures))
    return lines


def _offer(parts: Components, heading: str, name: str, price: Phrase, pictures: bool) -> Listed:
    if heading == UPGRADES:
        return Listed(
            heading, name, [name.title()], inked(price, pictures), [parts.upgrade[name].effects.text]
        )
    city = parts.city[name]
    words = [f"{name.title():<9}", demand_mark(city, pictures)]
    return Listed(heading, name, words, inked(price, pictures), inked(city_card(city), pictures))


class Listing(Panel[ListModel]):
    _top = 0

    def draw(self, canvas: Canvas, model: ListModel) -> None:
        forms = (list(_rows(model.lines, canvas.width, detail)) for detail in (2, 1, 0))
        rows = next((form for form in forms if len(form) <= canvas.height), None)
        rows = rows or list(_rows(model.lines, canvas.width, 0))
        at = next(
            (y for y, row in enumerate(rows) if isinstance(row, Listed) and row.target == model.chosen), 1
        )
        self._top = max(0, min(self._top, at - 1, len(rows) - canvas.height), at - canvas.height + 1)
        for y, row in enumerate(rows[self._top :][: canvas.height]):
            if isinstance(row, Listed):
                _draw_line(canvas, y, row, model)
            elif isinstance(row, str):
                draw_rule(canvas, y, [(row, HEADING)], [(model.remark, DIM)] if y + self._top == 0 else ())
            else:
                canvas.line(3, y, row)
        if self._top + canvas.height < len(rows):
            canvas.write(0, canvas.height - 1, "↓" if at != self._top + canvas.height - 1 else "", DIM)


def _rows(lines: Sequence[Listed], width: int, detail: int) -> Iterator[Listed | str | list[Span]]:
    """Headings and lines. More detail adds the asides, and then air before each heading."""
    for place, (heading, group) in enumerate(groupby(lines, lambda line: line.heading)):
        if place and detail > 1:
            yield []
        yield heading
        for line in group:
            yield line
            if line.aside and detail:
                yield from wrap(
                    [(each, DIM) if isinstance(each, str) else each for each in line.aside], width - 3
                )


def _draw_line(canvas: Canvas, y: int, line: Listed, model: ListModel) -> None:
    here = line.target == model.chosen
    ink = CURSOR if here else PLAIN if line.usable else FAINT
    x = canvas.write(0, y, ("★" if model.starred else "►") if here else " ", CURSOR)
    if isinstance(line.target, RowNumber):
        number = str((line.target.row + 1) % 10) if line.target.row < NUMBERED_ROWS else " "
        x = canvas.write(x, y, f"{number} ", CURSOR if here else HEADING if line.usable else FAINT)
    words = [(part, ink) if isinstance(part, str) else part for part in line.words]
    figure = (
        line.figure
        if line.usable
        else [(part if isinstance(part, str) else part[0], FAINT) for part in line.figure]
    )
    room = canvas.width - x - (width_of(figure) + 1 if figure else 0)
    while len(words) > 1 and width_of(words) > room:
        words.pop()
    canvas.line(x, y, clipped(words, room))
    canvas.right(y, figure)
    canvas.clickable(0, y, canvas.width, 1, line.target)
    if here:
        canvas.put_cursor(0, y)
