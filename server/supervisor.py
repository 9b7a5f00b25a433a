"""Starts the worker, and starts it again whenever it ends or stops answering."""

import asyncio
import socket
import time
from collections.abc import Awaitable, Callable

from .logs import log
from .processes.launcher import CannotStart, Process
from .services import Services
from .worker.pulse import until_silent

# In seconds. The wait doubles for as long as the worker keeps ending early.
FIRST_WAIT, LONGEST_WAIT = 0.25, 8.0
HEALTHY_AFTER = 2.0


async def keep_the_worker_running(services: Services) -> None:
    await keep_running("the worker", lambda: _run_once(services))


async def keep_running(name: str, run_once: Callable[[], Awaitable[str]]) -> None:
    """`run_once` runs a process, and says how it ended."""
    wait = FIRST_WAIT
    while True:
        began = time.monotonic()
        try:
            outcome = await run_once() or "it was killed"
        except (OSError, CannotStart) as error:
            outcome = str(error)
        wait = FIRST_WAIT if time.monotonic() > began + HEALTHY_AFTER else min(2 * wait, LONGEST_WAIT)
        log.warning("%s has ended, and is started again: %s", name, outcome)
        await asyncio.sleep(wait)


async def _run_once(services: Services) -> str:
    (link, their_link), (pulse, their_pulse) = socket.socketpair(), socket.socketpair()
    with link, pulse:
        with their_link, their_pulse:
            process = await services.launcher.start_worker(services.home, their_link, their_pulse)
        log.info("shared tables are run by process %d", process.pid)
        watchdog = asyncio.create_task(_kill_when_silent(process, pulse))
        try:
            await services.hub.serve_worker(*await asyncio.open_connection(sock=link.dup()))
        finally:
            link.close()  # which tells the worker to end
            watchdog.cancel()
            outcome = await process.stop()
    return outcome


async def _kill_when_silent(worker: Process, pulse: socket.socket) -> None:
    await until_silent(pulse)
    log.warning("the worker, process %d, has stopped answering", worker.pid)
    worker.kill()
