"""The half of the board that shows the game, with the keys that only change what is shown."""

from collections.abc import Iterable
from typing import Literal

from textual.widget import Widget

from ....core.events import Events
from ....core.games.rails.game import Rails
from ....core.games.rails.moves import Buy, Move, Throw
from ....core.games.rails.rules.routes import progress
from ....core.games.rails.state import View
from ....core.grid import Cell
from ...widgets.board import Board
from ...widgets.choices import cycle
from .clean_up import CleanUp
from .cursor import Cursor
from .highlights import Highlights, highlighted, journey_in, travelled
from .layout import NARROW_SIDE, SIDE_PANELS, Layout, layout_for
from .panels.city_map import least_width
from .panels.details import route_line

FRAMES_A_LINK = 5

# What the player has turned aside to see. A number is a Route.
Looking = Literal["offers", "rivals"] | int | None


class RailsViewer(Board[Rails, View]):
    LOOKING = ("zoom", "page", "rivals", "pan")

    cursor: Cursor | CleanUp | None = None
    _starred: tuple[Move, ...] = ()  # the moves of the option that a hint or a lesson points at
    _zoomed = False
    _panned: Cell | None = None
    _looking: Looking = None

    @property
    def _route(self) -> int | None:
        """The Route that is lit."""
        return self._looking if isinstance(self._looking, int) else None

    @property
    def _crowded(self) -> bool:
        """Whether the map needs the room of the panels beside it."""
        narrow = self.screen.size.width - NARROW_SIDE
        sites = self.cursor.cells.sites if isinstance(self.cursor, Cursor) and self.cursor.cells else ()
        return layout_for(self.screen.size) == "small" and least_width(self.view.position.map, sites) > narrow

    def panels(self) -> Iterable[Widget]:
        self._layout = Layout(self.game.components)
        return self._layout.arranged(self.note, self.log_panel)

    def on_resize(self) -> None:
        self.paint()

    def paint(self) -> None:
        scene, marks, room = self.scene, self._highlights(), layout_for(self.screen.size)
        wanted = self._looking == "offers" or scene.pointed_at in SIDE_PANELS
        self.set_class(room == "large", "-large")
        self.set_class(room == "medium", "-medium")
        self.set_class(self._crowded and not wanted, "-folded")
        self.set_class(self._looking == "rivals", "-comparing")
        # Several steps may come at once, and a cube may then cross a city that the earlier map lacks.
        same_map = self.frame and self.frame.before.view.position.map == self.view.position.map
        shown = self.frame.before if self.frame and same_map else scene
        starred = scene.marked is not None and self.cursor is not None and self.cursor.moves == self._starred
        focus = marks.focus if self._panned is None else [self._panned]
        log = shown.log if room == "small" and not self.cursor else ()
        self._layout.show_table(shown, marks, focus, zoomed=self._zoomed, starred=starred)
        self._layout.show_turn(scene, self.cursor, log, starred=starred)
        self._layout.show_routes(scene, marks.tried, self._route)

    def _highlights(self) -> Highlights:
        parts, position = self.game.components, self.view.position
        if self.frame and (journey := journey_in(self.frame.events)):
            return travelled(parts, position, journey, self.frame.progress)
        if self._route is not None:
            best = progress(position.map, parts.routes[self._route], self.view.seat or 0)
            return Highlights(route=tuple(position.map.cities[city].cell for city in best.cities))
        if isinstance(self.cursor, Cursor):
            return highlighted(parts, self.view, self.cursor)
        journey = journey_in(self.scene.latest)
        return travelled(parts, position, journey, 1) if journey else Highlights()

    def frames_for(self, events: Events) -> int:
        journey = journey_in(events)
        return FRAMES_A_LINK * len(journey.legs) if journey else 0

    def repaint(self) -> None:
        super().repaint()
        if self._route is not None:
            route = self.game.components.routes[self._route]
            best = progress(self.view.position.map, route, self.view.seat or 0)
            self.prompt_line.model = route_line(route, best, self.scene.pictures)

    def under_cursor(self) -> object:
        if self._route is not None:
            return "route", self._route
        if not isinstance(self.cursor, Cursor):
            return None
        last = self.cursor.moves[-1]
        return last.upgrade if isinstance(last, Buy | Throw) else self.cursor.rows[self.cursor.row].city

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "back":
            return self._looking is not None
        return super().check_action(action, parameters)

    def _look(self, at: Looking) -> None:
        self._looking, self._panned = at, None
        self.repaint()

    def action_back(self) -> None:
        self._look(None)

    def action_zoom(self) -> None:
        self._zoomed = not self._zoomed
        self.repaint()

    def action_pan(self, side: int) -> None:
        self._panned = self._layout.map.beyond(side)
        self.repaint()

    def action_page(self) -> None:
        """Bring back the panels that a wide map has folded away, and then light each Route."""
        order: list[Looking] = [None, "offers"] if self._crowded else [None]
        order += self.view.own_routes
        if len(order) == 1:
            self.refuse("Routes are secret.")
        else:
            self._look(cycle(order, self._looking if self._looking in order else None, 1))

    def action_rivals(self) -> None:
        self._look(None if self._looking == "rivals" else "rivals")
