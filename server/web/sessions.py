"""What is kept for a player while they have a page open: a client, any table, and the streams that wait.

The player is at the server for as long as that lasts. A browser closes its stream when its tab is hidden.
"""

import asyncio
import secrets
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from aiohttp import web

from ...core.description import Choice
from ...core.game import GameFault
from ...play.client import Client
from ...play.shared.chat import Message
from ...play.table.pace import seconds_a_step
from ...play.table.runner import TableRunner
from ...play.table.table import Table
from ...play.values import StoreError
from ..logs import log
from .board import Scene
from .history import History

BUSY_SHARE = 0.4  # of a core
# In seconds.
MEASURE_LOAD_EVERY = 2
CLOCK_TOLERANCE = 2  # by which a page's countdown may be out
# How long a session stays open:
AFTER_A_REQUEST = 10  # for its stream to come
AFTER_A_STREAM = 3  # for the next page's
WITH_NO_SCRIPT = 300  # and so no stream: as long as the longest live turn
# A stream:
BEAT_EVERY = 10  # says something this often, so that the browser can tell that it is cut off
STREAM_LASTS = 50  # is then opened afresh, so that a phone which has vanished is soon away
BETWEEN_EVENTS = 0.25  # so that a burst of changes makes few pages


class LoadMeter:
    """Whether this process has lately had little CPU to spare."""

    def __init__(self) -> None:
        self._since, self._cpu_then, self._is_busy = time.monotonic(), time.process_time(), False

    def is_busy(self) -> bool:
        if (seconds := time.monotonic() - self._since) > MEASURE_LOAD_EVERY:
            self._is_busy = time.process_time() - self._cpu_then > BUSY_SHARE * seconds
            self._since, self._cpu_then = time.monotonic(), time.process_time()
        return self._is_busy


