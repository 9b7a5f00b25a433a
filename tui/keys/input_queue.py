"""Keys and clicks, handed over one at a time.

Textual routes a key as it arrives. Of several in one packet, the later ones would then go to a screen
that the first is about to close, or meet a board that does not yet show the first one's move.
"""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from textual import events
from textual.app import App
from textual.dom import DOMNode

# A game between bots may never be quiet, and must not keep keys waiting.
MOST_PASSES = 20


class InputQueue(asyncio.Queue[events.Event]):
    async def deliver_to(self, app: App[Any], deliver: Callable[[events.Event], Awaitable[None]]) -> None:
        await _settled(app)
        while True:
            await deliver(await self.get())
            await _settled(app)
            self.task_done()


async def _settled(app: App[Any]) -> None:
    """Wait until no message is left between the focus and the app, which is the way that all of ours go."""
    for _ in range(MOST_PASSES):
        path = _focus_path(app)
        was_quiet = _is_quiet(path)
        for node in path:
            await _caught_up(node)
        if was_quiet and _is_quiet(path) and path == _focus_path(app):
            return


def _focus_path(app: App[Any]) -> list[DOMNode]:
    return (app.focused or app.screen).ancestors_with_self


def _is_quiet(path: list[DOMNode]) -> bool:
    return not any(node.message_queue_size for node in path)


async def _caught_up(node: DOMNode) -> None:
    """Wait until the node has handled every message that it has now, or has closed."""
    reached: asyncio.Future[None] = asyncio.Future()
    if node.call_later(reached.set_result, None):
        ends = [reached] if isinstance(node, App) else [reached, node.task]
        await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
