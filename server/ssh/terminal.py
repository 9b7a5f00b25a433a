"""One SSH session: a pseudo-terminal, a process on it, and the bytes between that and the client."""

import asyncio
import re
import socket
import time
import tty
from collections.abc import Callable
from contextlib import closing
from typing import Any

import asyncssh
from msgspec.structs import replace

from ...lines.console import END_OF_INPUT
from ..hub import send_news
from ..link import News
from ..processes.launcher import FULL, CannotStart, Process, explain
from ..services import Services
from ..visitor.visit import Visit
from .input_limiter import InputLimiter
from .pty import Pty

CLIENT_VARIABLES = (b"COLORTERM", b"NO_COLOR", b"LANG", b"LC_ALL", b"LC_CTYPE")
SAFE_VALUE = re.compile(r"[\w.@+-]{0,64}", re.ASCII)
COMMAND = re.compile(
    r"\s*(?P<plain>plain\b)?\s*(?P<join>join(?:\s+(?P<code>.*?))?)?\s*", re.IGNORECASE | re.DOTALL
)
LONGEST_COMMAND = 64
PAUSE_AT_BYTES = 64 * 1024  # of unsent output, at which the app must wait for the client
PAUSE_SECONDS = 0.05


def unsent_bytes(connection: asyncssh.SSHServerConnection) -> int:
    """What waits for the socket. asyncssh sets no bound, if a client with a large window reads slowly."""
    transport: Any = getattr(connection, "_transport", None)
    return transport.get_write_buffer_size() if transport else 0


