"""Keys and clicks, handed over one at a time, as if they had been typed slowly.

Textual routes a key as it arrives. Of several in one packet, the later ones would then go to a screen
that the first is about to close, or meet a board that does not yet show the first one's move.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import Any

from textual import events
from textual.app import App
from textual.dom import DOMNode
from textual.widget import Widget
from textual.widgets import Input

from ...play.table.thinking import KeyTimes
from .layouts import meanings

# The group of a worker that is answering a key, such as a hint's. Keys typed ahead wait for it.
ANSWERING = "answering"
# A game between bots may never be quiet, and must not keep keys waiting.
MOST_PASSES = 20
# In seconds.
POLL_EVERY = 0.01
LONGEST_WAIT = 10.0
PAUSE = 0.025  # between keys
# Nothing else is done behind the request for a larger window, where the player cannot see it.
WHILE_TOO_SMALL = "leave", "quit", "suspend", "redraw", "to_lines"

Deliver = Callable[[events.Event], Awaitable[None]]


class InputQueue:
    def __init__(self, app: App[Any], key_times: KeyTimes, before_key: Callable[[], None]) -> None:
        self._app, self._key_times, self._before_key = app, key_times, before_key
        self._events = asyncio.Queue[tuple[events.Event, float]]()
        self._arrived_at = self._delivered_at = 0.0
        self._given_up_on: set[object] = set()

    def put(self, event: events.Event) -> None:
        age = events.Event().time - event.time  # by Textual's clock
        self._arrived_at = time.monotonic() - age
        self._events.put_nowait((event, self._arrived_at))

    async def run(self, deliver: Deliver) -> None:
        while True:
            event, pressed_at = await self._next()
            await self._wait_for_answers()
            if not self._app.screen_stack:
                return
            if isinstance(event, events.Key | events.MouseDown):
                self._key_times.previous, self._key_times.latest = self._key_times.latest, pressed_at
            self._delivered_at = time.monotonic()
            await (self._press(event, deliver) if isinstance(event, events.Key) else deliver(event))
            self._events.task_done()

    async def answered(self) -> None:
        """For tests: wait until every key so far has had its effect."""
        await self._events.join()
        await self._settle()

    async def _next(self) -> tuple[events.Event, float]:
        """Wait for an event, and for the app to be ready for it. After a pause it nearly always is."""
        arrived = await self._events.get()
        if arrived[1] < self._delivered_at + PAUSE or not _is_quiet(self._focus_path()):
            await self._settle()
        return arrived

    async def _press(self, event: events.Key, deliver: Deliver) -> None:
        """Take a key straight to what it is for. Textual would pass it through every widget on the way."""
        app = self._app
        is_unseen = app.screen.has_class("-too-small")
        if event.character and isinstance(field := app.focused, Input) and not is_unseen:
            if event.is_printable:
                field.post_message(event.copy())
                return
            if event.character > "\x9f":
                await deliver(events.Paste(event.character))  # Input drops the joiners of Persian and emoji
                return
        self._before_key()
        bound = app.active_bindings
        if active := next((bound[key] for key in meanings(event) if key in bound), None):
            if not is_unseen or active.binding.action in WHILE_TOO_SMALL:
                await app.run_action(active.binding.action, active.node)
        elif not is_unseen:
            await deliver(events.Key(event.key, event.character))

    async def _wait_for_answers(self) -> None:
        """Give up if it takes long, or if a later key shows that the player will not wait."""
        while answers := {each for each in self._app.workers if each.group == ANSWERING} - self._given_up_on:
            if self._arrived_at > self._delivered_at or time.monotonic() > self._delivered_at + LONGEST_WAIT:
                self._given_up_on = {*answers}
                return
            await asyncio.sleep(POLL_EVERY)
            await self._settle()

    async def _settle(self) -> None:
        """Wait until no message is left between the focus and the app, which is the way that ours go."""
        for _ in range(MOST_PASSES):
            path = self._focus_path()
            was_quiet = _is_quiet(path)
            for node in path:
                await _caught_up(node)
            if was_quiet and _is_quiet(path) and path == self._focus_path():
                return

    def _focus_path(self) -> list[DOMNode]:
        if not self._app.screen_stack:
            return []  # the app is closing
        return (self._app.focused or self._app.screen).ancestors_with_self


def _is_quiet(path: list[DOMNode]) -> bool:
    return not any(
        node.message_queue_size or (isinstance(node, Widget) and not node.is_mounted) for node in path
    )


async def _caught_up(node: DOMNode) -> None:
    """Wait until the node has handled every message that it has now, or has closed."""
    reached: asyncio.Future[None] = asyncio.Future()
    # Textual reads a callback's signature, which for a built-in method means parsing its docstring.
    if node.call_later(lambda: reached.set_result(None)):
        ends: list[asyncio.Future[None]] = [reached]
        if not isinstance(node, App):
            ends.append(node.task)  # pyright: ignore[reportUnknownMemberType, reportUnknownArgumentType]
        await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
