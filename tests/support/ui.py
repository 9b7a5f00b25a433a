"""Driving the app as a player does: by keys and clicks, reading what is on the screen."""

import asyncio
import time
from contextlib import asynccontextmanager
from math import inf

import pytest
from textual import events
from textual.keys import key_to_character

from tabletui.tui.app import Tabletui
from tabletui.tui.screens.base import BaseScreen
from tabletui.tui.screens.game.result import ResultScreen
from tabletui.tui.session import Terminal
from tabletui.tui.terminal.compositor import lines_of
from tabletui.tui.widgets.shelf import Shelf

SMALL, LARGE = (80, 24), (140, 45)
both_sizes = pytest.mark.parametrize("size", [SMALL, LARGE], ids=["small", "large"])
# Even a guard of no seconds drops a key whose time, as the app works it out, comes just before the last move.
UNGUARDED = Terminal(settle=-inf)


class Player:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def screen(self):
        return self.app.screen

    @property
    def text(self):
        if not isinstance(self.screen, BaseScreen):
            return ""  # Textual's own blank screen, which lies under ours
        return "\n".join(strip.text for strip in lines_of(self.screen, self.screen.region))

    async def until(self, condition, seconds=60, every=0.002):
        deadline = time.monotonic() + seconds
        while not condition():
            if self.app.failure:
                raise self.app.failure
            assert time.monotonic() < deadline, f"gave up waiting on:\n{self.text}"
            await asyncio.sleep(every)

    async def settle(self):
        """Wait until every key has been answered, and the answer drawn."""
        queued = asyncio.Event()
        self.app.call_later(queued.set)
        await self._while_running(queued.is_set)
        await self._while_running(asyncio.create_task(self.app.inputs.answered()).done)
        while self.app.is_running and not await self._is_drawn():
            pass

    async def _is_drawn(self):
        """Wait for the next frame. False if another screen comes first, since that frame may never come."""
        screen, drawn = self.screen, asyncio.Event()
        screen.call_after_refresh(drawn.set)
        await self._while_running(lambda: drawn.is_set() or self.screen is not screen)
        return drawn.is_set()

    async def _while_running(self, condition):
        await self.until(lambda: not (self.app.is_running or self.app.failure) or condition())

    async def come_to_rest(self):
        """Wait until every widget has been mounted, and a further frame moves none of them."""

        def widgets():
            return self.screen.walk_children(with_self=True)

        before = None
        while before != (places := [(each, each.region, each.virtual_size) for each in widgets()]):
            before = places
            await self.until(lambda: all(each.is_mounted for each in widgets()))
            await self.pilot.pause(0)  # for every widget's messages. With no 0 it would guess from the CPU
            await self.settle()

    async def sees(self, *phrases):
        def shown():
            text = self.text if phrases else ""
            return all(phrase in text for phrase in phrases)

        await self.until(shown, every=0.02)

    async def press(self, keys, *then):
        for key in keys.split():
            self.app.post_message(events.Key(key, key_to_character(key)))
            await self.settle()
        await self.sees(*then)

    async def choose(self, entry, *then):
        """Go to an entry of the menu by its name, and pick it."""
        shelf = self.screen.query_one(Shelf)
        labels = [each.label for each in shelf.model.entries]
        await self.press("right " * ((labels.index(entry) - shelf.cursor) % len(labels)) + "enter", *then)

    async def click(self, phrase, *then, button=1):
        """Click on the last place where the screen says this."""
        await self.sees(phrase)
        y, row = [(y, row) for y, row in enumerate(self.text.split("\n")) if phrase in row][-1]
        x = row.rindex(phrase)
        for kind in (events.MouseDown, events.MouseUp):
            self.app.post_message(kind(None, x, y, 0, 0, button, False, False, False, x, y))
        await self.settle()
        await self.sees(*then)

    async def my_move(self):
        """Wait for the bots. False once the result is on the screen."""

        def ready():
            board = getattr(self.screen, "board", None)
            return isinstance(self.screen, ResultScreen) or (board and board.scene.live)

        await self.until(ready)
        return not isinstance(self.screen, ResultScreen)


@asynccontextmanager
async def playing(session, first=None, size=SMALL):
    async with Tabletui(session, first).run_test(size=size) as pilot:
        await (player := Player(pilot)).come_to_rest()
        yield player
