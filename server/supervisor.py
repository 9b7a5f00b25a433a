"""Starts the worker, and starts it again whenever it ends."""

import asyncio
import socket
import time

from .launcher import CannotStart
from .logs import log
from .services import Services

# In seconds. The wait doubles for as long as the worker keeps ending early.
FIRST_WAIT, LONGEST_WAIT = 0.25, 8.0
HEALTHY_AFTER = 2.0


async def keep_the_worker_running(services: Services) -> None:
    wait = FIRST_WAIT
    while True:
        began = time.monotonic()
        try:
            outcome = await _run_once(services) or "it was killed"
        except (OSError, CannotStart) as error:
            outcome = str(error)
        wait = FIRST_WAIT if time.monotonic() > began + HEALTHY_AFTER else min(2 * wait, LONGEST_WAIT)
        log.warning("the worker has ended, and is started again: %s", outcome)
        await asyncio.sleep(wait)


async def _run_once(services: Services) -> str:
    ours, theirs = socket.socketpair()
    with ours:
        with theirs:
            process = await services.launcher.start_worker(services.home, theirs)
        log.info("shared tables are run by process %d", process.pid)
        await services.hub.serve_worker(*await asyncio.open_connection(sock=ours.dup()))
    return await process.stop()
