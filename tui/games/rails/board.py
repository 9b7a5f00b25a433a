"""The Rail Game board: the keys and clicks that move its cursor and make moves."""

from typing import cast

from textual.binding import Binding

from ....core.games.rails.moves import Discard, Move
from ....core.games.rails.words import prompts
from ....core.grid import EAST, NORTH, SOUTH, WEST
from ...keys.bindings import FooterKey, bindings
from ...widgets.canvas import Line
from . import footer
from .clean_up import CleanUp
from .cursor import Cursor
from .panels.steps import HeldCard, Spot
from .viewer import RailsViewer


class RailsBoard(RailsViewer):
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

    _warned = False  # whether the warning of the option under the cursor has been given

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

    def prompt(self) -> Line:
        placing = isinstance(self.cursor, Cursor) and self.cursor.rows[0].city
        return [prompts.PLACING if placing else prompts.instruction(self.view.position)]

    def footer_keys(self) -> list[FooterKey]:
        if self._looking is not None:
            return [("back", "Close")]
        return footer.keys(self.cursor) if self.scene.live and self.cursor else []

    def more_footer_keys(self) -> list[FooterKey]:
        page = "Offers" if self._crowded and self._looking is None else "Routes"
        keys = [("rails.page", page), ("rails.rivals", "Rivals")]
        if self.scene.live and self.view.position.task is not None:
            keys.append(("back", "Back"))
        if self.scene.live:
            keys += [(footer.number_keys(9), "Do that one"), ("next rails.previous", "Next, previous")]
        return [
            *keys,
            ("rails.zoom", "Zoom"),
            ("rails.west rails.south rails.north rails.east", "Scroll the map"),
        ]

    def topic(self) -> str:
        return prompts.topic(self.view.position)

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
                if there != cursor and there.moves and not there.is_shown_first and not hidden:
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
            case CleanUp() as cursor if not cursor.moves:
                self.refuse(cursor.choice.objection)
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