class Session:
    def __init__(self, client: Client, on_close: Callable[[], object], *, is_the_lobbys: bool) -> None:
        """Away from a table, the version changes only on the player's own news, or in the lobby on any."""
        self.client, self._on_close, self._is_the_lobbys = client, on_close, is_the_lobbys
        self.runner: TableRunner | None = None
        self.hints: tuple[int, list[Choice]] = -1, []  # with the revision that they are for
        self.messages: Sequence[Message] = ()  # at a shared table
        self._history: History | None = None
        self._scene: Scene | None = None
        self.why_watching = ""  # for the table's next page to say
        self.has_no_script = False
        self.streams = set[asyncio.Event]()
        self._name, self._changes, self._closed = secrets.token_hex(4), 0, False
        self._state: list[object] = []
        self._due = 0.0
        self._running: asyncio.Task[None] | None = None
        self._closing = asyncio.get_running_loop().call_later(AFTER_A_REQUEST, self.close)

    @property
    def version(self) -> str:
        """A page that was made at another version is out of date."""
        return f"{self._name}-{self._changes}"

    def sit_at(self, table: Table, load: LoadMeter) -> None:
        settings = self.client.settings
        self.runner = self.client.runner(table, lambda: seconds_a_step(settings.values.pace, remote=True))
        self.runner.subscribe(partial(self._look_for_changes, self.runner, load))
        self.catch_up()
        self._run(self.runner)

    def _run(self, runner: TableRunner) -> None:
        self._running = asyncio.create_task(runner.run())
        self._running.add_done_callback(partial(self._note_any_fault, runner))

    def try_again(self) -> None:
        assert self.runner and self._running
        self.runner.wake()
        if self._running.done():
            self._run(self.runner)

    def scene(self, runner: TableRunner) -> Scene:
        view, acts = runner.table.view(runner.presence.viewer), runner.awaits_a_choice
        if self._scene is None or (self._scene.view, self._scene.acts) != (view, acts):
            self._scene = Scene(runner.table.game, view, acts=acts)
        return self._scene

    def history(self, runner: TableRunner) -> History:
        if self._history is None or self._history.viewer != runner.presence.viewer:
            self._history = History(runner.table, runner.presence.viewer)
        return self._history

    def catch_up(self) -> None:
        """Read the table's game, clock and talk, at its start and whenever there is news."""
        assert self.runner
        if (table := self.runner.table).saved.shared:
            with suppress(StoreError), table.store.database.transaction():
                self.runner.presence.read_the_clock()
                self.messages = self.client.chat(table).messages()
        self.runner.catch_up()

    def hear(self, farewell: str | None, personal: bool) -> None:
        """After a farewell the browser asks again, and is told if it is no longer welcome."""
        if farewell:
            self.close()
        elif self.runner:
            self.catch_up()
        elif personal or self._is_the_lobbys:
            self.changed()

    def changed(self) -> None:
        self._changes += 1
        for stream in self.streams:
            stream.set()

    def _look_for_changes(self, runner: TableRunner, load: LoadMeter) -> None:
        """Much of a table's news changes nothing on its page, such as that a full clock has begun to run."""
        table, presence, saved = runner.table, runner.presence, runner.table.saved
        # A bot's steps are half of all pages, so a busy process shows its turn only once that is over.
        is_skipped = table.bot_to_move and load.is_busy()
        progress = (table.turn, table.view(None).turns_played) if is_skipped else saved.revision
        state: list[object] = [progress, saved.names, runner.failure, runner.deleted, presence.covered]
        due, now = 0.0, time.time()
        if saved.shared:
            state += presence.away, presence.watchers, self.messages
            with suppress(StoreError):
                state += [saved.finished and self.client.lobby.has_a_rematch(table)]
            due = now + left.seconds if (left := presence.time_left(now)) else 0
        if state != self._state or abs(due - self._due) > CLOCK_TOLERANCE:
            self._state, self._due = state, due
            self.changed()

    def stay_open(self, *, after_a_stream: bool = False) -> None:
        self._closing.cancel()
        if not self.streams:
            seconds = WITH_NO_SCRIPT if self.has_no_script else AFTER_A_REQUEST
            seconds = AFTER_A_STREAM if after_a_stream else seconds
            self._closing = asyncio.get_running_loop().call_later(seconds, self.close)

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            if self._running:
                self._running.cancel()
            self.changed()
            self._on_close()

    async def stream(self, request: web.Request) -> web.StreamResponse:
        """Send the version, now and whenever it changes. The browser then asks for the page itself."""
        headers = {"Content-Type": "text/event-stream", "X-Accel-Buffering": "no"}
        response, woken = web.StreamResponse(headers=headers), asyncio.Event()
        self.streams.add(woken)
        self.has_no_script = False
        self.stay_open()
        try:
            with suppress(ConnectionError):
                await response.prepare(request)
                with suppress(TimeoutError):
                    async with asyncio.timeout(STREAM_LASTS):
                        await self._send_versions(response, woken)
                await response.write(b"event: again\ndata:\n\n")
        finally:
            self.streams.remove(woken)
            self.stay_open(after_a_stream=True)
        return response

    async def _send_versions(self, response: web.StreamResponse, woken: asyncio.Event) -> None:
        loop = asyncio.get_running_loop()
        while not self._closed:
            woken.clear()
            await response.write(f"data: {self.version}\n\n".encode())
            next_at, beat = loop.time() + BETWEEN_EVENTS, loop.call_later(BEAT_EVERY, woken.set)
            await woken.wait()
            beat.cancel()
            if (wait := next_at - loop.time()) > 0:
                await asyncio.sleep(wait)

    def _note_any_fault(self, runner: TableRunner, running: asyncio.Task[None]) -> None:
        if not running.cancelled() and (error := running.exception()):
            log.error("a game on the web cannot go on", exc_info=error)
            runner.failure = GameFault("Something went wrong, which is in the host's log. Your game is safe.")
            self.changed()
