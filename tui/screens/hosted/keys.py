"""A player's ways in: their pass, and their SSH keys."""

from collections.abc import Iterable
from functools import partial

from textual.widget import Widget

from ....core.game import BadInput
from ....play.account import ABOUT_A_PASS
from ....styles.inks import DIM, GOOD
from ...keys.bindings import FooterKey, bindings
from ...session import Session
from ...widgets.choices import Choice, Choices
from ...widgets.paragraphs import Paragraphs
from ..base import BaseScreen
from ..dialogs import Question, confirm, notice
from ..messages import OpenDialog, SettingsChanged, reporting_errors
from .code_dialog import CodeDialog

ABOUT = (
    "This server knows you by an SSH key, or by your pass, which is a few words. Another computer arrives as "
    "a stranger. To be one player on both, get a pass on either, and enter it on the other."
)
SHOW, MAKE, ENTER = "show the pass", "make a pass", "enter a pass"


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
        return Paragraphs([[ABOUT]], classes="fit"), self._list

    def reload(self) -> None:
        self._keys, self._has_a_pass, name = (
            self._account.keys(),
            self._account.has_a_pass(),
            self.session.client.name,
        )
        if self._account.new_pass:
            rows = [Choice(SHOW, "Show my pass", more=[("It can be shown until you log out", DIM)])]
        elif self._has_a_pass:
            rows = [
                Choice(MAKE, "Get a new pass", more=[("If you have lost yours, or somebody saw it", DIM)])
            ]
        else:
            rows = [Choice(MAKE, "Get a pass", more=[(f"To play as {name} on another computer", DIM)])]
        rows.append(Choice(ENTER, "Enter a pass", more=[("You have played here from another computer", DIM)]))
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
        elif event.key == MAKE and self._has_a_pass:
            text = "Your old one stops working, and whoever came in with it is logged out."
            self.post_message(
                OpenDialog(confirm("Get a new pass?", text, "Get one", "Keep mine"), self._make)
            )
        elif event.key == MAKE:
            self._make()
        elif event.key == ENTER:
            advice = (
                "Type the pass that your other computer was shown. You are asked before anything changes."
            )
            self.post_message(
                OpenDialog(CodeDialog("Enter a pass", advice, self._look_up), self._ask_to_merge)
            )
        else:
            self.action_delete()

    def _make(self, _: object = None) -> None:
        with reporting_errors(self):
            self.post_message(OpenDialog(pass_dialog(self._account.make_a_pass())))

    def _look_up(self, words: str) -> tuple[str, str]:
        return words, self._account.what_merging_does(words)

    def _ask_to_merge(self, found: tuple[str, str]) -> None:
        words, effect = found
        question = confirm("Become one player?", effect, "Become one", "Stay apart")
        self.post_message(OpenDialog(question, partial(self._merge, words)))

    def _merge(self, words: str, _: object) -> None:
        with reporting_errors(self):
            self._account.merge(words)
            self.post_message(SettingsChanged())
            text = f"You are {self.session.client.name}, here and on your other computer."
            self.post_message(OpenDialog(notice("One player", text)))

    def action_delete(self) -> None:
        key = self._at_cursor or ""

        def remove(_: object) -> None:
            with reporting_errors(self):
                if words := self._account.remove_key(key):
                    self.post_message(OpenDialog(pass_dialog(words)))
            self.try_to_reload()

        with reporting_errors(self):
            if key not in self._keys:
                raise BadInput("Move to a key to remove it.")
            self._account.check_removal(key)
            text = f"{key}\nIt will be logged out, and come back as a stranger. Your games stay with you."
            if self._has_a_pass:
                text += " You get a new pass, in case whoever has the key knows the old one."
            self.post_message(OpenDialog(confirm("Remove this key?", text, "Remove it", "Keep it"), remove))
