"""A player's SSH keys: link another, or remove one."""

from collections.abc import Iterable

from textual.widget import Widget

from ....core.game import BadInput
from ....play.session import Session
from ....saves.hosted import keys
from ....saves.hosted.codes import Guesser
from ....styles.inks import DIM, GOOD
from ...keys.bindings import FooterKey, bindings
from ...widgets.choices import Choice, Choices
from ...widgets.paragraphs import Paragraphs
from ..base import BaseScreen
from ..dialogs import confirm, notice
from ..messages import OpenDialog, reporting_errors
from .code_dialog import CodeDialog

ABOUT = (
    "This server knows you by your SSH key, so another computer, or another key, arrives as a stranger. "
    "To be one player with both: get a code with the key that has your games, "
    "then log in with the other, and enter it there."
)
NO_KEY = "You came with no SSH key. Run ssh-keygen once on your computer, and connect again."
GET, ENTER = "get a code", "enter a code"


class KeysScreen(BaseScreen):
    TITLE = "Your keys"
    BINDINGS = bindings("delete")

    def __init__(self, session: Session) -> None:
        super().__init__()
        assert session.link is not None
        self.session, self._link, self._key = session, session.link, session.link.arrival.key
        self._keys: list[str] = []
        self._list = Choices(classes="box padded")

    def body(self) -> Iterable[Widget]:
        return Paragraphs([[ABOUT if self._key else NO_KEY]], classes="fit"), self._list

    def reload(self) -> None:
        self._keys = keys.keys_of(self.session.store.database, self.session.player)
        rows: list[Choice] = []
        if self._keys:
            rows.append(
                Choice(GET, "Get a code", more=[(f"For another key to play as {self.session.name}", DIM)])
            )
        if self._key:
            rows.append(Choice(ENTER, "Enter a code", more=[("You have played here with another key", DIM)]))
        for key in self._keys:
            about = ("The key that you are using now", GOOD) if key == self._key else ("Linked", DIM)
            rows.append(Choice(key, key, more=[about]))
        self._list.model = rows
        self.update_footer()

    @property
    def _at_cursor(self) -> str | None:
        return self._list.current.key if self._list.current else None

    def footer_keys(self) -> list[FooterKey]:
        return [
            ("up down", "Choose"),
            ("delete", "Remove") if self._at_cursor in self._keys else ("select", "Select"),
        ]

    def on_choices_picked(self, event: Choices.Picked) -> None:
        if event.key == GET:
            self._show_a_code()
        elif event.key == ENTER:
            advice = "Type the code that your other key was shown. Any games of this key's go with it."
            self.post_message(OpenDialog(CodeDialog("Link this key", advice, self._link_with)))
        else:
            self.action_delete()

    def _show_a_code(self) -> None:
        with reporting_errors(self):
            code = keys.offer_code(self.session.store.database, self.session.player)
            text = (
                f"{code[:4]}-{code[4:]}\n\nLog in with your other key, and enter this under Your keys. "
                f"It works once, within {keys.CODE_MINUTES} minutes. Whoever has it can become you."
            )
            self.post_message(OpenDialog(notice("Your code", text)))

    def _link_with(self, code: str) -> None:
        store, guesser = self.session.store, Guesser(self._link.arrival.address, self._key)
        player = keys.link(store.database, self.session.player, guesser, code)
        farewell = f"This key is linked. Connect again to play as {store.players.name(player)}."
        self._link.send_away([self._key, *self._keys], farewell)
        self.app.exit(farewell)  # at once, since this session's player is no more

    def action_delete(self) -> None:
        key = self._at_cursor

        def remove(_: object) -> None:
            assert key is not None
            with reporting_errors(self):
                keys.remove(self.session.store.database, self.session.player, key)
                self._link.send_away([key], "This key has been removed from its player.")
            self.try_to_reload()

        with reporting_errors(self):
            if key not in self._keys:
                raise BadInput("Move to a key to remove it.")
            if key == self._key:
                raise BadInput("You are using this key. Remove it after logging in with another.")
            text = f"{key}\nIt will be logged out, and come back as a stranger. Your games stay with you."
            self.post_message(OpenDialog(confirm("Remove this key?", text, "Remove it", "Keep it"), remove))
