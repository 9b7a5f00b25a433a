"""The Rail Game board: its layout, cursor and keys."""

from collections.abc import Iterable

from msgspec.structs import replace
from textual.binding import Binding
from textual.containers import Container
from textual.widget import Widget

from ....core.grid import EAST, NORTH, SOUTH, STEPS, WEST, Cell, beside
from ....core.rails.game import Rails
from ....core.rails.moves import Buy, Discard, Done, Move, Place, Site, Throw, Track
from ....core.rails.prices import buildable
from ....core.rails.state import Hauling, Placing, View, Working
from ...keys.bindings import FooterKey, bindings
from ...widgets.board import Board, Fact
from ...widgets.canvas import Line
from ...widgets.choices import cycle
from .city_map import CityMap, MapModel
from .city_tiles import Highlights
from .cursor import Cursor
from .facts import facts
from .highlights import focus_of, highlighted
from .options import ON_THE_MAP, first_row, rows_of
from .sidebar import Hand, Players, Pools, Routes, Techs
from .steps import StepModel, Steps

PAGES = ("pools", "routes", "techs")
PROMPTS = {
    "action": "Take one Action, or skip it. A Role comes next.",
    "role": "Choose a Role. Matching cards from your hand boost it.",
    "clean-up": "Keep or discard cards. You then draw back to four.",
    "build": "Lay track. Each cell shows your tokens, and how many it needs.",
    "deliver": "Choose a cube, and where it goes.",
    "fund": "Take money, or pay for a station beside any city.",
    "upgrade": "Upgrades work at once, and for the rest of the game.",
}


