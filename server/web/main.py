"""The web's process."""

import asyncio
import gc
import os
import socket
from collections.abc import Sequence

from ..logs import log_to_stderr
from ..machine import this_process
from ..worker.pulse import answer_in_a_thread
from .options import WebOptions
from .pool import Pool

PROCESS_NAME = "tabletui-web"
IDLE_SECONDS = 75  # before a connection that asks for nothing is closed
FILES_A_STREAM = 4  # a browser has other connections beside it
# The collector stops every page while it walks the open games, and pages leave it little to find. So it waits
# for this many more objects, and every third time looks at the old ones, where closed sessions lie.
COLLECT_AFTER = 100_000, 0, 0


def serve_pages(
    options: WebOptions, hub: socket.socket, pulse: socket.socket, listeners: Sequence[int]
) -> int:
    """Run until the server has gone."""
    os.setsid()
    this_process.set_name(PROCESS_NAME)
    log_to_stderr()
    this_process.allow_open_files(FILES_A_STREAM * options.limits.streams)
    pool = Pool()  # before there is any thread, store or browser's connection for it to inherit
    asyncio.run(_serve(options, hub, pulse, listeners, pool))
    return 0


async def _serve(
    options: WebOptions, hub: socket.socket, pulse: socket.socket, listeners: Sequence[int], pool: Pool
) -> None:
    # Imported after the fork, or the bots would keep a copy of whatever memory the pages then wrote to.
    from aiohttp import web

    from .app import make_app
    from .site import Site

    gc.freeze()
    gc.set_threshold(*COLLECT_AFTER)
    answering = answer_in_a_thread(pulse)
    app = make_app(Site(options, hub, pool.run))
    runner = web.AppRunner(app, handler_cancellation=True, keepalive_timeout=IDLE_SECONDS, access_log=None)
    await runner.setup()
    for listener in listeners:
        await web.SockSite(runner, socket.socket(fileno=listener), backlog=socket.SOMAXCONN).start()
    await asyncio.to_thread(answering.join)
