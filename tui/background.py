"""Slow thinking, off the UI thread."""

import asyncio
import threading
from collections.abc import Callable, Iterable
from typing import TypeVar

T = TypeVar("T")


async def last_of(thoughts: Iterable[T], each: Callable[[T], object] | None = None) -> T | None:
    """Run a generator in a thread, and return the last thing that it yields.

    A thread cannot be cancelled, so when this task is, the thread stops asking for more.
    """
    loop, unwanted = asyncio.get_running_loop(), threading.Event()

    def report(thought: T) -> None:
        if each and not unwanted.is_set():
            each(thought)

    def run() -> T | None:
        thought = None
        for thought in thoughts:
            if unwanted.is_set():
                break
            if each:
                loop.call_soon_threadsafe(report, thought)
        return thought

    try:
        return await asyncio.to_thread(run)
    finally:
        unwanted.set()
