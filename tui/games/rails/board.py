"""The Rail Game board: its layout, and what each key does."""

from collections.abc import Iterable
from typing import Literal, cast

from textual.binding import Binding
from textual.containers import Container
from textual.widget import Widget

from ....core.events import Events
from ....core.games.rails.game import Rails
from ....core.games.rails.moves import Buy, Discard, Move, Throw
from ....core.games.rails.rules.routes import progress
from ....core.games.rails.state import View
from ....core.grid import EAST, NORTH, SOUTH, WEST, Cell
from ...keys.bindings import FooterKey, bindings
from ...widgets.board import Board, Fact
from ...widgets.canvas import Line
from ...widgets.choices import cycle
from . import prompts
from .clean_up import CleanUp
from .cursor import Cursor
from .facts import facts
from .highlights import Highlights, highlighted, journey_in, travelled
from .panels.city_map import CityMap, MapModel, least_width
from .panels.details import route_line
from .panels.hand import Hand, HandModel
from .panels.players import Players
from .panels.pools import CityPool, Routes, RouteState, UpgradePool
from .panels.rivals import Rivals, RivalsModel
from .panels.steps import HeldCard, Spot, StepModel, Steps

MEDIUM, LARGE = (116, 33), (160, 46)  # the least window for each layout
NARROW_SIDE = 27
SIDE_PANELS = ("cities", "pools", "routes")
FRAMES_A_LINK = 5

# What the player has turned aside to see. A number is a Route.
Looking = Literal["offers", "rivals"] | int | None


