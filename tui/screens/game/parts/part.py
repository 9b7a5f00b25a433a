"""Something that the play screen is given beside its board, such as hints or the coach."""

from typing import Any

from textual.message import Message
from textual.widget import Widget

from .....play.table.runner import TableRunner
from ....games.looks import board_type
from ....keys.bindings import NO_KEY, FooterKey, key_label, usual_bindings
from ....session import Session
from ....widgets.canvas import Line
from ....widgets.panel import unscrolled_size
from ....widgets.scene import Scene


class Part(Widget):
    """A part contains the board, so it can have keys of its own, and sees each move on its way up."""

    virtual_size = unscrolled_size()

    class Changed(Message):
        """The part would now amend the scene differently."""

    class StatusChanged(Message):
        """Only the title bar need be drawn again."""

    def __init__(self, session: Session, runner: TableRunner) -> None:
        super().__init__()
        self.session, self.runner, self.table = session, runner, runner.table

    def reload(self) -> None:
        """Read what other processes may have changed. The screen tries again if the store is locked."""

    def amend_status(self, status: Line) -> Line:
        return status

    def amend_scene(self, scene: Scene[Any]) -> Scene[Any]:
        return scene

    def amend_footer(self, keys: list[FooterKey]) -> list[FooterKey]:
        return keys

    def key_for(self, binding_id: str) -> str:
        """The player's key for an action, whether or not it works just now."""
        usual = usual_bindings(board_type(self.table.saved.game).BINDINGS)
        keys = self.session.keymap.get(binding_id) or usual[binding_id].key
        if keys.startswith(NO_KEY):
            return self.key_for("command_palette")
        return key_label(keys.split(",")[0].strip())
