"""Runs every shared table of a server. A table is in memory only while something may happen at it."""

import asyncio
from collections.abc import Iterable
from math import inf

from ...play.link import OnlinePlayer
from ...play.table.clock import Clock
from ...play.table.table import Table
from ...saves.database import CannotWrite, StoreError
from ...saves.home import Home
from ...saves.hosted import clocks, tables
from ...saves.players import SERVER
from ...saves.store import NoSuchGame, Store
from ..logs import log
from .hosted_table import HostedTable, Tell
from .pauses import PauseMeter

# In seconds.
BEAT_EVERY = 10.0  # a beat records that the server is up, and opens the tables that will soon be due
RETRY_AFTER = 1.0
OPENED_AT_ONCE = 10  # tables, so that a long list of them holds up none that is in play


class SharedTables:
    def __init__(self, store: Store, home: Home, clock: Clock, tell: Tell) -> None:
        self._store, self._home, self._clock, self._tell = store, home, clock, tell
        self._online: tuple[OnlinePlayer, ...] = ()
        self._tables: dict[int, tuple[HostedTable, asyncio.Task[None]]] = {}
        self._to_read, self._to_check = set[int](), set[int]()
        self._faults: dict[int, str] = {}  # the last that was logged, by table
        self._woken = asyncio.Event()
        self._pauses = PauseMeter(clock)
        self._beat_at = -inf  # until the first beat, and while the store cannot be used

    @property
    def in_memory(self) -> set[int]:
        return set(self._tables)

    def take_news(self, online: tuple[OnlinePlayer, ...], changed: Iterable[int]) -> None:
        self._online = online
        self._to_read.update(changed)
        self._woken.set()

    async def run(self) -> None:
        measuring = asyncio.create_task(self._pauses.run(self._woken.set))
        try:
            while True:
                self._woken.clear()
                try:
                    next_at = self._work()
                except StoreError as error:
                    if self._beat_at > -inf:
                        log.warning("shared tables must wait: %s", str(error).splitlines()[0])
                    # Players could not move either, so the next beat gives this time back.
                    self._beat_at = -inf
                    await self._clock.sleep(RETRY_AFTER)
                else:
                    await self._sleep_until(next_at)
        finally:
            measuring.cancel()
            for _, task in self._tables.values():
                task.cancel()

    def _work(self) -> float:
        """Do whatever is due. Return when there is next something to do, if no news comes first."""
        # Read once, so that a pause in the midst of this work runs out nobody's clock.
        now = self._pauses.read_time()
        if self._pauses.seconds or not self._beat_at <= now < self._beat_at + BEAT_EVERY:
            self._beat(now)
        attended = {each.table for each in self._online}
        unopened = sorted(self._to_read - self._tables.keys(), key=lambda game_id: game_id not in attended)
        due = {game_id for game_id, (hosted, _) in self._tables.items() if hosted.check_at <= now}
        in_memory = (self._to_read | self._to_check | due) & self._tables.keys()
        for game_id in (*in_memory, *unopened[:OPENED_AT_ONCE]):
            self._look_after(game_id, now)
        if self._to_read:
            return now
        return min([self._beat_at + BEAT_EVERY, *(hosted.check_at for hosted, _ in self._tables.values())])

    def _beat(self, now: float) -> None:
        database = self._store.database
        if self._beat_at == -inf:
            self._to_read.update(tables.unattended_work(self._store))
            self._give_back(max(clocks.downtime(database, now), self._pauses.seconds), now)
        elif self._pauses.seconds or now < self._beat_at:  # or the time has been set back
            self._give_back(self._pauses.seconds, now)
        else:
            clocks.note_alive(database, now)
        attended = (each.table for each in self._online if each.table and each.shared)
        self._to_read.update(attended, clocks.due_by(database, now + 1.5 * BEAT_EVERY))
        self._beat_at = now

    def _give_back(self, seconds: float, now: float) -> None:
        """Add a time in which nobody could play to every clock."""
        clocks.give_back(self._store.database, seconds, now)
        self._pauses.seconds = 0
        for hosted, _ in self._tables.values():
            hosted.timekeeper.give_back(seconds, now)
        self._to_check.update(self._tables)

    def _look_after(self, game_id: int, now: float) -> None:
        """Check a table, and drop it if it is idle or at fault: one table's fault must stop no other."""
        try:
            stays = self._check(game_id, now)
        except CannotWrite:
            raise
        except NoSuchGame:
            if game_id in self._tables:
                self._tables[game_id][0].announce_deletion()
            stays = False
        except Exception as error:
            # It is tried again at every beat, which must not fill the log.
            if self._faults.get(game_id) != repr(error):
                log.exception("table %d cannot go on", game_id)
            self._faults[game_id] = repr(error)
            stays = False
        self._to_read.discard(game_id)
        self._to_check.discard(game_id)
        if not stays and game_id in self._tables:
            self._tables.pop(game_id)[1].cancel()

    def _check(self, game_id: int, now: float) -> bool:
        """Bring a table up to date, and say whether it should stay in memory."""
        if game_id not in self._tables:
            self._open(game_id)
        hosted, task = self._tables[game_id]
        if task.done():
            task.result()  # which raises what it raised
        if game_id in self._to_read:
            hosted.catch_up()
        hosted.check(self._online, now)
        soon = hosted.check_at < now + 3 * BEAT_EVERY
        return not hosted.table.saved.finished and (soon or not hosted.idle)

    def _open(self, game_id: int) -> None:
        def check_soon(_: object = None) -> None:
            self._to_check.add(game_id)
            self._woken.set()

        table = Table.open(self._store, SERVER, game_id)
        hosted = HostedTable(table, self._home, self._clock, self._tell)
        hosted.runner.subscribe(check_soon)
        task = asyncio.create_task(hosted.runner.run())
        task.add_done_callback(check_soon)
        self._tables[game_id] = hosted, task

    async def _sleep_until(self, moment: float) -> None:
        async def alarm() -> None:
            await self._clock.sleep(max(0, moment - self._clock.time()))
            self._woken.set()

        task = asyncio.create_task(alarm())
        try:
            await self._woken.wait()
        finally:
            task.cancel()