class RailsBoard(Board[Rails, View]):
    BINDINGS = [
        *bindings("next back"),
        Binding("shift+tab", "previous", "Go to the previous option", id="rails.previous"),
        *(Binding(str(n), f"pick({n})", f"Pick option {n}", id=f"rails.pick{n}") for n in range(10)),
        Binding("r", "turn", "Turn the city", id="rails.turn"),
        Binding("c", "way", "Choose a delivery's way and pay-outs", id="rails.way"),
        Binding("d", "drop", "Discard your whole hand", id="rails.drop"),
        Binding("z", "zoom", "Zoom the map in or out", id="rails.zoom"),
        Binding("t", "page", "Light up each of your Routes in turn", id="rails.page"),
        Binding("v", "rivals", "Compare everyone's deck, Upgrades and cities", id="rails.rivals"),
        Binding("K,shift+up", f"pan({NORTH})", "Scroll the map up", id="rails.north"),
        Binding("J,shift+down", f"pan({SOUTH})", "Scroll the map down", id="rails.south"),
        Binding("H,shift+left", f"pan({WEST})", "Scroll the map left", id="rails.west"),
        Binding("L,shift+right", f"pan({EAST})", "Scroll the map right", id="rails.east"),
    ]
    LOOKING = ("zoom", "page", "rivals", "pan")

    cursor: Cursor | CleanUp | None = None
    _starred: tuple[Move, ...] = ()
    _warned = False
    _zoomed = False
    _panned: Cell | None = None
    _looking: Looking = None

    @property
    def _route(self) -> int | None:
        """The one that is lit."""
        return self._looking if isinstance(self._looking, int) else None

    @property
    def _crowded(self) -> bool:
        """Whether the map needs the room of the panels beside it."""
        narrow = self.screen.size.width - NARROW_SIDE
        sites = self.cursor.cells.sites if isinstance(self.cursor, Cursor) and self.cursor.cells else ()
        return not self._has_room(MEDIUM) and least_width(self.view.position.map, sites) > narrow

    def _has_room(self, least: tuple[int, int]) -> bool:
        return self.screen.size.width >= least[0] and self.screen.size.height >= least[1]

    def panels(self) -> Iterable[Widget]:
        parts = self.game.components
        self._map = CityMap(parts, id="map", classes="box")
        self._steps = Steps(parts, id="steps", classes="box")
        self._hand = Hand(parts, id="hand", classes="box")
        self._players, self._rivals = Players(parts, id="players"), Rivals(parts, id="rivals")
        self._cities, self._upgrades = CityPool(parts, id="cities"), UpgradePool(parts, id="pools")
        self._routes = Routes(parts, id="routes")
        side = Container(
            self._cities, self._upgrades, self._routes, self.log_panel, id="side", classes="column"
        )
        yield self._players
        yield Container(Container(self.note, self._map, classes="column"), side, id="table", classes="row")
        yield Container(self._steps, self._hand, id="foot", classes="row")
        yield self._rivals

    def on_resize(self) -> None:
        self.paint()

    def reset_cursor(self) -> None:
        parts, view = self.game.components, self.view
        if not self.scene.moves:
            self.cursor = None
        elif view.position.phase == "clean-up":
            self.cursor = CleanUp.first(parts, view)
        else:
            self.cursor = Cursor.first(parts, view, self.scene.pictures)
        self._panned, self._warned = None, False
        # A Route must not stay lit for the next person at the keyboard.
        if self.cursor or (self._route is not None and self._route not in view.own_routes):
            self._looking = None

    def point_at(self, move: Move) -> None:
        if self.cursor:
            self.cursor = self.cursor.on_plan(cast(tuple[Move, ...], (move, *self.scene.plan)))
            self._starred = self.cursor.moves

    def paint(self) -> None:
        scene, pictures, cursor = self.scene, self.scene.pictures, self.cursor
        # Several steps may come at once, and a cube may then cross a city that the earlier map lacks.
        same_map = self.frame and self.frame.before.view.position.map == self.view.position.map
        shown = self.frame.before if self.frame and same_map else scene
        position, marks = shown.view.position, self._highlights()
        self._lay_out()
        starred = scene.marked is not None and cursor is not None and cursor.moves == self._starred
        fresh = frozenset((event.figures[0], event.figures[1]) for event in shown.recent if event.figures)
        focus = marks.focus if self._panned is None else [self._panned]
        self._map.model = MapModel(position, marks, fresh, focus, self._zoomed, starred, pictures)
        self._steps.model = StepModel(
            self.view, cursor, starred, () if cursor or self._has_room(MEDIUM) else shown.log, pictures
        )
        self._hand.model = HandModel(self.view, isinstance(cursor, CleanUp), pictures)
        self._players.model = shown.view, scene.names
        self._rivals.model = RivalsModel(
            scene.open_views or (self.view,) * len(scene.names), scene.names, pictures
        )
        self._cities.model, self._upgrades.model = (position.city_pool, pictures), position.upgrade_pool
        self._routes.model = [self._route_state(route, marks) for route in self.view.own_routes], pictures

    def _lay_out(self) -> None:
        wanted = self._looking == "offers" or self.scene.pointed_at in SIDE_PANELS
        self.set_class(self._has_room(LARGE), "-large")
        self.set_class(self._has_room(MEDIUM) and not self._has_room(LARGE), "-medium")
        self.set_class(self._crowded and not wanted, "-folded")
        self.set_class(self._looking == "rivals", "-comparing")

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

    def _route_state(self, index: int, marks: Highlights) -> RouteState:
        route, position, seat = self.game.components.routes[index], self.view.position, self.view.seat or 0
        now, after = (progress(each.map, route, seat) for each in (position, marks.tried or position))
        return RouteState(index, now, after, index == self._route)

    def frames_for(self, events: Events) -> int:
        journey = journey_in(events)
        return FRAMES_A_LINK * len(journey.legs) if journey else 0

    def repaint(self) -> None:
        super().repaint()
        if self._route is not None:
            route = self.game.components.routes[self._route]
            best = progress(self.view.position.map, route, self.view.seat or 0)
            self.prompt_line.model = route_line(route, best, self.scene.pictures)

    def prompt(self) -> Line:
        return [prompts.prompt(self.view.position, self.cursor)]

    def footer_keys(self) -> list[FooterKey]:
        if self._looking is not None:
            return [("back", "Close")]
        return prompts.keys(self.cursor) if self.scene.live and self.cursor else []

    def more_footer_keys(self) -> list[FooterKey]:
        page = "Offers" if self._crowded and self._looking is None else "Routes"
        keys = [("rails.page", page), ("rails.rivals", "Rivals")]
        if self.scene.live and self.view.position.task is not None:
            keys.append(("back", "Back"))
        if self.scene.live:
            keys += [(prompts.number_keys(9), "Do that one"), ("next rails.previous", "Next, previous")]
        return [
            *keys,
            ("rails.zoom", "Zoom"),
            ("rails.west rails.south rails.north rails.east", "Scroll the map"),
        ]

    def topic(self) -> str:
        return prompts.topic(self.view.position)

    def facts(self) -> Iterable[Fact]:
        return facts(self.game.components, self.view, self.scene.names)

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

    def click(self, target: object) -> None:
        """A click chooses, and another on the same thing acts."""
        match target, self.cursor:
            case Spot(row, column), Cursor() as cursor:
                self._go_or_select(cursor.on(row, column))
            case (int(x), int(y)), Cursor() as cursor if cursor.cells and (x, y) in cursor.cells.cells:
                self._go_or_select(cursor.on_cell((x, y)))
            case (int(), int()), _:
                self.refuse("You can do nothing in that cell now.")
            case HeldCard(place), CleanUp() as cursor:
                self._go(cursor.toggled(place))
            case CleanUp(), _:
                self.action_select()
            case ("route", int(route)), _:
                self._look(None if route == self._route else route)
            case _:
                self.post_message(self.Inspected(target))

    def _go_or_select(self, there: Cursor) -> None:
        if there == self.cursor:
            self.action_select()
        else:
            self._go(there)

    def _go(self, there: Cursor | CleanUp, otherwise: str = "There is no other choice that way.") -> None:
        if self._looking is not None:
            self.action_back()
        if isinstance(there, Cursor) and not there.moves:
            self.refuse(there.option.objection)
        elif there == self.cursor:
            self.refuse(otherwise)
        else:
            self.cursor, self._panned, self._warned = there, None, False
            self.repaint()

    def _look(self, at: Looking) -> None:
        self._looking, self._panned = at, None
        self.repaint()

    def _steer(self, side: int) -> None:
        if self.cursor:
            self._go(self.cursor.moved(side))

    def action_up(self) -> None:
        self._steer(NORTH)

    def action_down(self) -> None:
        self._steer(SOUTH)

    def action_left(self) -> None:
        self._steer(WEST)

    def action_right(self) -> None:
        self._steer(EAST)

    def action_next(self) -> None:
        if self.cursor:
            self._go(self.cursor.stepped(1))

    def action_previous(self) -> None:
        if self.cursor:
            self._go(self.cursor.stepped(-1))

    def action_pick(self, number: int) -> None:
        """A number does its option at once, but only goes to a city or an Upgrade."""
        match self.cursor:
            case CleanUp() as cursor if 1 <= number <= len(cursor.hand):
                self._go(cursor.toggled(number - 1))
            case Cursor() as cursor if there := cursor.on_number(number):
                hidden = self._looking is not None
                self._go_or_select(there)
                if there != cursor and there.moves and not there.option.is_shown_first and not hidden:
                    self.action_select()
            case _:
                self.refuse(f"Nothing here has the number {number}.")

    def action_turn(self) -> None:
        if isinstance(self.cursor, Cursor) and self.cursor.option.place:
            self._go(self.cursor.varied(1), "You can afford this city only one way round.")
        else:
            self.refuse("Only a city that is being placed can be turned.")

    def action_select(self) -> None:
        match self.cursor:
            case _ if self._looking is not None:
                self.action_back()  # what Enter would do is out of sight
            case Cursor() as cursor if cursor.option.objection and not self._warned:
                self._warned = True
                self.refuse(f"{cursor.option.objection} Again, to take just the card.")
            case CleanUp(limit=limit) as cursor if not cursor.moves:
                self.refuse(f"Discard down to {limit} cards first.")
            case None:
                pass
            case cursor:
                self.play(*cursor.moves)

    def action_way(self) -> None:
        if isinstance(self.cursor, Cursor) and self.cursor.option.is_delivery:
            self.play(*self.cursor.moves[:-1])
        else:
            self.refuse("Only a delivery in a Role has a way to choose.")

    def action_drop(self) -> None:
        if Discard() in self.scene.moves:
            self.play(Discard())
        else:
            self.refuse("Cards are discarded at clean-up.")

    def action_back(self) -> None:
        self._look(None)

    def action_zoom(self) -> None:
        self._zoomed = not self._zoomed
        self.repaint()

    def action_pan(self, side: int) -> None:
        self._panned = self._map.beyond(side)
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