class RailsBoard(Board[Rails, View]):
    BINDINGS = [
        *bindings("next"),
        Binding("r", "turn", "Turn the city", id="rails.turn"),
        Binding("d", "drop", "Discard your whole hand", id="rails.drop"),
        Binding("z", "zoom", "Zoom the map in or out", id="rails.zoom"),
        Binding("t", "page", "Show the pools, your Routes or your techs", id="rails.page"),
        Binding("K,shift+k,shift+up", f"pan({NORTH})", "Scroll the map up", id="rails.north"),
        Binding("J,shift+j,shift+down", f"pan({SOUTH})", "Scroll the map down", id="rails.south"),
        Binding("H,shift+h,shift+left", f"pan({WEST})", "Scroll the map left", id="rails.west"),
        Binding("L,shift+l,shift+right", f"pan({EAST})", "Scroll the map right", id="rails.east"),
    ]
    LOOKING = ("zoom", "page", "pan")

    _cursor = Cursor()
    _zoomed = False  # whether the player has swapped the zoom that suits the step
    _panned: Cell | None = None
    _page = PAGES[0]

    def panels(self) -> Iterable[Widget]:
        parts = self.game.components
        self._map = CityMap(parts, id="map", classes="box")
        self._steps = Steps(parts, id="steps", classes="box")
        self._hand = Hand(id="hand")
        self._players = Players(parts, id="players")
        self._players.styles.height = len(self.scene.names) + 2
        self._pages = Pools(parts, id="pools"), Routes(parts, id="routes"), Techs(parts, id="techs")
        self._turn_to(self._page)
        left = Container(self.note, self._map, self._hand, classes="column")
        side = Container(self._players, *self._pages, id="side", classes="column")
        yield Container(left, side, classes="row")
        yield Container(self._steps, self.log_panel, id="foot", classes="row")

    def reset_cursor(self) -> None:
        parts, position, was = self.game.components, self.view.position, self._cursor.move
        rows = rows_of(parts, self.view, self.scene.moves)
        self._cursor = Cursor(rows, tuple(row.start for row in rows), first_row(parts, self.view, rows))
        self._panned = None
        if isinstance(position.task, Placing):
            self._zoomed = False
        # A second token usually goes with the first.
        if isinstance(was, Track) and was in self.scene.moves and was.cell not in buildable(position):
            self.point_at(was)

    def point_at(self, move: Move) -> None:
        self._cursor = self._cursor.on(move)

    def show_panel(self, panel_id: str) -> None:
        if panel_id in PAGES:
            self._turn_to(panel_id)

    def paint(self) -> None:
        view, scene, move = self.view, self.scene, self._cursor.move
        position, marks = view.position, Highlights()
        if move is not None:
            position, marks = highlighted(self.game.components, position, self._cursor.alternatives, move)
        fresh = frozenset((event.figures[0], event.figures[1]) for event in scene.recent if event.figures)
        marks = marks._replace(fresh=fresh, starred=move == scene.marked)
        close_up = isinstance(move, Place) != self._zoomed
        self._map.set_title("Map", "@ owner · R wanted · r cube")
        self._map.model = MapModel(position, marks, self._panned or focus_of(position, marks), close_up)
        marked = next((each for each in scene.moves if each == scene.marked), None)
        self._steps.model = StepModel(view, self._cursor, marked, () if scene.moves else scene.log)
        self._players.model = view, scene.names
        for panel in (self._hand, *self._pages):
            panel.model = view

    def prompt(self) -> Line:
        position = self.view.position
        match position.task:
            case Placing():
                return ["Choose a city and turn it. Like numbers face to face make a cheap link."]
            case Hauling(_, _, _, points):
                return [f"Go the best way, or pick each link and its pay-outs. Movement left: {points}."]
            case Working() if isinstance(move := self._cursor.move, Buy | Throw):
                return [self.game.components.upgrade[move.upgrade].effects.text]
            case Working("build") if isinstance(self._cursor.move, Site):
                return ["You have the tokens to build here. Or lay more track instead."]
            case Working(role):
                return [PROMPTS[role]]
            case None:
                step = PROMPTS[position.phase]
                return [f"Last round! {step}" if position.round == position.last_round else step]

    def footer_keys(self) -> list[FooterKey]:
        move = self._cursor.move
        if not self.scene.live or move is None:
            return [("rails.page", "Routes")]
        if isinstance(move, ON_THE_MAP):
            moving = [("left up down right", "Cell"), ("next", "Option")]
        elif isinstance(move, Place):
            moving = [("up down", "City"), ("rails.turn", "Turn")]
        else:
            moving = [("up down", "Choose")]
            if len(self._cursor.alternatives) > 1:
                moving.append(("left right", "Vary"))
        dropping = [("rails.drop", "Drop all")] if Discard() in self.scene.moves else []
        return [*moving, ("select", "Do it"), *dropping, ("rails.page", "Routes")]

    def more_footer_keys(self) -> list[FooterKey]:
        keys = [("back", "Back")] if self.scene.live and self.view.position.task is not None else []
        return [
            *keys,
            ("rails.zoom", "Zoom"),
            ("rails.west rails.south rails.north rails.east", "Scroll the map"),
        ]

    def topic(self) -> str:
        match self.view.position.task:
            case Placing():
                return "The map"
            case Hauling():
                return "Deliver"
            case Working(role):
                return role.title()
            case None:
                return "A turn"

    def facts(self) -> Iterable[Fact]:
        return facts(self.game.components, self.view, self.scene.names)

    def under_cursor(self) -> object:
        if isinstance(move := self._cursor.move, Place):
            return move.city
        return move.upgrade if isinstance(move, Buy | Throw) else None

    def click(self, target: object) -> None:
        cursor = self._cursor
        there = replace(cursor, row=target) if isinstance(target, int) else cursor.on_cell(target)
        if there and not there.alternatives:
            self.refuse(cursor.rows[there.row].reason or "That is not open to you now.")
        elif there == cursor:
            self.action_select()
        elif there:
            self._go(there)
        elif target == "turn":
            self._go(cursor.varied(1))
        else:
            self.post_message(self.Inspected(target))

    def _go(self, cursor: Cursor | None, otherwise: str = "There is no other choice that way.") -> None:
        if cursor is None or cursor == self._cursor:
            self.refuse(otherwise)
        else:
            self._cursor, self._panned = cursor, None
            self.repaint()

    def _steer(self, side: int) -> None:
        """On the map, go to another cell. In a list, change the row or its variant."""
        cursor, (across, down) = self._cursor, STEPS[side]
        if isinstance(move := cursor.move, ON_THE_MAP):
            self._go(cursor.steered(move.cell, side), "No cell lies further that way.")
        else:
            self._go(cursor.varied(across) if across else cursor.stepped(down))

    def action_up(self) -> None:
        self._steer(NORTH)

    def action_down(self) -> None:
        self._steer(SOUTH)

    def action_left(self) -> None:
        self._steer(WEST)

    def action_right(self) -> None:
        self._steer(EAST)

    def action_next(self) -> None:
        self._go(self._cursor.stepped(1))

    def action_turn(self) -> None:
        if isinstance(self._cursor.move, Place):
            self._go(self._cursor.varied(1), "You can afford this city only one way round.")
        else:
            self.refuse("Only a city that is being placed can be turned.")

    def action_select(self) -> None:
        self.play(self._cursor.move or Done())

    def action_drop(self) -> None:
        if Discard() in self.scene.moves:
            self.play(Discard())
        else:
            self.refuse("Cards are discarded at clean-up.")

    def action_zoom(self) -> None:
        self._zoomed = not self._zoomed
        self.repaint()

    def action_pan(self, side: int) -> None:
        rail_map, shown = self.view.position.map, self._map.model
        here = (shown and shown.focus) or rail_map.cities[-1].cell
        columns, rows = zip(*rail_map.sites, strict=True)
        x, y = beside(beside(here, side), side)
        self._panned = min(max(x, min(columns)), max(columns)), min(max(y, min(rows)), max(rows))
        self.repaint()

    def action_page(self) -> None:
        self._turn_to(cycle(PAGES, self._page, 1))

    def _turn_to(self, page: str) -> None:
        """In a small window the pools, Routes and techs take turns in one place."""
        self._page = page
        for panel in self._pages:
            panel.set_class(panel.id != page, "elsewhere")
