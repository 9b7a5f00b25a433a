"""Starts visitors' processes, and clears up after them."""

import asyncio
import multiprocessing
import os
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

from ...core.game import BadInput
from ...saves.database import StoreError
from ...saves.home import Home
from ...saves.players import GUEST
from . import visitor
from .guests import remove_guests
from .hub import Hub
from .limits import Limits


class Launcher:
    def __init__(self, home: Home, limits: Limits, main_module: str) -> None:
        self.home, self.limits = home, limits
        self.hub = Hub()
        self.tasks: set[asyncio.Task[None]] = set()
        self.forks = multiprocessing.get_context("forkserver")
        # Each process imports the command's module again, unless the fork server has it.
        self.forks.set_forkserver_preload([main_module, visitor.__name__, f"{__package__}.preload"])
        # Start the fork server now, so that the first visitor does not wait for its imports.
        process = self.forks.Process(target=os.getpid)
        process.start()
        process.join()

    def start_task(self, work: Coroutine[Any, Any, None]) -> None:
        """Run a task that stopping must wait for."""
        self.tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self.tasks.discard)

    async def remove_if_guest(self, key: str) -> None:
        if key.startswith(GUEST):
            # If the store is busy now, the next start clears up.
            with suppress(StoreError, BadInput):
                self.hub.announce_soon(await asyncio.to_thread(remove_guests, self.home.store, key))
