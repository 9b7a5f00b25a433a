"""Sends one service the notices that are due. Each service has its own, so a slow one delays no other."""

import asyncio
import time
from collections import Counter
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from ...core.game import BadInput
from ...play.link import Addresses
from ...saves.database import StoreError
from ...saves.hosted import clocks, notices, subscriptions
from ...saves.hosted.notices import Notice
from ...saves.store import Store
from ..hub import Hub
from ..keys.lists import KeyLists
from ..logs import log
from ..store_thread import StoreThread
from . import wording

if TYPE_CHECKING:
    from .service import Service  # which needs the extra

# In seconds. The wait doubles for as long as the service keeps failing.
CHECK_EVERY = 1.0
FIRST_WAIT, LONGEST_WAIT = 2.0, 60.0


class Letter(NamedTuple):
    text: str
    topic: str  # nothing, for a channel


class Courier:
    def __init__(
        self, service: "Service", store: StoreThread, hub: Hub, lists: KeyLists, addresses: Addresses
    ) -> None:
        self._service, self._store, self._hub = service, store, hub
        self._lists, self._addresses = lists, addresses
        self._failures = Counter[Notice]()
        self._wait = 0.0  # after the last failure, or nothing while the service works
        self._unrecorded: Notice | None = None  # sent, but the store could not be told

    async def run(self, stopping: asyncio.Event) -> None:
        """Send until the server stops. A notice then on its way is still recorded, so none goes twice."""
        fault = ""
        while not stopping.is_set():
            try:
                wait, fault = await self.send_one(), ""
            except (StoreError, BadInput) as error:  # the second, if a player is removed just then
                if str(error) != fault:
                    log.warning("notices must wait: %s", str(error).splitlines()[0])
                wait, fault = CHECK_EVERY, str(error)
            with suppress(TimeoutError):
                await asyncio.wait_for(stopping.wait(), wait)

    async def send_one(self) -> float:
        """Send a notice that the store shows to be due now, if any. Return the seconds to wait after it."""
        await self._record()
        due = await self._store.run(self._due)
        self._failures = Counter({notice: self._failures[notice] for notice in due})
        # Those that have failed come last, so that one which the service refuses holds up no other.
        for notice in sorted(due, key=self._failures.__getitem__):
            letter = await self._store.run(partial(self._write, notice))
            if letter is None or (notice.kind != "test" and notice.player in self._hub.players):
                continue
            if not await self._service.send(*letter):
                return self._back_off(notice)
            if self._wait:
                log.info("notices reach %s again", self._service.label)
            self._wait, self._unrecorded = 0, notice
            await self._record()
            return 0
        return CHECK_EVERY

    def _due(self, store: Store) -> list[Notice]:
        due = notices.due(store.database, self._service.id, time.time())
        if self._service.is_a_channel:
            due = [notice for notice in due if notice.kind != "test"]
        return due

    def _write(self, notice: Notice, store: Store) -> Letter | None:
        """Word a notice. None if its cause has just passed, or the host keeps its player out."""
        try:
            self._lists.check(store, notice.player, address=None)
        except BadInput:
            return None
        database, in_a_channel = store.database, self._service.is_a_channel
        topic = "" if in_a_channel else subscriptions.topic(database, notice.player)
        if notice.kind == "test":
            return Letter(wording.TEST, topic)
        saved = next(iter(store.where("id = :id", id=notice.game)), None)
        if saved is None or not (saved.seats_of(notice.player) or saved.seat_for(notice.player) is not None):
            return None
        deadline = clocks.deadline(database, saved.id)
        words = wording.in_words(notice, saved, deadline.due - time.time() if deadline else 0)
        if in_a_channel:
            words = f"{wording.inert(store.players.name(notice.player))}: {words}"
        way = wording.way_to_the_table(saved, self._addresses, in_a_channel=in_a_channel)
        return Letter(f"{words}\n{way}", topic)

    def _back_off(self, notice: Notice) -> float:
        if not self._wait:
            log.warning("notices do not reach %s; they wait, and are tried again", self._service.label)
        self._failures[notice] += 1
        self._wait = min(2 * self._wait, LONGEST_WAIT) or FIRST_WAIT
        return self._wait

    async def _record(self) -> None:
        if notice := self._unrecorded:
            await self._store.run(lambda store: notices.note_sent(store.database, self._service.id, notice))
            self._unrecorded = None
