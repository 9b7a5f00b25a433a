"""Draws the map at one size: first the land and its cities, which change once a move, and then the marks."""

from collections.abc import Iterable
from itertools import pairwise

from .....core.games.rails.components import Colour, Components
from .....core.games.rails.railmap import RailMap
from .....core.games.rails.state import Position
from .....core.grid import EAST, SIDES, SOUTH, Cell, beside
from .....styles.inks import CURSOR, DIM, FAINT, PLAIN, Ink, Paint, Paper, bold, seat_colour
from ....widgets.canvas import Canvas, Span, width_of
from ..highlights import Highlights, Leg
from ..marks import ARROWS, MONEY, OWNERS, colour_badge, lit_ink, packed
from . import art
from .tiles import Look, Size, draw_city, draw_cube, plate_width

SLEEPERS, COST = Ink(Paint(180), Paint(238)), bold(Paint(231), Paint(238))
PAID = Ink("good", bold=True, reverse=True)


class MapDrawing:
    def __init__(
        self, canvas: Canvas, parts: Components, position: Position, size: Size, corner: Cell, pictures: bool
    ) -> None:
        self._canvas, self._parts, self._position = canvas, parts, position
        self._size, self._corner, self._pictures = size, corner, pictures
        self._ground: Paper = "card" if pictures else "page"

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
            self._links(position, index, (EAST, SOUTH), lit=False)

    def marks(self, marks: Highlights, starred: bool) -> None:
        labels, pointer = dict(marks.labels), "★" if starred else "►"
        for cell in self._position.map.sites:
            if marks.tried is None or cell != marks.cursor:
                self._site(cell, labels.get(cell, ""), marks, pointer)
        position = marks.tried or self._position
        for index, city in enumerate(position.map.cities):
            if city.cell == marks.cursor:
                self._city(
                    city.cell,
                    Look(self._parts.city[city.name], city.owner, position.cubes[index], pointer=pointer),
                )
                self._links(position, index, SIDES, lit=True)
                if marks.tried:
                    self._canvas.clickable(
                        *self._at(city.cell), self._size.width, self._size.height, city.cell
                    )
        for behind, ahead in pairwise(marks.route or ()):
            self._lit_link(Leg(behind, ahead, None))
        for leg in marks.legs:
            self._lit_link(leg)
        for cell, text in marks.badges if self._size.skyline else ():
            x, y = self._at(cell)
            self._canvas.write(x + self._size.width - len(text), y + self._size.skyline - 1, text, PAID)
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

    def _links(self, position: Position, index: int, sides: Iterable[int], *, lit: bool) -> None:
        """Draw a city's links on these sides. A lit city also shows the station on each free side."""
        rail_map, size = position.map, self._size
        city, (x, y) = rail_map.cities[index], self._at(position.map.cities[index].cell)
        neighbours = {rail_map.cities[other].cell: other for other in rail_map.links[index]}
        band, middle = y + size.skyline, x + size.width // 2
        spots = (middle, band - 1), (x + size.width, band), (middle, y + size.height), (x - 1, band)
        for side in sides:
            if (other := neighbours.get(beside(city.cell, side))) is not None:
                self._link(rail_map, index, other, lit=lit)
            elif lit and size.gap_below:
                self._canvas.write(*spots[side], str(city.stations[side]), CURSOR.on(self._ground))

    def _link(self, rail_map: RailMap, one: int, other: int, *, lit: bool, arrow: str = "") -> None:
        first, second = sorted((rail_map.cities[one], rail_map.cities[other]), key=lambda city: city.cell)
        canvas, size, (x, y) = self._canvas, self._size, self._at(first.cell)
        pictured = self._pictures and size.skyline > 0
        rail, plate = (SLEEPERS, COST) if pictured else (DIM.on(self._ground), PLAIN.on(self._ground))
        if lit:
            rail = plate = lit_ink(self._pictures) if pictured or arrow else CURSOR.on(self._ground)
        cost = str(rail_map.links[one][other]), plate
        if first.cell[1] == second.cell[1]:
            start = plate_width(first.name, size)
            track = (arrow or ("╪" if pictured else "─")) * (size.pitch[0] - start - 1)
            west, east = track[len(track) // 2 :], track[: len(track) // 2]
            canvas.line(x + start, y + size.skyline, [(west, rail), cost, (east, rail)])
        elif size.gap_below:
            middle, top = x + size.width // 2, y + size.height
            for row in range(top, top + size.gap_below + size.skyline):
                canvas.write(middle, row, arrow or ("╫" if pictured else "│"), rail)
            canvas.write(middle if size.skyline else middle + 1, top + size.gap_below - 1, *cost)
        else:
            canvas.line(x, y + 1, [(arrow or "│", rail), cost])

    def _lit_link(self, leg: Leg) -> None:
        rail_map = self._position.map
        index = {city.cell: index for index, city in enumerate(rail_map.cities)}
        side = next(side for side in SIDES if beside(leg.behind, side) == leg.ahead)
        self._link(rail_map, index[leg.behind], index[leg.ahead], lit=True, arrow=ARROWS[side])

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

    def _site(self, cell: Cell, price: str, marks: Highlights, pointer: str) -> None:
        """An empty cell's price, and each player's track as what they have of what the cell needs."""
        canvas, size, position, here = self._canvas, self._size, self._position, cell == marks.cursor
        held = [player.tokens.count(cell) for player in position.players]
        held[position.turn] += (marks.laying or 0) if here else 0
        words: list[Span] = [(price, MONEY.on(self._ground))] if price else []
        for seat in sorted(range(len(held)), key=lambda seat: seat != position.turn):
            mark, ink = OWNERS[seat], Ink(seat_colour(seat), self._ground, bold=seat == position.turn)
            if held[seat] or (seat == position.turn and marks.laying):
                words.append(
                    (
                        f"{mark}{held[seat]}/{position.map.needs[cell]}",
                        ink if held[seat] else FAINT.on(self._ground),
                    )
                )
        if here:
            words[:1] = [(pointer + (words[0][0] if words else " "), lit_ink(self._pictures))]
        x, y = self._at(cell)
        left, right = (
            max(0, x),
            min(canvas.width, x + size.pitch[0] - 1 if not size.gap_below else x + size.width),
        )
        top, bottom = max(0, y), min(canvas.height, y + size.height)
        fitting = [word for word in words if width_of([word]) <= right - left]
        rows = packed([[word] for word in fitting], right - left, (" ", PLAIN.on(self._ground)))
        if top >= bottom or left >= right:
            return
        for row, line in enumerate(
            rows[: bottom - top], start=max(top, min(y + size.skyline, bottom - len(rows)))
        ):
            canvas.line(left + ((right - left - width_of(line)) // 2 if size.gap_below else 0), row, line)
        canvas.clickable(left, top, right - left, bottom - top, cell)
