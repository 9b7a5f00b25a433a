"""The command palette: every action that works now, found by typing.

Textual's own fills its list in the background, so keys that arrive together outrun it, or crash it.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from textual.app import SystemCommand
from textual.fuzzy import Matcher
from textual.widget import Widget
from textual.widgets import Input

from ...styles.inks import DIM
from ..keys.bindings import FooterKey, usual_bindings
from ..widgets.bars import Prompt
from ..widgets.choices import Choice, Choices
from ..widgets.text_field import TextField
from .dialogs import Dialog

LONGEST_QUERY = 30


class CommandsDialog(Dialog):
    """Answers with the chosen command."""

    BINDINGS = [
        replace(binding, action=f"in_the_list('{binding.id}')")
        for binding in usual_bindings(()).values()
        if binding.id in ("up", "down", "earlier", "later")
    ]

    def __init__(self, commands: Sequence[SystemCommand]) -> None:
        super().__init__("Search all actions")
        self._commands = sorted(commands, key=lambda command: command.title)
        self._input = TextField(placeholder="Type a word or two…", max_length=LONGEST_QUERY, compact=True)
        self._list = Choices()
        self._list.can_focus, self._list.label_width = False, 46
        self._advice = Prompt([("No matches.", DIM)])
        self._search("")

    def body(self) -> Iterable[Widget]:
        return self._input, self._advice, self._list

    def footer_keys(self) -> list[FooterKey]:
        return [("up down", "Choose")] if self._list.model else []

    def _search(self, query: str) -> None:
        found = self._commands
        if query:
            score = Matcher(query).match
            found = sorted((each for each in found if score(each.title)), key=lambda each: -score(each.title))
        self._advice.display = not found
        self._list.cursor = 0
        self._list.model = [Choice(each, each.title, [(each.help, DIM)]) for each in found]

    def on_input_changed(self, event: Input.Changed) -> None:
        self._search(event.value.strip())
        self.update_footer()

    def on_input_submitted(self) -> None:
        self._list.action_select()

    def on_choices_picked(self, event: Choices.Picked) -> None:
        self.dismiss(event.key)

    async def action_in_the_list(self, action: str) -> None:
        await self._list.run_action(action)
