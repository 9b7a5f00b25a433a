"""Driving the app as a player does: by keys and clicks, reading what is on the screen."""

import asyncio
import time
from contextlib import asynccontextmanager

import pytest

from tabletui.tui.app import Tabletui
from tabletui.tui.screens.game.result import ResultScreen

SMALL, LARGE = (80, 24), (140, 45)
both_sizes = pytest.mark.parametrize("size", [SMALL, LARGE], ids=["small", "large"])


class Player:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def page(self):
        return self.app.screen

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.page._compositor.render_strips())

    async def until(self, condition, seconds=30):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, f"gave up waiting on:\n{self.text}"
            await asyncio.sleep(0.01)

    async def sees(self, *phrases):
        await self.until(lambda: all(phrase in self.text for phrase in phrases), 15)

    async def press(self, keys, *then):
        await self.pilot.press(*keys.split())
        await self.sees(*then)

    async def click(self, phrase, *then, button=1):
        """Click on the last place where the screen says this."""
        await self.sees(phrase)
        y, row = [(y, row) for y, row in enumerate(self.text.split("\n")) if phrase in row][-1]
        await self.pilot.click(offset=(row.rindex(phrase), y), button=button)
        await self.pilot.pause()
        await self.sees(*then)

    async def my_move(self):
        """Wait for the bots. False once the result is on the screen."""

        def ready():
            board = getattr(self.page, "board", None)
            return isinstance(self.page, ResultScreen) or (board and board.scene.live)

        await self.until(ready)
        return not isinstance(self.page, ResultScreen)


@asynccontextmanager
async def playing(session, first=None, size=SMALL):
    async with Tabletui(session, first).run_test(size=size) as pilot:
        await pilot.pause()
        yield Player(pilot)
