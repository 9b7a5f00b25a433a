"""Slow thinking, off the UI thread."""

import asyncio
import threading
import time
from collections.abc import Callable, Iterable
from typing import TypeVar

from msgspec import Struct

T = TypeVar("T")

KEY_TIME = 0.025  # seconds


class KeyTimes(Struct):
    """When the key that is being answered was pressed, and the one before it, by `time.monotonic`."""

    latest: float = 0.0
    previous: float = 0.0


async def think(thoughts: Iterable[T], keys: KeyTimes, each: Callable[[T], object] | None = None) -> T | None:
    """Run a generator in a thread, and return the last thing that it yields.

    A thread cannot be cancelled, so when this task is, the thread stops asking for more.
    """
    loop, cancelled = asyncio.get_running_loop(), threading.Event()

    def report(thought: T) -> None:
        if each and not cancelled.is_set():
            each(thought)

    def run() -> T | None:
        thought = None
        for thought in thoughts:
            # Threads share one core's worth of Python, so stand aside while a key is being answered.
            if cancelled.wait(max(0, keys.latest + KEY_TIME - time.monotonic())):
                break
            if each:
                loop.call_soon_threadsafe(report, thought)
        return thought

    try:
        return await asyncio.to_thread(run)
    finally:
        cancelled.set()
