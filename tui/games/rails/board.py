"""The Rail Game board's keys and clicks: moving the cursor, and playing the option under it."""

from typing import cast

from textual.binding import Binding

from ....core.games.rails.choices.turn import menu
from ....core.games.rails.moves import Accept, Deliver, Discard, Move
from ....core.games.rails.words import names, prompts
from ....core.grid import EAST, NORTH, SOUTH, WEST, Cell
from ....styles.inks import DIM
from ...keys.bindings import FooterKey, bindings
from ...widgets.canvas import Line
from .cursor import Cursor
from .panels.listing import RowNumber
from .viewer import RailsViewer

ROAM = "rails.west rails.south rails.north rails.east"


class RailsBoard(RailsViewer):
    BINDINGS = [
        *bindings("next back"),
        Binding("shift+tab", "previous", "Go to the previous row", id="rails.previous"),
        *(Binding(str(n), f"pick({n})", f"Go to row {n}", id=f"rails.pick{n}") for n in range(10)),
        Binding("r", "turn", "Turn the city, or change the amount or the way", id="rails.turn"),
        Binding("c", "way", "Choose a delivery's way and pay-outs", id="rails.way"),
        Binding("d", "drop", "Discard your whole hand", id="rails.drop"),
        Binding("z", "zoom", "Zoom the map in or out", id="rails.zoom"),
        Binding("t", "page", "Look at your Routes, and at what is on offer", id="rails.page"),
        Binding("v", "rivals", "Compare everyone's deck, Upgrades and cities", id="rails.rivals"),
        Binding("K,shift+up", f"roam({NORTH})", "Go north on the map", id="rails.north"),
        Binding("J,shift+down", f"roam({SOUTH})", "Go south on the map", id="rails.south"),
        Binding("H,shift+left", f"roam({WEST})", "Go west on the map", id="rails.west"),
        Binding("L,shift+right", f"roam({EAST})", "Go east on the map", id="rails.east"),
    ]

    def reset_cursor(self) -> None:
        self.cursor = Cursor.first(menu(self.game.components, self.view)) if self.scene.moves else None
        # A Route must not stay lit for the next person at the keyboard.
        if self.cursor or (self.looking is not None and self.looking not in self.items):
            self.looking = None
        self.comparing = self.comparing and not self.cursor

    def point_at(self, move: Move) -> None:
        if self.cursor:
            self.cursor = self.cursor.on_plan(cast(tuple[Move, ...], (move, *self.scene.plan)))
            self.starred = self.cursor.option

    def prompt(self) -> Line:
        question = prompts.question(self.game.components, self.view)
        if self.view.position.phase == "clean-up":
            return [question]
        return [question, ("  Hand: ", DIM), names.cards(self.view.hand)]

    def footer_keys(self) -> list[FooterKey]:
        if self.turned_aside:
            return [("up down", "Look"), ("back", "Close")] if self.browsing else [("back", "Close")]
        if not (self.scene.live and (cursor := self.cursor)):
            return []
        keys = [("up down", "Row")]
        if len(cursor.places) > 1:
            keys.append(("left right", "Which" if cursor.option.cell is None else "Where"))
        if len(cursor.ways) > 1:
            way = cursor.rows[cursor.row].ways_differ_in
            keys.append(("rails.turn", "Turn" if way == "turning" else way.capitalize()))
        if cursor.option.moves:
            keys.append(("select", "Do"))
        return [*keys, ("rails.page", "Routes")]

    def more_footer_keys(self) -> list[FooterKey]:
        keys = [] if self.scene.live and not self.turned_aside else [("rails.page", "Routes")]
        keys += [(ROAM, "Map"), ("rails.rivals", "Rivals"), ("rails.zoom", "Zoom")]
        if self.scene.live and Discard() in self.scene.moves:
            keys.append(("rails.drop", "Discard all"))
        if self.scene.live and self.view.position.task is not None:
            keys.append(("back", "Back"))
        if self.scene.live:
            keys.append((" ".join(f"rails.pick{number}" for number in range(1, 10)), "Go to a row"))
        return keys

    def topic(self) -> str:
        return prompts.topic(self.view.position)

    def click(self, target: object) -> None:
        """A click chooses, and another on the same thing acts."""
        match target, self.cursor:
            case RowNumber(row), Cursor() as cursor:
                self._go_or_select(cursor.on_row(row))
            case ("place", int(by)), Cursor() as cursor:
                self._go(cursor.next_place(by))
            case (int(x), int(y)), Cursor() as cursor if cursor.on_cell((x, y)).option.cell == (x, y):
                self._go_or_select(cursor.on_cell((x, y)))
            case _ if target in self.items and target != self.looking:
                self.look_at(target)
            case _:
                self.post_message(self.Inspected(target))

    def arrive_at(self, cell: Cell) -> None:
        """Bring the city or the track that is being tried along, wherever it can go."""
        if self.cursor and self.scene.live and (there := self.cursor.on_cell(cell)).option.cell == cell:
            self._go(there)
        else:
            super().arrive_at(cell)

    def _go_or_select(self, there: Cursor) -> None:
        if there == self.cursor and not self.turned_aside:
            self.action_select()
        else:
            self._go(there)

    def _go(self, there: Cursor) -> None:
        self.cursor = there
        self.action_back()

    def action_down(self, by: int = 1) -> None:
        if self.browsing:
            self.browse(by)
        elif self.cursor:
            self._go(self.cursor.on_row(self.cursor.row + by))

    def action_up(self) -> None:
        self.action_down(-1)

    def action_next(self) -> None:
        self.action_down()

    def action_previous(self) -> None:
        self.action_down(-1)

    def action_right(self, by: int = 1) -> None:
        if self.cursor and len(self.cursor.places) > 1:
            self._go(self.cursor.next_place(by))
        else:
            self.refuse("This row has no other place or choice.")

    def action_left(self) -> None:
        self.action_right(-1)

    def action_pick(self, number: int) -> None:
        if self.cursor and (row := (number - 1) % 10) < len(self.cursor.rows):
            self._go(self.cursor.on_row(row))
        else:
            self.refuse(f"Nothing here has the number {number}.")

    def action_turn(self) -> None:
        if self.cursor and len(self.cursor.ways) > 1:
            self._go(self.cursor.next_way())
        else:
            self.refuse("There is only one way to do this.")

    def action_select(self) -> None:
        if self.turned_aside:
            self.action_back()  # what Enter would do is out of sight
        elif self.cursor and self.cursor.option.moves:
            self.play(*self.cursor.option.moves)
        elif self.cursor:
            self.refuse(self.cursor.option.objection)

    def action_way(self) -> None:
        moves = self.cursor.option.moves if self.cursor and not self.turned_aside else ()
        if any(isinstance(move, Deliver) for move in moves):
            self.play(*(move for move in moves if move != Accept()))
        else:
            self.refuse("Only a delivery in a Role has a way to choose.")

    def action_drop(self) -> None:
        if Discard() in self.scene.moves:
            self.play(Discard())
        else:
            self.refuse("Cards are discarded at clean-up.")
