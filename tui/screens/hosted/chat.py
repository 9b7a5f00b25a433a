"""A room's conversation, and the field in which to add to it."""

from collections.abc import Mapping
from dataclasses import replace

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Input

from ....core.game import BadInput
from ....play.table.table import Table
from ....play.values import LONGEST_MESSAGE, StoreError
from ....play.values import Message as ChatMessage
from ....styles.inks import BOLD, DIM, WARNING, Ink, bold, seat_colour
from ...keys.bindings import PHRASES, FooterKey, bindings, usual_bindings
from ...session import Session, session_of
from ...widgets.canvas import Line
from ...widgets.chat_lines import ChatLines
from ...widgets.panel import Clicked, Panel
from ...widgets.text_field import TextField
from ..messages import OpenDialog, reporting_errors
from .mute import MuteDialog

FRESH_SECONDS = 8

# For whichever screen or part holds a `ChatBox`. It hands these two actions on.
CHAT_BINDINGS: list[BindingType] = [
    *bindings("chat"),
    *(replace(usual_bindings(())[name], action=f"say({phrase!r})") for name, phrase in PHRASES.items()),
]


class ChatBox(Panel[None]):
    BINDINGS = bindings("back next up down earlier later")

    class Changed(Message):
        """It has opened or closed."""

    def __init__(self, session: Session, table: Table | None, classes: str = "") -> None:
        """With no table, this is the lobby's."""
        super().__init__(classes=classes)
        self._chat, self._table = session.client.chat(table), table
        self._heard: list[ChatMessage] = []
        self._refusal = ""
        self._had_focus: Widget | None = None
        self._last_shown: int | None = None
        self.lines = ChatLines()
        self.lines.set_title("Chat")
        self._field = TextField(
            placeholder="Say something",
            max_length=LONGEST_MESSAGE,
            select_on_focus=False,
            compact=True,
            validate_on=["submitted"],
        )
        self._field.can_focus = self._field.display = False
        self.hides_when_quiet = False

    @property
    def is_open(self) -> bool:
        return self._field.can_focus

    def compose(self) -> ComposeResult:
        yield self.lines
        yield self._field

    def footer_keys(self) -> list[FooterKey]:
        """While it is open."""
        return [
            *((name, phrase.rstrip("!")) for name, phrase in PHRASES.items()),
            ("next", "Mute"),
            ("up down", "Scroll"),
        ]

    def reload(self) -> None:
        heard = self._chat.messages()
        if heard != self._heard or self.lines.model is None:
            self._heard = heard
            self._show()

    def open(self) -> None:
        if not self.is_open:
            self._had_focus = self.screen.focused
            self._set_open(True)
            self.screen.set_focus(self._field, scroll_visible=False)

    def _set_open(self, is_open: bool) -> None:
        self._field.can_focus = self._field.display = is_open
        # Textual would restyle the field too, which takes longer than all the rest.
        self.set_class(is_open, "-open", update=False)
        self.app.stylesheet.update_nodes((self, self.lines))  # pyright: ignore[reportUnknownMemberType]
        self.post_message(self.Changed())

    def say(self, text: str) -> bool:
        """If it cannot be said, show why."""
        try:
            self._chat.say(text)
        except (BadInput, StoreError) as error:
            self._refusal = session_of(self).in_words(error).replace("\n", " ")
            self._show()
            return False
        self._refusal, self.lines.back = "", 0
        with reporting_errors(self):
            self.reload()
        return True

    def _show(self) -> None:
        inks, heard = self._seat_inks(), self._heard
        lines: list[Line] = [
            [(f"{each.name}:", inks.get(each.player, BOLD)), f" {each.text}"] for each in heard
        ]
        if self._refusal:
            lines.append([(self._refusal, WARNING)])
        self.lines.model = lines or [[("Nobody has said anything yet.", DIM)]]
        newest = heard[-1].id if heard else 0
        if self.hides_when_quiet and (self._refusal or self._last_shown not in (None, newest)):
            self.add_class("-fresh")
            self.set_timer(FRESH_SECONDS, lambda shown=self.lines.model: self._fade(shown))
        self._last_shown, self._refusal = newest, ""

    def _fade(self, shown: object) -> None:
        if self.lines.model is shown:
            self.remove_class("-fresh")

    def _seat_inks(self) -> Mapping[int | None, Ink]:
        seats = self._table.saved.seats if self._table else ()
        return {seat.player: bold(seat_colour(index)) for index, seat in enumerate(seats) if seat.is_person}

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        if not event.value.strip() or self.say(event.value):
            self._field.clear()
            self.action_back()

    def on_input_blurred(self) -> None:
        if self.is_open and self.screen.focused is not self._field:
            self._close()

    def on_clicked(self, event: Clicked) -> None:
        event.stop()
        self.open()

    def action_back(self) -> None:
        """What was typed is kept for next time."""
        self.screen.set_focus(self._had_focus, scroll_visible=False)
        self._close()

    def _close(self) -> None:
        self.lines.back = 0
        self._set_open(False)
        self._show()

    def action_next(self) -> None:
        self.post_message(OpenDialog(MuteDialog(self._chat)))

    def action_up(self, rows: int = 1) -> None:
        self.lines.back = max(0, self.lines.back + rows)
        self.lines.redraw()

    def action_down(self) -> None:
        self.action_up(-1)

    def action_earlier(self) -> None:
        self.action_up(4)

    def action_later(self) -> None:
        self.action_up(-4)
