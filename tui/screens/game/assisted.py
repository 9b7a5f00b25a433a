"""Asking before a hint or an undo that costs something."""

from collections.abc import Callable

from textual.dom import DOMNode

from ....play.questions import Question
from ..dialogs import confirm
from ..messages import OpenDialog


def ask_first(asker: DOMNode, question: Question | None, then: Callable[[], object]) -> None:
    if question is None:
        then()
    else:
        asker.post_message(OpenDialog(confirm(*question), lambda _: then()))
