"""This install's command, or another's to measure beside it, such as an earlier release's."""

import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import click

from tabletui.saves.store import Store
from tabletui.saves.texts import transcript

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from support.games import table_at
from support.terminal import TABLETUI, Terminal, environment

COLOURS = {"COLORTERM": "truecolor"}  # the most bytes


class Install(NamedTuple):
    label: str
    command: str

    def run(self, home, *arguments, text=None):
        options = {"env": environment(home), "input": text, "encoding": "utf-8"}
        return subprocess.check_output([self.command, *arguments], **options)

    def terminal(self, home, *arguments, **options):
        return Terminal(home, *arguments, command=(self.command,), **COLOURS, **options)

    def store_game(self, home, game, seats, **position):
        """Hand over a game as an export with the install's own components, which every release can read."""
        table = table_at(Store(None), game, seats, components=self.run(home, "components", game), **position)
        self.run(home, "import", "-", text=transcript.export(table.saved, table.box, table.timeline))


def _installs(context, parameter, other):
    return [Install("this", TABLETUI), *([Install("other", other)] if other else [])]


beside_option = click.option(
    "--beside",
    "installs",
    type=click.Path(exists=True, dir_okay=False, executable=True, resolve_path=True),
    callback=_installs,
    help="Another install's tabletui command, to measure in the same run.",
)
