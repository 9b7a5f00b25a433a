"""A session may open screens for days, so none may outlive its closing."""

import sys

from support.ssh import until
from support.terminal import Terminal, linux_only

# Nothing here collects garbage, so the note is written only if the app does, and nothing holds the screen.
THE_COMMAND = """
import pathlib
from tabletui.tui.screens.rules import RulesScreen
RulesScreen.__del__ = lambda _: pathlib.Path({note!r}).touch()
from tabletui.__main__ import main
main()
"""


@linux_only
async def test_a_closed_rule_book_is_freed_while_the_app_is_idle(tmp_path):
    note = tmp_path / "freed"
    arguments = "-c", THE_COMMAND.format(note=str(note)), "play", "caboodle", "--seats", "you"
    with Terminal(tmp_path, *arguments, command=(sys.executable,)) as terminal:
        terminal.wait_for("Leave")
        terminal.press("b", "(?s)Rules.*Scroll")
        terminal.press("q", "Leave")
        await until(note.exists)
