"""One SSH session: a pseudo-terminal, a process on it, and the bytes between that and the client."""

import asyncio
import fcntl
import os
import re
import socket
import struct
import termios
import time
from collections.abc import Callable
from contextlib import suppress

import asyncssh

from . import visitor
from .hub import send_news
from .launcher import Launcher
from .limits import TokenBucket
from .link import News

CLIENT_VARIABLES = (b"COLORTERM", b"NO_COLOR", b"LANG", b"LC_ALL", b"LC_CTYPE")
SAFE_VALUE = re.compile(r"[\w.@+-]{0,64}", re.ASCII)
CLOSED = -1  # in place of a descriptor; using it raises OSError
GRACE = 1.5  # seconds for a process to end by itself


class TerminalSession(asyncssh.SSHServerSession[bytes]):
    def __init__(
        self, launcher: Launcher, key: str, name: str, log: Callable[[str], None], drop: Callable[[str], None]
    ) -> None:
        self._launcher, self._limits = launcher, launcher.limits
        self._key, self._name, self._log, self._disconnect = key, name, log, drop
        self._loop = asyncio.get_running_loop()
        self._master = CLOSED
        self._link: asyncio.StreamWriter | None = None
        self._input_budget = TokenBucket(self._limits, time.monotonic())
        self._refusal: tuple[int, str] | None = None
        self._asked = self.playing = False
        self._ended = asyncio.Event()
        self.last_input_at = time.monotonic()
        self.stalled_since: float | None = None

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def shell_requested(self) -> bool:
        if self._channel.get_terminal_type() is None:
            self._refusal = 2, "playing needs a terminal; use 'ssh -t'"
        return self._first_request()

    def exec_requested(self, command: str) -> bool:
        self._refusal = 1, "this server runs no commands; connect without one to play"
        return self._first_request()

    def _first_request(self) -> bool:
        """A client could ask again on one channel, and get a process each time."""
        first, self._asked = not self._asked, True
        return first

    def subsystem_requested(self, subsystem: str) -> bool:
        self._log("refused: no SFTP or other subsystem")
        return False

    def session_started(self) -> None:
        if self._refusal:
            self._log(f"refused: {self._refusal[1]}")
            self._channel.write_stderr(f"tabletui: {self._refusal[1]}\r\n".encode())
            self._channel.exit(self._refusal[0])
        else:
            self._master, slave = os.openpty()
            os.set_blocking(self._master, False)
            self.terminal_size_changed(*self._channel.get_terminal_size())
            self._launcher.start_task(self._run_process(slave))

    async def _run_process(self, slave: int) -> None:
        """Run the visitor's process, and leave nothing of it behind."""
        launcher, who = self._launcher, visitor.Visitor(self._key, self._name, self._environ())
        ours, theirs = socket.socketpair()
        arguments = who, launcher.home, self._limits.open_tables, os.ttyname(slave), theirs
        process = launcher.forks.Process(target=visitor.play, args=arguments)
        try:
            with theirs:
                process.start()
            self.resume_writing()
            self._loop.add_reader(process.sentinel, self._ended.set)
            reader, self._link = await asyncio.open_connection(sock=ours)
            launcher.start_task(launcher.hub.serve(reader, self._link))
            self.playing = True
            await self._ended.wait()
            self._loop.remove_reader(process.sentinel)
            while process.exitcode is not None and self._forward_output():
                pass
            self._hang_up()
            await asyncio.to_thread(process.join, GRACE)
            if process.exitcode is None:
                process.kill()
                await asyncio.to_thread(process.join)
            if process.exitcode and not self._channel.is_closing():
                self._log(f"session crashed, with status {process.exitcode}")
        except OSError as error:
            self._disconnect(f"the server cannot start a session: {error.strerror}")
            ours.close()
        finally:
            self._hang_up()
            os.close(slave)
        self._channel.exit(int(process.exitcode != 0))
        self.playing = False
        await launcher.remove_if_guest(who.key)

    def _environ(self) -> dict[str, str]:
        sent = self._channel.get_environment_bytes()
        wanted = {name.decode(): sent[name].decode("latin-1") for name in CLIENT_VARIABLES if name in sent}
        wanted["TERM"] = self._channel.get_terminal_type() or ""
        return {name: value for name, value in wanted.items() if SAFE_VALUE.fullmatch(value)}

    def _hang_up(self) -> None:
        if self._master != CLOSED:
            self._loop.remove_reader(self._master)
            os.close(self._master)
            self._master = CLOSED

    def _forward_output(self) -> bool:
        with suppress(OSError):
            data = os.read(self._master, 65536)
            self._channel.write(data)  # pyright: ignore[reportUnknownMemberType]
            return bool(data)
        return False

    def ask_to_exit(self, farewell: str) -> None:
        """Have the app restore the terminal and say why."""
        if self._link:
            send_news(self._link, News(farewell=farewell))

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        self.last_input_at = time.monotonic()
        if not self._input_budget.spend(len(data), self.last_input_at):
            rate = self._limits.input_bytes_a_second
            self._disconnect(f"too much input: the limit is {rate} bytes a second")
            return
        # Keys that a stuck process has no room for are dropped.
        with suppress(OSError):
            os.write(self._master, data)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        limits = self._limits
        if width > limits.columns or height > limits.rows:
            self._disconnect(f"the window is too large: the limit is {limits.columns}x{limits.rows}")
        elif self._input_budget.spend(32, time.monotonic()):
            with suppress(OSError, ValueError):
                size = struct.pack("HHHH", height or 24, width or 80, 0, 0)
                fcntl.ioctl(self._master, termios.TIOCSWINSZ, size)

    def pause_writing(self) -> None:
        """The client is behind, so the process must wait for it."""
        self.stalled_since = time.monotonic()
        if self._master != CLOSED:
            self._loop.remove_reader(self._master)

    def resume_writing(self) -> None:
        self.stalled_since = None
        if self._master != CLOSED:
            self._loop.add_reader(self._master, self._forward_output)

    def eof_received(self) -> bool:
        self._ended.set()
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self._ended.set()
