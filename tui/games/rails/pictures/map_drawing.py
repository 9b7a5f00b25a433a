"""Draws the map at one size: first the land and its cities, which change once a move, and then the marks."""

from itertools import pairwise

from .....core.games.rails.components import Colour, Components
from .....core.games.rails.state import Position
from .....core.grid import EAST, NORTH, SIDES, SOUTH, WEST, Cell, beside, opposite
from .....styles.inks import BOLD, CURSOR, DIM, FAINT, Ink, Paint, Paper, bold
from ....widgets.canvas import HEAVY, LIGHT, Canvas, Span, width_of
from ..highlights import Highlights, Leg
from ..marks import ARROWS, colour_badge, lit_ink, owner_mark
from . import art
from .tiles import Look, Size, draw_city, draw_cube

SLEEPERS, COST = Ink(Paint(180), Paint(238)), bold(Paint(231), Paint(238))
LABEL_WIDTH = 5
MOST_DRAWN = 5  # more tokens than this are hard to count by eye
PAID = Ink("good", bold=True, reverse=True)


class MapDrawing:
    def __init__(
        self, canvas: Canvas, parts: Components, position: Position, size: Size, corner: Cell, pictures: bool
    ) -> None:
        self._canvas, self._parts, self._position = canvas, parts, position
        self._size, self._corner, self._pictures = size, corner, pictures
        self._ground: Paper = "green" if pictures else "page"

    def land(self, fresh: frozenset[Cell], route: tuple[Cell, ...] | None) -> None:
        canvas, position = self._canvas, self._position
        canvas.fill(0, 0, canvas.width, canvas.height, self._ground)
        if self._pictures and self._size.skyline:
            self._scenery()
        for index, city in enumerate(position.map.cities):
            faded = route is not None and city.cell not in route
            card = self._parts.city[city.name]
            self._city(
                city.cell, Look(card, city.owner, position.cubes[index], city.cell in fresh, faded=faded)
            )
            canvas.clickable(*self._at(city.cell), self._size.width, self._size.height, city.name)
        for index in range(len(position.map.cities)):
            self._sides(position, index, DIM, links=(EAST, SOUTH))

    def marks(self, marks: Highlights, fresh: frozenset[Cell], starred: bool) -> None:
        labels = dict(marks.labels)
        for cell in self._position.map.sites:
            if marks.tried is None or cell != marks.cursor:
                self._site(cell, labels.get(cell, ""), marks, cell in fresh, starred)
        if tried := marks.tried:
            city = tried.map.cities[-1]
            self._city(city.cell, Look(self._parts.city[city.name], city.owner, tried.cubes[-1], trying=True))
            self._sides(tried, len(tried.map.cities) - 1, CURSOR, links=SIDES)
            self._canvas.clickable(*self._at(city.cell), self._size.width, self._size.height, city.cell)
        for behind, ahead in pairwise(marks.route or ()):
            self._lit_link(Leg(behind, ahead, None))
        for leg in marks.legs:
            self._lit_link(leg)
        for cell, text in marks.badges:
            self._badge(cell, text)
        if marks.cube:
            self._travelling(*marks.cube)

    def _at(self, cell: Cell) -> Cell:
        across, down = self._size.pitch
        return cell[0] * across - self._corner[0], cell[1] * down - self._corner[1]

    def _scenery(self) -> None:
        """Draw woods, lakes and hills where nothing can be built yet. They stay as the map grows."""
        size, (across, down), rail_map = self._size, self._size.pitch, self._position.map
        taken, (left, top) = {*rail_map.sites, *(city.cell for city in rail_map.cities)}, self._corner
        for row in range(top // down, (top + self._canvas.height) // down + 1):
            for column in range(left // across, (left + self._canvas.width) // across + 1):
                scatter = (5 * column + 7 * row + 3 * column * row) % 13
                if (column, row) not in taken and scatter < 9:
                    x, y = self._at((column, row))
                    for place in range(size.width // 10 or 1):
                        sprite, drift = art.scenery(scatter + 3 * place), scatter + 5 * place
                        sprite.draw(self._canvas, x + 10 * place, 2 * y + drift % (2 * size.pitch[1] - 6))

    def _city(self, cell: Cell, look: Look) -> None:
        draw_city(self._canvas, *self._at(cell), self._size, look, self._pictures, self._ground)

    def _sides(self, position: Position, index: int, ink: Ink, links: tuple[int, ...] | range) -> None:
        """Draw these sides' links, and on each free side its station's number."""
        rail_map, size = position.map, self._size
        city, (x, y) = rail_map.cities[index], self._at(position.map.cities[index].cell)
        costs = {rail_map.cities[other].cell: cost for other, cost in rail_map.links[index].items()}
        band, middle = y + size.skyline, x + size.width // 2
        spots = {EAST: (x + size.width, band), WEST: (x - 1, band)}
        if size.gap_below:
            spots |= {NORTH: (middle, band - 1), SOUTH: (middle, y + size.height)}
        for side in SIDES:
            if cost := costs.get(beside(city.cell, side)):
                if side in links:
                    self._link(city.cell, side, cost, lit=ink == CURSOR)
            elif size.gap_below:
                self._canvas.write(*spots[side], str(city.stations[side]), ink.on(self._ground))

    def _link(self, cell: Cell, side: int, cost: int, *, lit: bool, arrow: str = "") -> None:
        if side in (NORTH, WEST):
            cell, side = beside(cell, side), opposite(side)
        canvas, size, (x, y) = self._canvas, self._size, self._at(cell)
        rail, plate = (SLEEPERS, COST) if self._pictures else (DIM, BOLD)
        if lit:
            rail = plate = lit_ink(self._pictures)
        price = str(cost), plate
        if side == EAST:
            track = (arrow or "╪") * (size.gap - 1)
            halves = track[: size.gap // 2], track[size.gap // 2 :]
            canvas.line(x + size.width, y + size.skyline, [(halves[0], rail), price, (halves[1], rail)])
        elif size.gap_below:
            middle, top = x + size.width // 2, y + size.height
            for row in range(top, top + size.gap_below + size.skyline):
                canvas.write(middle, row, arrow or "╫", rail)
            canvas.write(middle if size.skyline else middle + 1, top + size.gap_below - 1, *price)
        else:
            canvas.line(x + size.width - 2, y + 1, [(arrow or "╫", rail), price])

    def _lit_link(self, leg: Leg) -> None:
        rail_map = self._position.map
        index = {city.cell: index for index, city in enumerate(rail_map.cities)}
        side = next(side for side in SIDES if beside(leg.behind, side) == leg.ahead)
        cost = rail_map.links[index[leg.behind]][index[leg.ahead]]
        self._link(leg.behind, side, cost, lit=True, arrow=ARROWS[side])

    def _badge(self, cell: Cell, text: str) -> None:
        """Draw a city's badge above its name if there is a skyline, and else over its yard."""
        size, (x, y) = self._size, self._at(cell)
        end = x + size.width if size.gap_below else x + size.width - 2
        self._canvas.write(
            max(x, end - len(text)), y + size.skyline - 1 if size.skyline else y + 1, text, PAID
        )

    def _travelling(self, colour: Colour, leg: Leg, share: float) -> None:
        size, (left, top), (right, bottom) = self._size, self._at(leg.behind), self._at(leg.ahead)
        x = round(left + (right - left) * share) + size.width // 2
        y = round(top + (bottom - top) * share) + size.skyline
        if self._pictures:
            rows = max(size.yard, 2 if size.skyline > 1 else 1)
            draw_cube(self._canvas, x - max(1, rows - 1), y - rows // 2, colour, rows)
        else:
            letter, ink = colour_badge(colour, False)
            self._canvas.write(x - 1, y, f"[{letter.lower()}]", ink)

    def _site(self, cell: Cell, label: str, marks: Highlights, fresh: bool, starred: bool) -> None:
        """An empty cell's tokens and its label, in as much of the cell as is in sight."""
        canvas, size, here = self._canvas, self._size, cell == marks.cursor
        held = [player.tokens.count(cell) for player in self._position.players]
        if here:
            held[self._position.turn] += marks.laying
        if not (label or any(held)):
            return
        x, y = self._at(cell)
        left, right = max(0, x), min(canvas.width, x + size.width)
        top, bottom = max(0, y), min(canvas.height, y + size.height)
        # Where little of the cell is in sight, it borrows the gap beside it.
        if right - left < LABEL_WIDTH:
            left, right = max(0, x - size.gap), min(canvas.width, x + size.pitch[0])
        if top >= bottom:
            top, bottom = max(0, y - size.gap_below), min(canvas.height, y + size.pitch[1])
        if top >= bottom or right - left < 2:
            return
        ink = BOLD if cell in marks.open_cells else FAINT
        text: list[Span] = [(label, ink.on(self._ground))] if label else []
        if here:
            text = [(f"{'★' if starred else '►'}{label} ", lit_ink(self._pictures))]
        if bottom - top > 1:
            lines = [
                *self._tokens(held, right - left, bottom - top - len(text), fresh),
                *([text] if text else []),
            ]
        else:
            (tokens,) = self._tokens(held, right - left - width_of(text), 1, fresh)
            lines = [[*text, *tokens]]
        first = max(top, min(y + size.skyline, bottom - len(lines)))
        if label and size.height > 3 and (right - left, bottom - top) == (size.width, size.height):
            first = y + (size.height + 1 - len(lines)) // 2
            self._corners(x, y, here)
        for row, line in enumerate(lines, start=first):
            start = left + (right - left - width_of(line)) // 2
            canvas.line(max(0, min(start, canvas.width - width_of(line))), row, line)
        canvas.clickable(left, top, right - left, bottom - top, cell)

    def _corners(self, x: int, y: int, here: bool) -> None:
        ink, right, bottom = CURSOR if here else FAINT, x + self._size.width - 1, y + self._size.height - 1
        spots = (x, y), (right, y), (x, bottom), (right, bottom)
        for corner, spot in zip(HEAVY if here else LIGHT, spots, strict=False):
            self._canvas.write(*spot, corner, ink.on(self._ground))

    def _tokens(self, held: list[int], room: int, rows: int, fresh: bool) -> list[list[Span]]:
        """A cell's tokens: as lengths of track if they are few, else counted, else by their owners alone."""
        owners = [(*owner_mark(seat, self._ground), tokens) for seat, tokens in enumerate(held) if tokens]
        track = [(symbol + "╪" * tokens, ink) for symbol, ink, tokens in owners]
        counted = [
            (symbol * tokens if tokens < 3 else f"{symbol}×{tokens}", ink) for symbol, ink, tokens in owners
        ]
        forms = [[counted], [counted[:2], counted[2:]], [[(symbol, ink) for symbol, ink, _ in owners]]]
        if max(held) <= MOST_DRAWN:
            forms.insert(0, [track])
        fitting = (form for form in forms if len(form) <= rows and max(map(width_of, form)) <= room)
        lines = next(fitting, forms[-1])
        if fresh and 0 < width_of(lines[-1]) < room:
            lines[-1].append(("•", CURSOR.on(self._ground)))
        return lines
