"""Asks who is playing, among the people on this machine."""

from ...play.session import Session
from ...saves.profiles import check_name_is_free, find_or_add, profiles
from ...saves.seats import is_proper
from ..widgets.choices import Choice
from .base import BaseScreen
from .dialogs import Question
from .messages import OpenDialog, SettingsChanged, reporting_errors
from .name_dialog import NameDialog

ABOUT = "Each profile has its own games, records and puzzles, and can take a seat in another's game."
ADD = "add"


def choose_profile(asker: BaseScreen, session: Session) -> None:
    def chosen(answer: int | str) -> None:
        if isinstance(answer, int):
            session.player = answer
            asker.try_to_reload()
        elif session.is_named_in_settings and not is_proper(session.name):
            # Others could not give a seat to somebody who is only "You".
            asker.post_message(OpenDialog(NameDialog("First, what is your name?", "", proper=True), rename))
        else:
            asker.post_message(OpenDialog(NameDialog("Who is joining?", "", proper=True), add))

    def rename(name: str) -> None:
        with reporting_errors(asker):
            check_name_is_free(session.store, session.player, name)
            session.settings.change("name", name)
            asker.post_message(SettingsChanged())
            chosen(ADD)

    def add(name: str) -> None:
        with reporting_errors(asker):
            check_name_is_free(session.store, None, name)
            chosen(find_or_add(session.store, name))

    with reporting_errors(asker):
        known = profiles(session.store)
        choices = [*(Choice(player, name) for player, name in known.items()), Choice(ADD, "Add somebody")]
        question = Question("Who is playing?", ABOUT, choices, list(known).index(session.player))
        asker.post_message(OpenDialog(question, chosen))
