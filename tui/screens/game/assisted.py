"""The question that comes before anything that keeps a game out of the records."""

from collections.abc import Callable

from textual.dom import DOMNode

from ....play.table.table import Table
from ..dialogs import confirm
from ..messages import OpenDialog


def ask_to_assist(asker: DOMNode, table: Table, cause: str, yes: str, then: Callable[[], object]) -> None:
    """A game that is marked already, or is a lesson, needs no asking."""
    if table.saved.assisted or table.saved.origin == "tutorial":
        then()
    else:
        text = f"{cause} marks this game assisted for good, so it will not count in your records."
        question = confirm("Mark this game assisted?", text, yes, "Play on unaided")
        asker.post_message(OpenDialog(question, lambda _: then()))


def ask_before_a_hint(asker: DOMNode, table: Table, then: Callable[[], object]) -> None:
    saved, turn = table.saved, table.hinted_seat
    if turn is None or saved.assisted:
        ask_to_assist(asker, table, "A hint", "Show hints", then)
    elif saved.seats[turn].assisted:
        then()
    else:
        name = saved.names[turn]
        text = f"A hint keeps this game out of {name}'s records for good. It still counts for the others."
        question = confirm(f"Mark {name} assisted?", text, "Show hints", "Play on unaided")
        asker.post_message(OpenDialog(question, lambda _: then()))
