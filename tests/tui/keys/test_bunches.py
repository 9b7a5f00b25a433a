"""Keys that arrive together do what they would have done typed slowly.

The guard against unseen turns is the one exception, and is off here as in other tests.
Set BUNCH_SEEDS to try more runs than one from each start.
"""

import asyncio
import os
import random
from itertools import count, pairwise

import pytest
from msgspec.structs import replace

from support.games import begin, table_at
from support.monkey import ENTER, random_input
from support.ui import SMALL, playing
from tabletui.play import summaries
from tabletui.play.client import Client
from tabletui.play.table import table
from tabletui.saves.players import LOCAL
from tabletui.saves.store import Store
from tabletui.saves.texts.settings import SettingsFile
from tabletui.tui.keys.input_queue import ANSWERING
from tabletui.tui.screens.game.result import ResultScreen
from tabletui.tui.screens.menu import MenuScreen
from tabletui.tui.screens.progress.catching_up import CatchingUp
from tabletui.tui.terminal.decoder import InputDecoder

KEYS = 40
# Where a run begins, after Continue is offered. No bot plays, since a slow typist would wait for it.
STARTS = {
    "caboose": ("caboose", "you,human", [ENTER]),
    "caboodle": ("caboodle", "you", [ENTER]),
    "rails": ("rails", "you,human", [ENTER]),
    "palette": ("caboodle", "you", [ENTER, "\x10", "r", "e"]),
    "hint": ("caboodle", "you", [ENTER, "r", "i", "y", "i", ENTER]),
    "result": ("caboodle", "you", [*"\x10Saved", ENTER, "j", ENTER]),
    "review": ("caboodle", "you", [*"\x10Saved", ENTER, "j", ENTER, "v", "j", ENTER]),
    "settings": ("caboodle", "you", ["o"]),
    "new game": ("caboodle", "you", [*"\x10New", ENTER]),
}


async def ending(session, start, bunches, monkeypatch):
    """Send the keys to a fresh app, and return all that it then shows and has stored."""
    game, seats, _ = STARTS[start]
    settings = SettingsFile(None)
    settings.change("pace", "instant")
    settings.change("motion", "off")
    client = Client(LOCAL, Store(None), settings, session.client.cache)
    session = replace(session, client=client)
    seeds = count()
    monkeypatch.setattr(table.secrets, "token_hex", lambda _: str(next(seeds)))
    monkeypatch.setattr(summaries, "age", lambda _: "")
    monkeypatch.setattr(MenuScreen, "action_leave", lambda _: None)
    # What is reviewed in the background depends on how long the keys take.
    monkeypatch.setattr(ResultScreen, "on_screen_resume", lambda _: None)
    monkeypatch.setattr(CatchingUp, "start", lambda *_: None)
    table_at(session.client.store, "caboodle", "you")
    begin(session.client.store, game, seats)
    async with playing(session) as player:
        for bunch in bunches:
            for event in InputDecoder().feed("".join(bunch).encode(), 0):
                player.app.post_message(event)
            await player.settle()
            await player.until(lambda: not any(each.group == ANSWERING for each in player.app.workers))
            await player.until(lambda: not waits_for_the_runner(player.screen))
        await asyncio.sleep(0.05)
        await player.settle()
        games = [
            (each.id, each.cursor, each.assisted, each.names) for each in session.client.store.games(LOCAL)
        ]
        return [type(each) for each in player.app.screen_stack], games, settings.values, player.text


def waits_for_the_runner(screen):
    runner = getattr(screen, "runner", None)
    return runner and runner.table.bot_to_move and "Coach" not in str(screen.board.scene.note)


@pytest.mark.parametrize("seed", range(int(os.environ.get("BUNCH_SEEDS", 1))))
@pytest.mark.parametrize("start", STARTS)
async def test_a_run_of_keys_ends_in_the_same_place_however_it_is_bunched(session, monkeypatch, start, seed):
    dice = random.Random(f"{start} {seed}")
    keys = [*STARTS[start][2], *(random_input(dice, SMALL) for _ in range(KEYS))]
    cuts = sorted({0, len(keys), *dice.sample(range(len(keys)), 3)})
    bunches = [keys[first:last] for first, last in pairwise(cuts)]
    slowly = await ending(session, start, [[key] for key in keys], monkeypatch)
    assert await ending(session, start, bunches, monkeypatch) == slowly, bunches
