"""A screen that shows a game on its board, whether it is being played, replayed or puzzled over."""

from typing import Any

from ....core.game import AnyGame
from ...games.looks import board_css, board_type
from ...keys.bindings import FooterKey, bindings
from ...widgets.board import AnyBoard, Board
from ...widgets.scene import Scene
from ..base import BaseScreen
from ..messages import OpenDialog, OpenRules
from .inspector import Inspector
from .log_dialog import LogDialog


class BoardScreen(BaseScreen):
    BINDINGS = bindings("inspect history rules earlier later")
    SHOWS_THE_DAY = False

    def __init__(self, game: AnyGame, scene: Scene[Any]) -> None:
        super().__init__()
        self.board: AnyBoard = board_type(game.about.id)(game, scene)
        self.css_path = [board_css(game.about.id)]

    def footer_keys(self) -> list[FooterKey]:
        return [
            *self.board.more_footer_keys(),
            ("inspect", "Inspect"),
            ("history", "Log"),
            ("rules", "Rules"),
        ]

    def rule_at_hand(self) -> tuple[str, str]:
        return self.board.game.about.id, self.board.topic()

    def skip_animation(self) -> None:
        self.board.skip_animation()

    def on_mount(self) -> None:
        self.watch(self.board, "shown_keys", self.update_footer, init=False)

    def on_board_inspected(self, event: Board.Inspected) -> None:
        self.action_inspect(event.subject)

    def action_inspect(self, subject: object = None) -> None:
        board = self.board
        description = board.game.describe(board.view)
        self.post_message(
            OpenDialog(Inspector(description, board.scene.names, board.under_cursor(), subject))
        )

    def action_history(self) -> None:
        self.post_message(OpenDialog(LogDialog(self.board.scene.log)))

    def action_rules(self) -> None:
        self.post_message(OpenRules(self.board.game.about.id))

    def action_earlier(self) -> None:
        self.board.log_panel.scroll_back(3)

    def action_later(self) -> None:
        self.board.log_panel.scroll_back(-3)
