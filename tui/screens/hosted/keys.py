"""A player's ways in: their pass, and their SSH keys."""

from collections.abc import Callable, Iterable
from functools import partial

from textual.widget import Widget

from ....core.game import BadInput
from ....core.wording import count
from ....play.people.account import ABOUT_A_LINK, ABOUT_A_PASS, ABOUT_WAYS_IN
from ....styles.inks import DIM, GOOD
from ...keys.bindings import FooterKey, bindings
from ...session import Session
from ...widgets.choices import Choice, Choices
from ...widgets.paragraphs import Paragraphs
from ..base import BaseScreen
from ..dialogs import Question, ask_first, notice
from ..messages import OpenDialog, SettingsChanged, reporting_errors
from .code_dialog import CodeDialog
from .link_dialog import LinkDialog

SHOW, MAKE, ENTER = "show the pass", "make a pass", "enter a pass"
PHONE, SIGN_OUT = "sign a phone in", "sign browsers out"


def pass_dialog(words: str) -> Question:
    return notice("Your pass", f"{words}\n\n{ABOUT_A_PASS}")


class KeysScreen(BaseScreen):
    TITLE = "Pass and keys"
    BINDINGS = bindings("delete")

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self._key = session, session.client.server.arrival.key
        self._account = session.client.account
        self._keys: list[str] = []
        self._has_a_pass = False
        self._list = Choices(classes="box padded")

    def body(self) -> Iterable[Widget]:
        return Paragraphs([[ABOUT_WAYS_IN]], classes="fit"), self._list

    def reload(self) -> None:
        self._keys, self._has_a_pass, name = (
            self._account.ssh_keys(),
            self._account.has_a_pass(),
            self.session.client.name,
        )
        if self._account.new_pass:
            rows = [Choice(SHOW, "Show my pass", more=[("It can be shown until you quit", DIM)])]
        elif self._has_a_pass:
            rows = [
                Choice(MAKE, "Get a new pass", more=[("If you have lost yours, or somebody saw it", DIM)])
            ]
        else:
            rows = [Choice(MAKE, "Get a pass", more=[(f"To play as {name} on another computer", DIM)])]
        rows.append(Choice(ENTER, "Enter a pass", more=[("You have played here from another computer", DIM)]))
        if self.session.client.server.arrival.addresses.web_url:
            rows.append(Choice(PHONE, "Play on a phone", more=[("A QR code that signs it in as you", DIM)]))
        if browsers := self._account.browsers():
            signed_in = f"{count(browsers, 'browser')} signed in"
            rows.append(Choice(SIGN_OUT, "Sign my browsers out", more=[(signed_in, DIM)]))
        for key in self._keys:
            about = ("The key that you are using now", GOOD) if key == self._key else ("Linked", DIM)
            rows.append(Choice(key, key, more=[about]))
        self._list.model = rows
        self.title_bar.model = self.TITLE or "", [("Playing as ", DIM), name]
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
        if event.key == SHOW:
            self.post_message(OpenDialog(pass_dialog(self._account.new_pass)))
        elif event.key == MAKE:
            with reporting_errors(self):
                ask_first(self, self._account.before_a_new_pass(), self._make)
        elif event.key == PHONE:
            with reporting_errors(self):
                link, text = (
                    self._account.link_for_a_browser(),
                    f"Scan this code, or open that link. {ABOUT_A_LINK}",
                )
                self.post_message(
                    OpenDialog(LinkDialog("Play on a phone", [link], text, [Choice(True, "Carry on")]))
                )
        elif event.key == SIGN_OUT:
            with reporting_errors(self):
                self._account.sign_out()
            self.try_to_reload()
        elif event.key == ENTER:
            advice = (
                "Type the pass that your other computer was shown. You are asked before anything changes."
            )
            self.post_message(
                OpenDialog(CodeDialog("Enter a pass", advice, self._look_up), lambda ask: ask())
            )
        else:
            self.action_delete()

    def _make(self) -> None:
        with reporting_errors(self):
            self.post_message(OpenDialog(pass_dialog(self._account.make_a_pass())))

    def _look_up(self, words: str) -> Callable[[], None]:
        return partial(ask_first, self, self._account.before_merging(words), partial(self._merge, words))

    def _merge(self, words: str) -> None:
        with reporting_errors(self):
            self._account.merge(words)
            self.post_message(SettingsChanged())
            text = f"You are {self.session.client.name}, here and on your other computer."
            self.post_message(OpenDialog(notice("One player", text)))

    def action_delete(self) -> None:
        key = self._at_cursor or ""

        def remove() -> None:
            with reporting_errors(self):
                if words := self._account.remove_key(key):
                    self.post_message(OpenDialog(pass_dialog(words)))
            self.try_to_reload()

        with reporting_errors(self):
            if key not in self._keys:
                raise BadInput("Move to a key to remove it.")
            ask_first(self, self._account.before_removing(key), remove)
