"""Chat at a shared table. It takes one row, and while it is open, the board's place for notes."""

from typing import Any

from msgspec.structs import replace
from textual.app import ComposeResult

from .....play.table.runner import TableRunner
from ....keys.bindings import FooterKey
from ....session import Session
from ....widgets.scene import Note, Scene
from ...base import SMALLEST
from ...hosted.chat import CHAT_BINDINGS, ChatBox
from .part import Part

NOTE_ROWS, NOTE_WIDTH = 4, 34  # which every board has room for


class Talk(Part):
    BINDINGS = CHAT_BINDINGS

    def __init__(self, session: Session, runner: TableRunner) -> None:
        super().__init__(session, runner)
        self._chat = ChatBox(session, self.table)
        runner.subscribe(self._stay_while_typing)

    def compose(self) -> ComposeResult:
        self.on_resize()
        yield self._chat

    def on_resize(self) -> None:
        self.set_class(self.screen.size.height < SMALLEST[1], "-short")
        self._chat.set_class(not self.screen.has_class("-roomy"), "-one-row")

    def reload(self) -> None:
        self._chat.reload()

    def amend_scene(self, scene: Scene[Any]) -> Scene[Any]:
        if not self._chat.is_open or not self._chat.has_class("-one-row"):
            return scene
        rows = self._chat.lines.rows(NOTE_WIDTH, NOTE_ROWS)
        return replace(scene, note=Note("Chat", rows, "▼" if self._chat.lines.back else ""))

    def amend_footer(self, keys: list[FooterKey]) -> list[FooterKey]:
        if self._chat.is_open:
            return [("back", "Close"), *self._chat.footer_keys()]
        return [*keys[:3], ("chat", "Chat"), *keys[3:]]

    def on_chat_box_changed(self) -> None:
        self._stay_while_typing()
        self.post_message(self.Changed())

    def _stay_while_typing(self) -> None:
        """If the result took this screen's place in mid-word, the rest of the word would act as keys."""
        if self._chat.is_open and self.table.saved.finished:
            self.runner.hold(self)
        else:
            self.runner.release(self)

    def action_chat(self) -> None:
        self._chat.open()

    def action_say(self, phrase: str) -> None:
        self._chat.say(phrase)
