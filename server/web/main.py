"""The web's process. Its standard input is a socket, on which the server sends its options, and no more."""

import asyncio
import gc
import pickle
import resource
import signal
import socket
import sys
from collections.abc import Sequence
from contextlib import suppress

from ..logs import log_to_stderr
from ..processes.lifeline import signal_on_activity
from ..worker.pulse import answer_in_a_thread
from .options import WebOptions

IDLE_SECONDS = 75  # before a connection that asks for nothing is closed
FILES_A_STREAM = 4  # a browser has other connections beside it


def main() -> None:
    options, hub, pulse, *listeners = pickle.load(sys.stdin.buffer)
    signal_on_activity(0, signal.SIGKILL)
    answer_in_a_thread(socket.socket(fileno=pulse))
    log_to_stderr()
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError):
        wanted = max(soft, FILES_A_STREAM * options.limits.streams)
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))
    asyncio.run(_serve(options, hub, listeners))


async def _serve(options: WebOptions, hub: int, listeners: Sequence[int]) -> None:
    # Not at the top, since each process that thinks for a bot imports this module too.
    from aiohttp import web

    from .app import make_app
    from .site import Site

    app = make_app(Site(options, socket.socket(fileno=hub)))
    runner = web.AppRunner(app, handler_cancellation=True, keepalive_timeout=IDLE_SECONDS, access_log=None)
    await runner.setup()
    for listener in listeners:
        await web.SockSite(runner, socket.socket(fileno=listener), backlog=socket.SOMAXCONN).start()
    gc.freeze()
    await asyncio.get_running_loop().sock_recv(_unblocked(sys.stdin.fileno()), 1)  # until the server has gone


def _unblocked(descriptor: int) -> socket.socket:
    connection = socket.socket(fileno=descriptor)
    connection.setblocking(False)
    return connection


if __name__ == "__main__":
    main()
