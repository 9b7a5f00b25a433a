"""The made board: its layout, cursor and keys."""

from collections.abc import Hashable, Iterable
from typing import Any

from msgspec.structs import replace
from rich.cells import cell_len
from textual.widget import Widget

from ....core import description
from ....core.base import Move
from ....core.description import Cards, Choice, Description, Grid, Group, Pick, said
from ....core.game import AnyGame
from ....core.grid import Cell
from ....core.wording import sentence
from ....styles.inks import DIM, WARNING
from ...keys.bindings import FooterKey, bindings
from ...widgets.board import Board, name_tag
from ...widgets.canvas import Line, width_of
from ...widgets.container import Container
from .beside import ChoiceList, ChoicesModel, Players, PlayersModel, RowClick, sheet_of_players
from .marks import Marks, changes, inked
from .menu import Menu, PickMenu, opened
from .pieces import SEAT_SIGNS
from .table import Table, TableModel


class MadeBoard(Board[AnyGame, Any]):
    BINDINGS = bindings("next back")

    _described: tuple[Any, Description] | None = None  # a view, and its description
    _before: tuple[Any, Description] | None = None  # what changes are marked against
    _was_choosing = _has_chosen = False
    _menus: tuple[Menu, ...] = ()  # the position's own, and those that have been opened from it
    _warned: Choice | None = None

    def panels(self) -> Iterable[Widget]:
        self._table = Table(id="table")
        self._players, self._list = (
            Players(id="players", classes="box"),
            ChoiceList(id="choices", classes="box"),
        )
        yield Container(self._table, self._players, self._list, self.note, self.log_panel, id="panels")

    @property
    def _description(self) -> Description:
        assert self._described
        return self._described[1]

    @property
    def _plan(self) -> tuple[Move, ...]:
        return (self.scene.marked, *self.scene.plan) if self.scene.marked else ()

    def reset_cursor(self) -> None:
        # A player is shown all that has changed since their last choice, and a watcher each step.
        if self._was_choosing or not (self._has_chosen and self.view.seat is not None):
            self._before = self._described
        if self._before and self._before[0].turns_played > self.view.turns_played:  # as after undo
            self._before = None
        self._described = self.view, self.game.describe(self.view)
        self._was_choosing = bool(self.scene.moves)
        self._has_chosen |= self.scene.live
        choices = self.game.choices(self.view) if self.scene.moves else ()
        self._menus, self._warned = (Menu(self._description.question, choices),) if choices else (), None

    def point_at(self, move: Move) -> None:
        self._menus = self._menus[:1]
        while self._menus and (place := self._menus[-1].planned(self._plan)) is not None:
            self._menus[-1].cursor = place
            if not isinstance(entry := self._menus[-1].current.entry, Group | Pick):
                break
            self._menus += (opened(entry, self._plan),)

    def paint(self) -> None:
        scene, now = self.scene, self._description
        sheet = sheet_of_players(now, scene.names)
        panels = [panel for panel in now.panels if panel is not sheet] + self._open_hands()
        self._table.model = TableModel(panels, scene.names, self._marks(), scene.pictures)
        points = self._points(self.view)
        before = self._points(self._before[0]) if self._before else points
        gains = [total - earlier for total, earlier in zip(points, before, strict=True)]
        grids = (panel for panel in panels if isinstance(panel, Grid))
        signed = any(item.owner is not None and not item.sprite for grid in grids for item in grid.items)
        self._players.model = PlayersModel(
            scene.names, self.view.turn, points, gains, sheet, SEAT_SIGNS * signed
        )
        model = ChoicesModel(scene.names, inked(now.summary, scene.names, DIM))
        for menu in self._menus[-1:]:
            model = model._replace(
                rows=menu.rows, cursor=menu.cursor, starred=menu.planned(self._plan), picked=menu.picked
            )
        self._list.model = model
        self._list.set_title("Choices" if self._menus else "How it stands")

    def _points(self, view: Any) -> list[int]:
        return [score.total for score in self.game.standing(view).scores]

    def _open_hands(self) -> list[description.Panel]:
        """The cards that other seats see and this one does not, if the hands are open."""
        shown = [panel.items for panel in self._description.panels]
        return [
            replace(panel, name=f"{panel.name} {view.seat}", title=self.scene.names[view.seat])
            for view in self.scene.open_views
            for panel in self.game.describe(view).panels
            if isinstance(panel, Cards) and panel.items not in shown
        ]

    def _marks(self) -> Marks:
        marks = Marks(changed=changes(self._before[1], self._description) if self._before else frozenset())
        if not self._menus:
            return marks
        menu = self._menus[-1]
        starred, offered = (
            menu.planned(self._plan),
            frozenset(row.subject for row in menu.rows if not row.is_barred),
        )
        return marks._replace(
            here=menu.current.subject,
            starred=None if starred is None else menu.rows[starred].subject,
            offered=offered,
            barred=frozenset(row.subject for row in menu.rows) - offered,
            picked=frozenset(menu.items[place].id for place in menu.picked)
            if isinstance(menu, PickMenu)
            else frozenset(),
        )

    def prompt(self) -> Line:
        if not self._menus:
            return []
        menu, names = self._menus[-1], self.scene.names
        entry, question = menu.current.entry, said(menu.question, names) or "Choose."
        # What comes before the question itself is for a player who has no table to look at.
        mover: int = self.view.turn
        room = self.size.width - width_of([" ", name_tag(names, mover), " "])
        while cell_len(question) > room and ". " in question:
            question = question.partition(". ")[2]
        if not isinstance(entry, Choice):
            return [question]
        if not entry.moves:
            return [(entry.objection, WARNING)]
        if entry == self._warned:
            return [(f"{entry.objection} Choose it again to go on.", WARNING)]
        if entry.effect and (self.scene.odds or not entry.tells_odds):
            return [question, (f" {sentence(said(entry.effect, names), names)}", DIM)]
        return [question]

    def footer_keys(self) -> list[FooterKey]:
        if not (self.scene.live and self._menus):
            return []
        menu = self._menus[-1]
        keys = [("select", "Pick" if isinstance(menu.current.entry, int) else "Do it")]
        if len(menu.rows) > 1:
            keys.insert(0, ("left up down right" if self._cells() else "up down", "Choose"))
        if len(self._menus) > 1:
            keys.append(("back", "Back"))
        return keys

    def more_footer_keys(self) -> list[FooterKey]:
        return [("next", "Next choice")] if self.scene.live and self._is_on_a_grid() else []

    def on_resize(self) -> None:
        self.repaint()

    def topic(self) -> str:
        """A description names no rule, so the help shows all of them."""
        return ""

    def under_cursor(self) -> object:
        return self._menus[-1].current.subject if self._menus else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.scene.live and len(self._menus) > (action == "back")

    def click(self, target: object) -> None:
        menu = self._menus[-1]
        places = [target.place] if isinstance(target, RowClick) else self._rows_about(target)
        if not places:
            self.post_message(self.Inspected(target))
        elif len(places) == 1:
            menu.cursor = places[0]
            self.action_select()
        else:  # only the list can say which is meant
            menu.cursor = next((place for place in places if place > menu.cursor), places[0])
            self.repaint()

    def _rows_about(self, id: object) -> list[int]:
        return [place for place, row in enumerate(self._menus[-1].rows) if row.subject == id]

    def action_select(self) -> None:
        menu = self._menus[-1]
        match menu.current.entry:
            case int(place):
                menu.picked ^= {place}
            case Choice(moves=(move, *then)) as choice if not choice.objection or choice == self._warned:
                self.play(move, *then)
            case Choice() as choice:
                self._warned = choice
            case entry:
                self._menus += (opened(entry, self._plan),)
        self.repaint()

    def action_back(self) -> None:
        self._menus = self._menus[:-1]
        self.repaint()

    def action_next(self, by: int = 1) -> None:
        menu = self._menus[-1]
        menu.cursor = (menu.cursor + by) % len(menu.rows)
        self.repaint()

    def action_up(self) -> None:
        self._step(0, -1)

    def action_down(self) -> None:
        self._step(0, 1)

    def action_left(self) -> None:
        self._step(-1, 0)

    def action_right(self) -> None:
        self._step(1, 0)

    def _step(self, across: int, down: int) -> None:
        """Go to the nearest choice that way on the table, or else along the list."""
        menu, cells = self._menus[-1], self._cells()
        here = cells.get(menu.current.subject)
        if here is None or (down and not self._is_on_a_grid()):
            self.action_next(across + down)
            return

        def ahead(cell: Cell) -> int:
            return (cell[0] - here[0]) * across + (cell[1] - here[1]) * down

        def aside(cell: Cell) -> int:
            return abs((cell[0] - here[0]) * down + (cell[1] - here[1]) * across)

        reachable = [
            (cells[row.subject], place) for place, row in enumerate(menu.rows) if row.subject in cells
        ]
        # It keeps to its line, unless that would pass over a choice that has a line to itself.
        straying = 0 if len({ahead(cell) for cell, _ in reachable}) == len(reachable) else 2
        # With nothing ahead, it goes round to the far side.
        _, menu.cursor = min(
            reachable, key=lambda each: (ahead(each[0]) <= 0, straying * aside(each[0]) + ahead(each[0]))
        )
        self.repaint()

    def _panel_at_cursor(self) -> description.Panel | None:
        subject = self.under_cursor()
        spread = (panel for panel in self._description.panels if isinstance(panel, Cards | Grid))
        return next((panel for panel in spread if any(item.id == subject for item in panel.items)), None)

    def _is_on_a_grid(self) -> bool:
        return isinstance(self._panel_at_cursor(), Grid)

    def _cells(self) -> dict[Hashable, Cell]:
        """Where the items lie, in the grid or the row of cards that the cursor is on."""
        if (panel := self._panel_at_cursor()) is None:
            return {}
        cells = panel.cells if isinstance(panel, Grid) else [(x, 0) for x in range(len(panel.items))]
        return {item.id: cell for item, cell in zip(panel.items, cells, strict=True)}
