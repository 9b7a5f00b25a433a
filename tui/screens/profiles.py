"""Asks who is playing, among the people on this machine."""

from ...saves.profiles import find_or_add, profiles
from ..session import Session
from ..widgets.choices import Choice
from .base import BaseScreen
from .dialogs import Question
from .messages import OpenDialog, reporting_errors
from .name_dialog import NameDialog

ABOUT = "Each profile has its own games, records and puzzles, and can take a seat in another's game."
ADD = "add"


def choose_profile(asker: BaseScreen, session: Session) -> None:
    def chosen(answer: int | str) -> None:
        if isinstance(answer, int):
            session.player = answer
            asker.try_to_reload()
        else:
            asker.post_message(OpenDialog(NameDialog("Who is it?", "", proper=True), add))

    def add(name: str) -> None:
        with reporting_errors(asker):
            chosen(find_or_add(session.store, name))

    with reporting_errors(asker):
        known = profiles(session.store)
        choices = [*(Choice(player, name) for player, name in known.items()), Choice(ADD, "Add somebody")]
        question = Question("Who is playing?", ABOUT, choices, list(known).index(session.player))
        asker.post_message(OpenDialog(question, chosen))
