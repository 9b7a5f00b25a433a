"""The outside bots at one table, and what its players are told of them."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from ...core.base import Move
from ...saves.seats import Seat
from ..outside.fault import BotFault
from ..outside.folder import BotFolder
from .table import Table

if TYPE_CHECKING:
    from ..outside.seated import SeatedBot


class FaultNotice(NamedTuple):
    words: str
    details: tuple[str, ...]  # which quote the bot. Only at home, and only as it happens


def fault_in_words(seat: Seat) -> str:
    return f"{BotFault(seat.program, seat.fault).headline} The normal bot stands in for the rest of the game."


class OutsideBots:
    def __init__(self, table: Table, folder: BotFolder) -> None:
        self._table, self._folder = table, folder
        self._running: dict[int, SeatedBot] = {}
        self._details: dict[int, tuple[str, ...]] = {}
        self._told: set[int] = set()

    async def move(self, seat: int) -> Move:
        """Ask this seat's bot, which is started if need be, or raise `BotFault`."""
        try:
            if seat not in self._running:
                self._running[seat] = self._start(seat)
            return await self._running[seat].move(self._table.timeline.played)
        except BotFault as fault:
            if seat not in self._details:
                self._details[seat] = self._folder.report(fault, self._table.saved.id)
            raise

    def dismiss(self, seat: int, fault: BotFault) -> None:
        """Give its seat to `normal`, for the rest of the game."""
        if self._table.note_fault(seat, fault.cause) and (bot := self._running.pop(seat, None)):
            bot.leave(self._table.saved)

    def new_faults(self) -> Iterator[FaultNotice]:
        """Each fault once, whether it has just happened, here or on the server, or the game was reopened."""
        saved = self._table.saved
        for number, seat in enumerate(saved.seats):
            if seat.fault and number not in self._told:
                self._told.add(number)
                yield FaultNotice(fault_in_words(seat), self._details.get(number, ()))

    def close(self) -> None:
        while self._running:
            self._running.popitem()[1].leave(self._table.saved)

    def _start(self, seat: int) -> "SeatedBot":
        # Most games never need these, which would slow every start.
        from ..outside.protocol import Seating
        from ..outside.seated import SeatedBot

        saved = self._table.saved
        seating = Seating(self._table.box, saved.variant, len(saved.seats), seat)
        return SeatedBot(self._folder, saved.seats[seat].program, seating)
