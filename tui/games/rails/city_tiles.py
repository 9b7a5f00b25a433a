"""How each cell of the map is drawn, close up and from afar."""

from itertools import pairwise
from typing import NamedTuple

from ....core.grid import EAST, NORTH, SIDES, SOUTH, WEST, Cell, beside
from ....core.rails.components import Components
from ....core.rails.railmap import Path, Placed
from ....core.rails.state import Position
from ....styles.inks import BOLD, CURSOR, DIM, FAINT, PLAIN, SELECTED, Ink, Paper
from ...widgets.canvas import Canvas, Span, short_name, width_of
from .marks import cube_marks, demand_mark, owner_mark

ARROWS = "↑→↓←"


class Highlights(NamedTuple):
    sites: tuple[tuple[Cell, str], ...] = ()  # the cells that can be chosen, each with a price or a count
    cursor: Cell | None = None
    starred: bool = False
    ghost: int | None = None  # the city that is only being tried in its cell
    path: Path = ()
    payouts: tuple[tuple[int, str], ...] = ()  # by city
    fresh: frozenset[Cell] = frozenset()


class Tiles:
    def __init__(
        self,
        canvas: Canvas,
        parts: Components,
        position: Position,
        marks: Highlights,
        corner: Cell,
        size: Cell,
    ) -> None:
        self._canvas, self._parts, self._position, self._marks = canvas, parts, position, marks
        self._corner, (self._width, self._height) = corner, size
        self._close = self._height >= 4

    def draw(self) -> None:
        rail_map, canvas, labels = self._position.map, self._canvas, dict(self._marks.sites)
        for index, city in enumerate(rail_map.cities):
            x, y = self._at(city.cell)
            if -self._width < x < canvas.width and -self._height < y < canvas.height:
                draw_city = self._close_city if self._close else self._far_city
                draw_city(index, city, x, y)
                canvas.clickable(x, y, self._width, self._height, city.name)
        for cell in rail_map.sites:
            self._site(cell, labels.get(cell))
        for behind, ahead in pairwise(self._marks.path):
            self._arrow(rail_map.cities[behind].cell, rail_map.cities[ahead].cell)

    def _at(self, cell: Cell) -> Cell:
        return cell[0] * self._width - self._corner[0], cell[1] * self._height - self._corner[1]

    def _is_lit(self, index: int) -> bool:
        return index == self._marks.ghost or index in self._marks.path

    def _fresh_mark(self, cell: Cell, paper: Paper = "page") -> Span:
        return "•" if cell in self._marks.fresh else "", CURSOR.on(paper)

    def _link(self, index: int, side: int) -> int | None:
        """What it costs to cross to the city on this side, if there is one."""
        rail_map = self._position.map
        cell = beside(rail_map.cities[index].cell, side)
        return next(
            (cost for city, cost in rail_map.links[index].items() if rail_map.cities[city].cell == cell), None
        )

    def _close_city(self, index: int, city: Placed, x: int, y: int) -> None:
        canvas, width, height, card = self._canvas, self._width - 1, self._height, self._parts.city[city.name]
        lit, paper, text = self._is_lit(index), city.colour, PLAIN.on(city.colour)
        canvas.box(x, y, width, height, CURSOR if lit else Ink(city.colour), heavy=lit, fill=paper)
        canvas.line(x + 1, y, [owner_mark(city.owner), self._fresh_mark(city.cell)])
        canvas.write(x + 1, y + 1, city.name.title().center(width - 2), BOLD.on(paper))
        cubes = cube_marks(self._position.cubes[index])
        if height > 4:
            canvas.line(x + 2, y + 2, [("wants ", DIM.on(paper)), demand_mark(city.colour, paper)])
            canvas.write(x + 2, y + 3, f"{card.vp}vp ${card.money}" if card.money else f"{card.vp}vp", text)
        else:
            canvas.line(x + 1, y + 2, [demand_mark(city.colour, paper), (f" {card.vp}vp", text)])
        margin = 2 if height > 4 else 1
        canvas.line(x + width - margin - min(3, len(cubes)), y + height - 2, _clipped(cubes, 3))
        middle = (height - 1) // 2
        spots = {
            NORTH: (width // 2, 0),
            EAST: (width - 1, middle),
            SOUTH: (width // 2, height - 1),
            WEST: (0, middle),
        }
        for side, (across, down) in spots.items():
            canvas.write(x + across, y + down, str(city.stations[side]), BOLD)
        if self._link(index, EAST):
            canvas.write(x + width, y + middle, "═", DIM)
        if paid := dict(self._marks.payouts).get(index):
            canvas.write(x + 1, y + height - 1, paid, Ink("good", reverse=True))

    def _far_city(self, index: int, city: Placed, x: int, y: int) -> None:
        canvas, room, card = self._canvas, self._width - 1, self._parts.city[city.name]
        lit = self._is_lit(index)
        paper = "page" if lit else city.colour
        plain = PLAIN.on(paper)
        label = SELECTED if lit else plain
        cubes, fresh = cube_marks(self._position.cubes[index]), self._fresh_mark(city.cell, paper)
        for row in range(min(2, self._height)):
            canvas.write(x, y + row, " " * room, plain)
        owner, wants = owner_mark(city.owner, paper), demand_mark(city.colour, paper)
        if self._height == 1:
            # A name cut to one letter would pass for a colour.
            name = [(f"{city.name.title():{room - 4}.{room - 4}}", label), (" ", plain)] if room > 5 else []
            wants = (wants[0], label) if lit and not name else wants
            canvas.line(x, y, _clipped([owner, *name, wants, *(cubes or [fresh])], room))
            return
        canvas.line(x, y, [owner, (short_name(city.name.title(), room - 1), label)])
        if paid := dict(self._marks.payouts).get(index):
            canvas.line(
                x, y + 1, _clipped([wants, *cubes, (" ", plain), (paid, Ink("good", reverse=True))], room)
            )
        else:
            canvas.line(x, y + 1, _clipped([wants, (f"{card.vp} ", plain), *cubes, fresh], room))
        if self._height > 2:
            if cost := self._link(index, EAST):
                canvas.line(x + room - 1, y + 1, [(str(cost), DIM.on(paper)), ("═", FAINT)])
            canvas.write(x + room // 2, y + 2, str(self._link(index, SOUTH) or ""), DIM)

    def _site(self, cell: Cell, label: str | None) -> None:
        canvas, (x, y), width, height = self._canvas, self._at(cell), self._width, self._height
        here = cell == self._marks.cursor
        tokens: list[Span] = []
        for seat, player in enumerate(self._position.players):
            if held := player.tokens.count(cell):
                symbol, ink = owner_mark(seat)
                tokens.append((symbol * held if held < 3 else f"{symbol}×{held}", ink))
        if not (tokens or label is not None):
            return
        if tokens and width_of(tokens) + 3 < width:
            tokens = [("╪", FAINT), *tokens, ("╪", FAINT)]
        if cell in self._marks.fresh:
            tokens.append(("•", CURSOR))
        pointer = "★" if self._marks.starred else "►"
        text = (f"{pointer}{label or ''}", SELECTED) if here else (label or "", DIM)
        if self._close:
            if label is not None:
                canvas.box(x, y, width - 1, height, CURSOR if here else FAINT, heavy=here)
            canvas.line(x + (width - 1 - width_of(tokens)) // 2, y + 1, tokens)
            canvas.line(x + (width - 1 - width_of([text])) // 2, y + 2, [text])
        elif height > 1:
            canvas.line(x, y, _clipped(tokens, width - 1))
            canvas.line(x, y + 1, [text])
        else:
            canvas.line(x, y, _clipped([text, *tokens] if here or not tokens else tokens, width - 1))
        canvas.clickable(x, y, width, height, cell)

    def _arrow(self, behind: Cell, ahead: Cell) -> None:
        """Mark a crossing on the edge between two cities, or from afar in the gap after the first."""
        side = next(side for side in SIDES if beside(behind, side) == ahead)
        (x, y), width, height = self._at(behind), self._width, self._height
        middle = (height - 1) // 2
        spots = {
            NORTH: (width - 4, 0),
            EAST: (width - 1, middle),
            SOUTH: (width - 4, height - 1),
            WEST: (-1, middle),
        }
        across, down = spots[side] if self._close else (width - 1, 0)
        self._canvas.write(x + across, y + down, ARROWS[side], SELECTED if self._close else CURSOR)


def _clipped(spans: list[Span], room: int) -> list[Span]:
    """As many spans as fit, with a plus if any that says something was left out."""
    if width_of(spans) <= room:
        return spans
    while width_of(spans) >= room:
        spans = spans[:-1]
    return [*spans, ("+", BOLD)]
