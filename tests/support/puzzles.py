"""A puzzle on its real board."""

from contextlib import asynccontextmanager

from support.ui import UNGUARDED, playing
from tabletui.core.registry import open_box
from tabletui.play.client import Client
from tabletui.play.progress.attempt import Attempt
from tabletui.saves.players import LOCAL
from tabletui.saves.progress.puzzles import DuePuzzle
from tabletui.saves.store import Store
from tabletui.saves.texts.settings import SettingsFile
from tabletui.tui.screens.messages import OpenPuzzle
from tabletui.tui.session import Session


@asynccontextmanager
async def trying(puzzle, home):
    session = Session(Client(LOCAL, Store(None), SettingsFile(None), home), home / "crash.log", UNGUARDED)
    box = open_box(puzzle.game)
    async with playing(session) as player:
        player.app.post_message(
            OpenPuzzle(
                Attempt(session.client, DuePuzzle(0, puzzle, box, puzzle.timeline(box.game), False, 0))
            )
        )
        await player.sees("Find the best move.")
        yield player


async def falls_to_enter(puzzle, home):
    """Whether the board's cursor starts on the answer."""
    async with trying(puzzle, home) as player:
        while "Solved!" not in player.text and "Not solved." not in player.text:
            await player.press("enter")
            await player.until(lambda: "Thinking…" not in player.text)
        return "Solved!" in player.text
