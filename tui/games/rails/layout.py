"""The board's panels: where each goes, and what each is given to draw."""

from collections.abc import Iterator
from typing import NamedTuple

from textual.geometry import Size
from textual.widget import Widget

from ....core.description import Item
from ....core.games.rails.choices.notes import notes
from ....core.games.rails.game import Rails
from ....core.games.rails.state import View
from ....core.games.rails.words.names import cards
from ...widgets.container import Container
from ...widgets.names import name_as_heading
from ...widgets.scene import Scene
from .cursor import Cursor
from .highlights import Highlights
from .panels.city_map import CityMap, MapModel, overflows
from .panels.explanation import Explained, Explanation
from .panels.hand import Hand
from .panels.listing import ROUTES, Listing, ListModel, menu_lines, offers_and_routes
from .panels.players import Recaps, Scores
from .panels.rivals import Rivals, RivalsModel

# The least window for each layout. Each builds on the one before.
ROOMS = {"-medium": Size(116, 33), "-tall": Size(116, 44), "-large": Size(160, 50)}
SMALL_SIDE = 22  # the menu's width in the smallest layout
SHORT_NAME = 10
ROUTES_WHILE_WAITING = 4  # so that the offers stay where the menu has them


class Showing(NamedTuple):
    """What the player has asked to see."""

    cursor: Cursor | None
    item: Item | None  # that they have turned aside to look at
    browsing: bool  # whether Routes and offers are listed in place of the menu
    starred: bool
    zoomed: bool


class Layout:
    def __init__(self, game: Rails) -> None:
        self._game, parts = game, game.components
        self._parts, self._small = parts, True
        self._map, self._hand = CityMap(parts, id="map", classes="box"), Hand(parts, id="hand", classes="box")
        self._scores, self._recaps = Scores(parts, id="players", classes="box"), Recaps(id="recaps")
        self._menu, self._routes = Listing(id="menu"), Listing(id="all-routes")
        self._rivals = Rivals(parts, id="rivals", classes="box")
        # One goes below the map in a small window, and the other below the menu in a larger one.
        self._explanations = Explanation(id="below"), Explanation(id="beside")

    def arranged(self, note: Widget, log: Widget) -> Iterator[Widget]:
        below, beside = self._explanations
        side = Container(self._menu, beside, self._routes, id="side", classes="column box")
        foot = Container(self._hand, log, id="foot", classes="row")
        yield from (self._scores, self._recaps, note)
        yield Container(side, Container(self._map, foot, classes="column"), id="table", classes="row")
        yield from (below, self._rivals)

    def fit(self, board: Widget, showing: Showing) -> None:
        window = board.screen.size
        for name, least in ROOMS.items():
            board.set_class(window.width >= least.width and window.height >= least.height, name)
        self._small = not board.has_class("-medium")
        # Zooming out from a map that is wider than its panel takes the menu's room.
        shown = self._map.model
        too_wide = shown is not None and overflows(shown.position.map, window.width - SMALL_SIDE)
        self._whole_map = self._small and showing.zoomed and too_wide
        board.set_class(self._whole_map, "-whole-map")

    def show_table(self, scene: Scene[View], marks: Highlights, showing: Showing) -> None:
        """Show the map, the scores and the last turns, which an animation may hold back."""
        view, names = scene.view, self._names(scene)
        fresh = frozenset((event.figures[0], event.figures[1]) for event in scene.recent if event.figures)
        zoomed = showing.zoomed and not self._whole_map
        self._map.model = MapModel(view.position, marks, fresh, zoomed, showing.starred, scene.pictures)
        self._scores.model = view, names
        recaps = [self._game.recap(turn.events, turn.seat or 0, turn.after) for turn in scene.last_turns]
        self._recaps.model = recaps, names, scene.pictures

    def show_turn(self, scene: Scene[View], showing: Showing) -> None:
        """Show the menu or the offers, what the cursor is on, and everybody's cards."""
        view, pictures, cursor = scene.view, scene.pictures, showing.cursor
        chosen = showing.item.id if showing.item else None
        lines = offers_and_routes(self._parts, view, pictures=pictures)
        routes = [line for line in lines if line.heading == ROUTES]
        if not self._small:
            lines = lines[len(routes) :]
        elif not showing.browsing:
            del lines[ROUTES_WHILE_WAITING : len(routes)]
        if cursor and not (showing.browsing and (self._small or chosen in [each.target for each in lines])):
            lines = menu_lines(self._parts, view, cursor, pictures=pictures)
            here = None if showing.item else lines[cursor.row].target
            self._menu.model = ListModel(lines, here, showing.starred, self._track_left(view))
        else:
            self._menu.model = ListModel(lines, chosen)
        self._routes.model = ListModel(routes, chosen)
        self._explanations[0].model = self._explanations[1].model = self._explained(scene, showing)
        self._hand.model = view, pictures
        self._rivals.model = RivalsModel(
            scene.open_views or (view,) * len(scene.names), self._names(scene), pictures
        )

    def _explained(self, scene: Scene[View], showing: Showing) -> Explained:
        view, names, cursor = scene.view, self._names(scene), showing.cursor
        if item := showing.item:
            return Explained(item.name, item.details, names, scene.pictures)
        if cursor:
            told, place = notes(self._parts, view, cursor.option), (cursor.place + 1, len(cursor.places))
            return Explained(cursor.option.label, told, names, scene.pictures, place)
        title = "Now" if view.seat is None else f"You hold {cards(view.hand)}"
        return Explained((title,), [(entry.sentence,) for entry in scene.log[-1:]], names, scene.pictures)

    def _track_left(self, view: View) -> str:
        return f"{self._parts.track_tokens - len(view.position.mover.tokens)} track left"

    def _names(self, scene: Scene[View]) -> tuple[str, ...]:
        width = SHORT_NAME if self._small else 2 * SHORT_NAME
        return tuple(name_as_heading(name, width, scene.names) for name in scene.names)
