"""Asks whom to invite: somebody who is here, a member who is away, or any other by name."""

from collections.abc import Callable
from functools import partial

from textual.dom import DOMNode

from ....core.game import BadInput
from ....play.shared.lobby import Lobby
from ....play.table.table import Table
from ...widgets.choices import Choice
from ..dialogs import Question
from ..messages import OpenDialog
from .code_dialog import CodeDialog

HEADING = "Invite whom?"


def choose_whom_to_invite(
    asker: DOMNode, lobby: Lobby, table: Table | None, invite: Callable[[int], object]
) -> None:
    """To this table, or to a new one. `invite` is given the player."""

    def ask_for_a_name() -> None:
        dialog = CodeDialog(HEADING, "Type their name, then press enter.", lobby.member_named)
        asker.post_message(OpenDialog(dialog, invite))

    choices = [Choice(partial(invite, each.player), each.label) for each in lobby.people_to_invite(table)]
    if not choices:
        raise BadInput("This server has nobody else to invite. Send a friend the line.")
    choices.append(Choice(ask_for_a_name, "Somebody else, by name"))
    asker.post_message(OpenDialog(Question(HEADING, "", choices), lambda action: action()))
