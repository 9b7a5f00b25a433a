"""Starts and ends processes through the fork server: the server's own, and visitors' if there is room."""

import asyncio
import errno
import os
import pickle
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

from ...saves.home import Home
from ..logs import log
from ..machine.places import Places
from ..visitor.visit import Visit
from ..web.options import WebOptions
from .study_job import Job

GRACE = 1.5  # seconds for a process to end by itself
# Only what Python needs to run as the server does, and an outside bot to find its interpreter.
HOST_VARIABLES = (
    "TABLETUI_PLUGINS",
    "HOME",
    "LANG",
    "LC_ALL",
    "LC_CTYPE",
    "LD_LIBRARY_PATH",
    "PATH",
    "PYTHONHOME",
    "TZ",
)
# numpy and Textual read these as they are imported. `cli/process.py` sets them for play at home.
LIBRARY_SETTINGS = {"OPENBLAS_NUM_THREADS": "1", "TEXTUAL_FPS": "240"}
LIBRARY_SETTINGS["MALLOC_ARENA_MAX"] = "1"  # or glibc gives each thread a heap of its own
FULL = "the server is full: it is short of {}; try again later"
SHORTAGES = {
    errno.EMFILE: "files",
    errno.ENFILE: "files",
    errno.EAGAIN: "processes",
    errno.ENOMEM: "memory",
    errno.ENOSPC: "terminals",
}


class CannotStart(Exception):
    """The message is for the visitor."""


def explain(error: OSError | CannotStart) -> str:
    """Tell a visitor why they have no session."""
    if isinstance(error, CannotStart):
        return str(error)
    if error.errno in SHORTAGES:
        return FULL.format(SHORTAGES[error.errno])
    return f"the server cannot start a session: {error.strerror}; try again"


class Process:
    """It does not depend on the fork server once it has begun."""

    def __init__(self, pid: int, status: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.pid = pid
        # Its exit status or a traceback, or nothing if it was killed.
        self.outcome = asyncio.create_task(self._read_outcome(status, writer))

    async def _read_outcome(self, status: asyncio.StreamReader, writer: asyncio.StreamWriter) -> str:
        try:
            return (await status.read()).decode()
        finally:
            writer.close()

    async def stop(self) -> str:
        """Kill it, unless it ends soon by itself. Return the outcome."""
        await asyncio.wait([self.outcome], timeout=GRACE)
        self.kill()
        return await self.outcome

    def kill(self) -> None:
        if not self.outcome.done():
            with suppress(ProcessLookupError):
                os.kill(self.pid, signal.SIGKILL)


class Launcher:
    def __init__(self) -> None:
        self._places = Places()
        self._admitting, self._forking = asyncio.Lock(), asyncio.Lock()
        self._start_fork_server()
        # Wait for its imports now, so that the first visitor does not.
        if not self._requests.recv(16):
            raise OSError("the process that starts visitors' sessions did not start")

    def close(self) -> None:
        self._requests.close()
        self._fork_server.kill()
        self._fork_server.wait()

    async def start(self, visit: Visit, terminal: int, link: socket.socket) -> Process:
        # One at a time, so that each check for room counts everyone who came before.
        async with self._admitting:
            await self._places.until_few_are_starting()
            if resource := await self._places.shortage(in_lines=visit.is_in_lines):
                raise CannotStart(FULL.format(resource))
            async with self._forking:
                process = await self._fork(visit, link.fileno(), terminal)
            self._places.give(process.pid, in_lines=visit.is_in_lines)
            process.outcome.add_done_callback(lambda _: self._places.free(process.pid))
            return process

    async def start_own(self, job: Home | WebOptions | Job, *sockets: socket.socket) -> Process:
        """One of the server's own processes, for which there is always room."""
        async with self._forking:
            return await self._fork(job, *(each.fileno() for each in sockets))

    async def _fork(self, job: Visit | Home | WebOptions | Job, *descriptors: int) -> Process:
        if self._fork_server.poll() is not None:
            log.warning("the fork server has died, and is started again")
            self._start_fork_server()
        ours, theirs = socket.socketpair()
        with ExitStack() as on_failure:
            with theirs:
                status, writer = await asyncio.open_connection(sock=ours)
                on_failure.callback(writer.close)
                writer.write(pickle.dumps(job))
                descriptors = theirs.fileno(), *descriptors
                socket.send_fds(self._requests, [bytes([len(descriptors)])], descriptors)
            try:
                pid = int(await status.readline())
            except (ValueError, ConnectionError):
                raise CannotStart("the server could not start a session; try again") from None
            if pid < 0:
                raise OSError(-pid, os.strerror(-pid))
            on_failure.pop_all()
        return Process(pid, status, writer)

    def _start_fork_server(self) -> None:
        environ = {name: os.environ[name] for name in HOST_VARIABLES if name in os.environ}
        self._requests, theirs = socket.socketpair()
        with theirs:
            self._fork_server = subprocess.Popen(
                [sys.executable, "-P", "-m", f"{__package__}.forkserver"],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                env=environ | LIBRARY_SETTINGS | {"PYTHONPATH": os.pathsep.join(_import_path())},
                start_new_session=True,  # out of reach of the host's Ctrl+C
            )


def _import_path() -> list[str]:
    """The server's own, without the working directory, which `python -m` adds."""
    try:
        working_directory = Path.cwd()
    except FileNotFoundError:
        working_directory = None
    return [entry for entry in sys.path if Path(entry).is_absolute() and Path(entry) != working_directory]
