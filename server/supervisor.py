"""Starts the worker and the web's process, and starts either again whenever it ends or stops answering."""

import asyncio
import socket
import time
from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from ..saves.home import Home
from .logs import log
from .processes.launcher import CannotStart, Launcher, Process
from .services import Services
from .web.options import WebOptions
from .worker.pulse import until_silent

# In seconds. The wait doubles for as long as the process keeps ending early.
FIRST_WAIT, LONGEST_WAIT = 0.25, 8.0
HEALTHY_AFTER = 2.0
IMPORTS_TAKE = 60  # at most, for the web on a slow machine


class Child(NamedTuple):
    name: str
    duty: str  # for the log, before its id
    job: Home | WebOptions
    follow: Callable[[asyncio.StreamReader, asyncio.StreamWriter], Awaitable[None]]  # its link, until it ends
    listeners: Sequence[socket.socket] = ()
    seconds_to_start: float = 0  # in which it need not answer


async def keep_the_worker_running(services: Services) -> None:
    worker = Child("the worker", "shared tables are run", services.home, services.hub.serve_worker)
    await _keep_running(services.launcher, worker)


async def keep_the_web_running(
    services: Services, options: WebOptions, listeners: Sequence[socket.socket]
) -> None:
    """Run the web's process. Its sockets stay open here, so browsers wait while it is replaced."""
    await _keep_running(
        services.launcher,
        Child("the web", "pages are served", options, services.hub.serve_web, listeners, IMPORTS_TAKE),
    )


async def _keep_running(launcher: Launcher, child: Child) -> None:
    wait = FIRST_WAIT
    while True:
        began = time.monotonic()
        try:
            outcome = await _run_once(launcher, child) or "it was killed"
        except (OSError, CannotStart) as error:
            outcome = str(error)
        wait = FIRST_WAIT if time.monotonic() > began + HEALTHY_AFTER else min(2 * wait, LONGEST_WAIT)
        log.warning("%s has ended, and is started again: %s", child.name, outcome)
        await asyncio.sleep(wait)


async def _run_once(launcher: Launcher, child: Child) -> str:
    (link, their_link), (pulse, their_pulse) = socket.socketpair(), socket.socketpair()
    with link, pulse:
        with their_link, their_pulse:
            process = await launcher.start_own(child.job, their_link, their_pulse, *child.listeners)
        log.info("%s by process %d", child.duty, process.pid)
        watchdog = asyncio.create_task(_kill_when_silent(child, process, pulse))
        try:
            await child.follow(*await asyncio.open_connection(sock=link.dup()))
        finally:
            link.close()  # which tells it to end
            pulse.close()
            watchdog.cancel()
            outcome = await process.stop()
    return outcome


async def _kill_when_silent(child: Child, process: Process, pulse: socket.socket) -> None:
    await until_silent(pulse, child.seconds_to_start)
    log.warning("%s, process %d, has stopped answering", child.name, process.pid)
    process.kill()
