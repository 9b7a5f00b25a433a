"""Asks who is playing, among the people on this machine."""

from functools import partial

from ...play.values import is_proper
from ..session import Session
from ..widgets.choices import Choice
from .base import BaseScreen
from .dialogs import Question, ask_first
from .messages import OpenDialog, SettingsChanged, reporting_errors
from .name_dialog import NameDialog

ABOUT = "Each profile has its own games, records and puzzles, and can take a seat in another's game."
ADD, DELETE = "add", "delete"


def choose_profile(asker: BaseScreen, session: Session) -> None:
    profiles, known = session.client.profiles, dict[int, str]()

    def chosen(answer: int | str) -> None:
        if isinstance(answer, int):
            with reporting_errors(asker):
                profiles.switch_to(answer)
            asker.try_to_reload()
        elif answer == DELETE:
            choices = [Choice(player, name) for player, name in list(known.items())[1:]]
            asker.post_message(OpenDialog(Question("Delete whose profile?", "", choices), ask_to_delete))
        elif session.client.is_named_in_settings and not is_proper(session.client.name):
            # Others could not give a seat to somebody who is only "You".
            asker.post_message(OpenDialog(NameDialog("First, what is your name?", "", proper=True), rename))
        else:
            asker.post_message(OpenDialog(NameDialog("Who is joining?", "", proper=True), add))

    def rename(name: str) -> None:
        with reporting_errors(asker):
            profiles.rename(name)
            asker.post_message(SettingsChanged())
            chosen(ADD)

    def add(name: str) -> None:
        with reporting_errors(asker):
            chosen(profiles.add(name))

    def ask_to_delete(player: int) -> None:
        with reporting_errors(asker):
            ask_first(asker, profiles.before_deleting(player), partial(delete, player))

    def delete(player: int) -> None:
        with reporting_errors(asker):
            profiles.delete(player)
        asker.try_to_reload()

    with reporting_errors(asker):
        known = profiles.names()
        choices = [*(Choice(player, name) for player, name in known.items()), Choice(ADD, "Add somebody")]
        if len(known) > 1:
            choices.append(Choice(DELETE, "Delete a profile"))
        cursor = list(known).index(session.client.player) if session.client.player in known else 0
        asker.post_message(OpenDialog(Question("Who is playing?", ABOUT, choices, cursor), chosen))
