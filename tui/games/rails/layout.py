"""The board's panels: where each goes, and what each is given to draw."""

from collections.abc import Iterator, Sequence
from typing import Literal

from textual.containers import Container
from textual.geometry import Size
from textual.widget import Widget

from ....core.games.rails.components import Components
from ....core.games.rails.rules.routes import progress
from ....core.games.rails.state import Position, View
from ....core.grid import Cell
from ...widgets.scene import Entry, Scene
from .clean_up import CleanUp
from .cursor import Cursor
from .highlights import Highlights
from .panels.city_map import CityMap, MapModel
from .panels.hand import Hand, HandModel
from .panels.players import Players
from .panels.pools import CityPool, Routes, RouteState, UpgradePool
from .panels.rivals import Rivals, RivalsModel
from .panels.steps import StepModel, Steps

MEDIUM, LARGE = Size(116, 33), Size(160, 46)  # the least window for each layout
NARROW_SIDE = 27  # the width of the panels beside the map, in the small layout
SIDE_PANELS = ("cities", "pools", "routes")


def layout_for(window: Size) -> Literal["small", "medium", "large"]:
    if window.width >= LARGE.width and window.height >= LARGE.height:
        return "large"
    return "medium" if window.width >= MEDIUM.width and window.height >= MEDIUM.height else "small"


class Layout:
    def __init__(self, parts: Components) -> None:
        self._parts = parts
        self.map = CityMap(parts, id="map", classes="box")
        self._steps = Steps(parts, id="steps", classes="box")
        self._hand = Hand(parts, id="hand", classes="box")
        self._players, self._rivals = Players(parts, id="players"), Rivals(parts, id="rivals")
        self._cities, self._upgrades = CityPool(parts, id="cities"), UpgradePool(parts, id="pools")
        self._routes = Routes(parts, id="routes")

    def arranged(self, note: Widget, log: Widget) -> Iterator[Widget]:
        side = Container(self._cities, self._upgrades, self._routes, log, id="side", classes="column")
        yield self._players
        yield Container(Container(note, self.map, classes="column"), side, id="table", classes="row")
        yield Container(self._steps, self._hand, id="foot", classes="row")
        yield self._rivals

    def show_table(
        self, scene: Scene[View], marks: Highlights, focus: Sequence[Cell], *, zoomed: bool, starred: bool
    ) -> None:
        """Show the map, the scores and the offers, which an animation may hold back."""
        position, pictures = scene.view.position, scene.pictures
        fresh = frozenset((event.figures[0], event.figures[1]) for event in scene.recent if event.figures)
        self.map.model = MapModel(position, marks, fresh, focus, zoomed, starred, pictures)
        self._players.model = scene.view, scene.names
        self._cities.model, self._upgrades.model = (position.city_pool, pictures), position.upgrade_pool

    def show_turn(
        self, scene: Scene[View], cursor: Cursor | CleanUp | None, log: Sequence[Entry], *, starred: bool
    ) -> None:
        """Show the options, and everybody's cards."""
        view, names, pictures = scene.view, scene.names, scene.pictures
        self._steps.model = StepModel(view, cursor, starred, log, pictures)
        self._hand.model = HandModel(view, isinstance(cursor, CleanUp), pictures)
        self._rivals.model = RivalsModel(scene.open_views or (view,) * len(names), names, pictures)

    def show_routes(self, scene: Scene[View], tried: Position | None, lit: int | None) -> None:
        """Show each Route as it is, and as it would be with the city that is being tried."""
        view, states = scene.view, list[RouteState]()
        for index in view.own_routes:
            route, positions = self._parts.routes[index], (view.position, tried or view.position)
            now, after = (progress(each.map, route, view.seat or 0) for each in positions)
            states.append(RouteState(index, now, after, index == lit))
        self._routes.model = states, scene.pictures