class TerminalSession(asyncssh.SSHServerSession[bytes]):
    def __init__(self, services: Services, visit: Visit, log: Callable[[str], None]) -> None:
        self._services, self._limits = services, services.limits
        self._visit, self._log = visit, log
        # By this, somebody who has just left is known again.
        self._identity = visit.arrival.key or visit.arrival.address
        self._unanswered_since: float | None = None
        self._pty: Pty | None = None
        self._link: asyncio.StreamWriter | None = None
        self._refusal: tuple[int, str] | None = None
        self._asked = self._hung_up = False
        self._ended = asyncio.Event()
        self.input = InputLimiter(self._limits)
        self.last_input_at = time.monotonic()
        self.stalled_since: float | None = None

    @property
    def playing(self) -> bool:
        return self._link is not None

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def shell_requested(self) -> bool:
        if self._channel.get_terminal_type() is None:
            if not self._visit.plain:
                self._refusal = 2, "playing needs a terminal; use 'ssh -t', or the command 'plain'"
            self._visit = replace(self._visit, has_a_terminal=False)
        return self._first_request()

    def exec_requested(self, command: str) -> bool:
        """A command only chooses the face and a table, or asks what waits. Nothing is ever run."""
        if command.strip().lower() == "status" and not self._asked:
            self._visit = replace(self._visit, status=True, plain=True)
            return self.shell_requested()
        found = COMMAND.fullmatch(command[:LONGEST_COMMAND])
        if not (found and (found["plain"] or found["join"])):
            advice = (
                "connect without one to play, or with 'join CODE', 'plain', 'plain join CODE' or 'status'"
            )
            self._refusal = 1, f"this server runs no commands; {advice}"
        elif found["join"] and not found["code"]:
            self._refusal = 2, "join needs the table's code, as in 'join K7M2QD'"
        elif not self._asked:
            self._visit = replace(self._visit, code=found["code"], plain=bool(found["plain"]))
            return self.shell_requested()
        return self._first_request()

    def _first_request(self) -> bool:
        """Accept only a channel's first request, or a client could get a process for each."""
        first, self._asked = not self._asked, True
        return first

    def subsystem_requested(self, subsystem: str) -> bool:
        self._log("refused: no SFTP or other subsystem")
        return False

    def session_started(self) -> None:
        if self._services.strain.refuses(self._identity, time.monotonic()):
            self._refusal = self._refusal or (1, FULL.format("processor time"))
        if self._refusal:
            self._refuse(*self._refusal)
            return
        try:
            self._pty = Pty(*self._allowed_size(*self._channel.get_terminal_size()[:2]))
            if not self._visit.has_a_terminal:
                tty.setraw(self._pty.slave.fileno())  # so that bytes pass as through a pipe
        except OSError as error:
            self._refuse(1, explain(error))
        else:
            self._services.start_task(self._run(self._pty))

    def _refuse(self, status: int, reason: str) -> None:
        self._log(f"refused: {reason}")
        if not self._channel.is_closing():
            self._channel.write_stderr(f"tabletui: {reason}\r\n".encode())
            self._channel.exit(status)

    async def _run(self, pty: Pty) -> None:
        """Run the visitor's process, and leave nothing of it behind."""
        try:
            with closing(pty):
                process = await self._start_process(pty)
                copying = asyncio.create_task(self._copy_output(pty))
                await self._ended.wait()
                copying.cancel()
        except (OSError, CannotStart) as error:
            self._refuse(1, explain(error))
            return
        finally:
            self._pty = self._link = self.stalled_since = None
        outcome = await process.stop()
        number, _, reason = outcome.partition(" ")
        status = int(number) if number.isdecimal() else 1
        if number.isdecimal() and reason:
            self._log(f"refused: {reason}")
        elif status and not (self._hung_up or self._channel.is_closing()):
            self._log(f"session crashed, with status {outcome or 'unknown: it was killed'}")
        self._channel.exit(status)
        if not self._visit.status:
            self._services.strain.note_departure(self._identity, time.monotonic())

    async def _start_process(self, pty: Pty) -> Process:
        services = self._services
        visit = replace(self._visit, environ=self._environ())
        ours, theirs = socket.socketpair()
        with theirs, pty.slave:
            reader, link = await asyncio.open_connection(sock=ours)
            # The hub closes our end once the other is closed, whether or not a process ever had it.
            services.start_task(services.hub.serve(reader, link, visit.arrival.key, self._log))
            process = await services.launcher.start(visit, pty.slave.fileno(), theirs)
        self._link = link
        return process

    def _environ(self) -> dict[str, str]:
        sent = self._channel.get_environment_bytes()
        wanted = {name.decode(): sent[name].decode("latin-1") for name in CLIENT_VARIABLES if name in sent}
        wanted["TERM"] = self._channel.get_terminal_type() or ""
        return {name: value for name, value in wanted.items() if SAFE_VALUE.fullmatch(value)}

    async def _copy_output(self, pty: Pty) -> None:
        channel, connection = self._channel, self._channel.get_extra_info("connection")
        while (data := await pty.read()) and not channel.is_closing():
            channel.write(data)  # pyright: ignore[reportUnknownMemberType]
            if self._unanswered_since is not None:
                now = time.monotonic()
                self._services.strain.note_answer(str(id(self)), now - self._unanswered_since, now)
                self._unanswered_since = None
            while channel.get_write_buffer_size() + unsent_bytes(connection) > PAUSE_AT_BYTES:
                self.stalled_since = self.stalled_since or time.monotonic()
                await asyncio.sleep(PAUSE_SECONDS)
            self.stalled_since = None
        self._ended.set()

    def ask_to_exit(self, farewell: str) -> None:
        """Have the app restore the terminal and say why."""
        if self._link:
            send_news(self._link, News(farewell=farewell))

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        self.last_input_at = self._unanswered_since = time.monotonic()
        if self._pty:
            self._pty.write(self.input.feed(data, self.last_input_at, unread=len(self._pty.unwritten)))

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._pty:
            self._pty.resize(*self._allowed_size(width, height))

    def _allowed_size(self, columns: int, rows: int) -> tuple[int, int]:
        """The size within the limits. A client that does not know its own sends zeros."""
        return min(columns or 80, self._limits.columns), min(rows or 24, self._limits.rows)

    def eof_received(self) -> bool:
        if self._pty and self._visit.plain:
            self._pty.write(END_OF_INPUT.encode())  # so that the lines before it are answered first
        else:
            self._hung_up = True  # which ends the process however it can, and is no crash
            self._ended.set()
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self._ended.set()
