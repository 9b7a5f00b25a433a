"""The half of the board that shows the game, with the keys that only change what is shown."""

from collections.abc import Hashable, Iterable, Sequence

from textual.widget import Widget

from ....core.description import Item
from ....core.events import Events
from ....core.games.rails.choices.rows import Option
from ....core.games.rails.description import items
from ....core.games.rails.game import Rails
from ....core.games.rails.rules.routes import progress
from ....core.games.rails.state import View
from ....core.grid import STEPS, Cell
from ...widgets.board import Board
from ...widgets.choices import cycle
from .cursor import Cursor
from .highlights import Highlights, highlighted, journey_in, travelled
from .layout import Layout, Showing
from .panels.listing import offers_and_routes

FRAMES_A_LINK = 5


class RailsViewer(Board[Rails, View]):
    LOOKING = ("zoom", "page", "rivals", "roam")

    cursor: Cursor | None = None
    starred: Option | None = None  # what a hint or a lesson points at
    looking: Hashable = None  # the id of the item that the player has turned aside to see
    comparing = False
    _zoomed = False

    @property
    def items(self) -> dict[Hashable, Item]:
        return items(self.game.components, self.view)

    @property
    def turned_aside(self) -> bool:
        return self.comparing or self.looking is not None

    @property
    def browsing(self) -> bool:
        """Whether the player is going through their Routes and the offers."""
        return self.looking is not None and self.looking in self._browsable

    @property
    def _shown_cursor(self) -> Cursor | None:
        """While a lesson is being read, a city that is only being tried would pass for a real one."""
        return self.cursor if self.scene.live or self.scene.marked is not None else None

    @property
    def _browsable(self) -> list[Hashable]:
        return [line.target for line in offers_and_routes(self.game.components, self.view, pictures=False)]

    @property
    def _places(self) -> dict[Cell, str | Cell]:
        """The id of each city and each empty cell."""
        rail_map = self.view.position.map
        return {city.cell: city.name for city in rail_map.cities} | {cell: cell for cell in rail_map.sites}

    def panels(self) -> Iterable[Widget]:
        self._layout = Layout(self.game)
        return self._layout.arranged(self.note, self.log_panel)

    def on_resize(self) -> None:
        self.paint()

    def paint(self) -> None:
        scene, cursor = self.scene, self._shown_cursor
        # Several steps may come at once, and a cube may then cross a city that the earlier map lacks.
        same_map = self.frame and self.frame.before.view.position.map == self.view.position.map
        showing = Showing(
            cursor,
            item=None if self.looking is None else self.items[self.looking],
            browsing=self.browsing or scene.pointed_at == "side",
            starred=scene.marked is not None and cursor is not None and cursor.option == self.starred,
            zoomed=self._zoomed,
        )
        self.set_class(self.comparing, "-comparing")
        self._layout.fit(self, showing)
        self._layout.show_table(
            self.frame.before if self.frame and same_map else scene, self._marks(), showing
        )
        self._layout.show_turn(scene, showing)

    def _marks(self) -> Highlights:
        parts, position = self.game.components, self.view.position
        if self.frame and (journey := journey_in(self.frame.events)):
            return travelled(parts, position, journey, self.frame.progress)
        match self.looking:
            case ("route", int(route)):
                best = progress(position.map, parts.routes[route], self.view.seat or 0)
                return Highlights(route=tuple(position.map.cities[city].cell for city in best.cities))
            case None if (cursor := self._shown_cursor) and position.phase != "clean-up":
                return highlighted(parts, self.view, cursor)
            case None if journey := journey_in(self.scene.latest):
                return travelled(parts, position, journey, 1)
            case _:
                return Highlights(cursor=self._cell_looked_at())

    def _cell_looked_at(self) -> Cell | None:
        return next((cell for cell, id in self._places.items() if id == self.looking), None)

    def frames_for(self, events: Events) -> int:
        journey = journey_in(events)
        return FRAMES_A_LINK * len(journey.legs) if journey else 0

    def under_cursor(self) -> object:
        if self.looking is None and self.cursor:
            return self.cursor.option.subject
        return self.looking

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "back":
            return self.turned_aside
        return (action in ("up", "down") and self.browsing) or super().check_action(action, parameters)

    def look_at(self, item: Hashable) -> None:
        self.looking, self.comparing = item, False
        self.repaint()

    def browse(self, by: int) -> None:
        self.look_at(cycle(self._browsable, self.looking, by))

    def arrive_at(self, cell: Cell) -> None:
        self.look_at(self._places[cell])

    def action_back(self) -> None:
        self.look_at(None)

    def action_zoom(self) -> None:
        self._zoomed = not self._zoomed
        self.repaint()

    def action_roam(self, side: int) -> None:
        """Go to the next city or empty cell that way. With nothing marked yet, begin at the first city."""
        focus = self._marks().focus
        self.arrive_at(_nearest(focus[-1], list(self._places), side) if focus else (0, 0))

    def action_page(self) -> None:
        self.look_at(None if self.browsing else next(iter(self._browsable), None))

    def action_rivals(self) -> None:
        self.looking, self.comparing = None, not self.comparing
        self.repaint()


def _nearest(here: Cell, cells: Sequence[Cell], side: int) -> Cell:
    """The nearest cell that way, where straight ahead counts as nearer."""
    across, down = STEPS[side]
    distances: dict[Cell, int] = {}
    for cell in cells:
        x, y = cell[0] - here[0], cell[1] - here[1]
        if (ahead := x * across + y * down) > 0:
            distances[cell] = ahead + 2 * abs(x * down + y * across)
    return min(distances, key=distances.__getitem__, default=here)
