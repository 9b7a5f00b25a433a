"""Chat at a shared table. In a small window it takes one row, and covers a few more while it is open."""

from textual.app import ComposeResult

from .....play.table.runner import TableRunner
from ....keys.bindings import FooterKey
from ....session import Session
from ...base import SMALLEST
from ...hosted.chat import CHAT_BINDINGS, ChatBox
from .part import Part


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
        self._chat.hides_when_quiet = self.screen.size.height < SMALLEST[1]
        self.set_class(self._chat.hides_when_quiet, "-short")
        self._chat.set_class(not self.screen.has_class("-roomy"), "-one-row")

    def reload(self) -> None:
        self._chat.reload()

    def amend_footer(self, keys: list[FooterKey]) -> list[FooterKey]:
        if self._chat.is_open:
            return [("back", "Close"), *self._chat.footer_keys()]
        return [*keys[:3], ("chat", "Chat"), *keys[3:]]

    def on_chat_box_changed(self) -> None:
        self._stay_while_typing()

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
