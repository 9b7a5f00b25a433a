"""A page that shows a game on its board, whether it is being played or replayed."""

from collections.abc import Iterable
from typing import Any

from textual.widget import Widget

from ....core.game import Move
from ...games.registry import board_css, board_type
from ...keys.bindings import FooterKey, bindings
from ...table.table import Table
from ...widgets.board import AnyBoard, Board
from ...widgets.scene import Scene
from ..base import BaseScreen


class BoardScreen(BaseScreen):
    BINDINGS = bindings("inspect history rules earlier later")
    board: AnyBoard

    def __init__(self, table: Table) -> None:
        super().__init__()
        self.table = table
        self.css_path = [board_css(table.saved.game)]

    def scene(self) -> Scene[Any]:
        raise NotImplementedError

    def try_move(self, move: Move) -> None:
        """Answer a move that was chosen on the board."""

    def body(self) -> Iterable[Widget]:
        self.board = board_type(self.table.saved.game)(self.table.game, self.scene(), self.try_move)
        yield self.board

    def footer_keys(self) -> list[FooterKey]:
        return [
            *self.board.more_footer_keys(),
            ("inspect", "Inspect"),
            ("history", "Log"),
            ("rules", "Rules"),
        ]

    def last_footer_keys(self) -> list[FooterKey]:
        return [("help", "Help"), ("leave", "Leave")]

    def rule_at_hand(self) -> tuple[str, str]:
        return self.table.saved.game, self.board.topic()

    def on_mount(self) -> None:
        self.watch(self.board, "offered", self.show_keys, init=False)

    def on_board_inspected(self, event: Board.Inspected) -> None:
        self.action_inspect(event.subject)

    def action_inspect(self, subject: object = None) -> None:
        from .inspector import Inspector

        facts = sorted(self.board.facts(), key=lambda fact: fact.subject != self.board.under_cursor())
        self.shell.push_screen(Inspector(facts, subject))

    def action_history(self) -> None:
        from .inspector import History

        self.shell.push_screen(History(self.board.scene.log))

    def action_rules(self) -> None:
        from ..rules import RulesScreen

        self.shell.push_screen(RulesScreen(self.table.saved.game))

    def action_earlier(self) -> None:
        self.board.log_panel.scroll_back(3)

    def action_later(self) -> None:
        self.board.log_panel.scroll_back(-3)
