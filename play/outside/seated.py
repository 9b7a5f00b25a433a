"""An outside bot at a table, where nothing else may wait for it."""

import asyncio
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor

from ...core.base import Move
from ...core.timeline import Step
from ...saves.saved_game import SavedGame
from .bot import OutsideBot
from .fault import BotFault
from .folder import BotFolder
from .protocol import Seating


class SeatedBot:
    def __init__(self, folder: BotFolder, name: str, seating: Seating) -> None:
        if (program := folder.programs().get(name)) is None:
            raise BotFault(
                name, "is not in the bots folder", (f"It must be an executable file in {folder.path}",)
            )
        self._bot, self._seating = OutsideBot(name, program, folder.environ), seating
        # Not asyncio's own few threads, in which slow bots would hold up a server's other tables.
        self._thread = ThreadPoolExecutor(1)
        self._asked: tuple[list[str], Future[Move]] | None = None

    async def move(self, steps: Sequence[Step]) -> Move:
        """Ask for a move. If this is cancelled the bot thinks on, and is not asked the same again."""
        position = [step.move for step in steps]
        if self._asked is None or self._asked[0] != position:
            self._asked = position, self._thread.submit(self._bot.move, self._seating, steps)
        answer = asyncio.wrap_future(self._asked[1])
        answer.add_done_callback(asyncio.Future[Move].exception)  # or asyncio logs a fault that nobody read
        return await asyncio.shield(answer)

    def leave(self, saved: SavedGame) -> None:
        """End its process, without waiting."""
        if self._asked and not self._asked[1].done():
            self._bot.kill()
        elif saved.finished:
            self._bot.end([seat.score for seat in saved.seats], saved.winning_seats)
        self._thread.submit(self._bot.close)
        self._thread.shutdown(wait=False)
