"""A bot's process, which can neither keep us waiting, fill our memory, nor outlive us."""

import os
import select
import signal
import subprocess
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE

from .protocol import LONGEST_LINE

GRACE = 1.0  # seconds in which a bot may exit by itself
STDERR_KEPT = 4096  # bytes
# The keeper leads the bot's process group, and kills all of it once its own input closes. The system
# closes that when we end, even by `kill -9`, which no handler of ours could answer.
KEEPER = "trap '' HUP INT TERM; read line; kill -s KILL 0"


class BotProcess:
    def __init__(self, program: Path, environ: Mapping[str, str] | None) -> None:
        """Start the program in its own folder, or raise `OSError`. With no `environ`, it has ours."""
        self._keeper = subprocess.Popen(
            ["/bin/sh", "-c", KEEPER], stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, process_group=0
        )
        try:
            self._bot = bot = subprocess.Popen(
                [program],
                stdin=PIPE,
                stdout=PIPE,
                stderr=PIPE,
                bufsize=0,
                cwd=program.parent,
                env=environ,
                process_group=self._keeper.pid,
            )
        except OSError:
            self._keeper.communicate()
            raise
        assert bot.stdin and bot.stdout and bot.stderr
        self._input, self._output, self._errors = bot.stdin, bot.stdout, bot.stderr
        os.set_blocking(self._input.fileno(), False)
        self._unended = [self._output, self._errors]
        self._unsent = b""
        self.unread = b""  # of its standard output
        self.stderr = b""  # the end of it

    @property
    def status(self) -> int | None:
        """Its exit status, or minus the signal that killed it. None while it runs."""
        return self._bot.poll()

    @property
    def has_hung_up(self) -> bool:
        return self._output not in self._unended

    def send(self, data: bytes) -> None:
        """Write what its pipe has room for. The rest goes while we wait for it."""
        self._unsent += data
        try:
            self._unsent = self._unsent[self._input.write(self._unsent) or 0 :]
        except BrokenPipeError:
            self._unsent = b""

    def read_line(self, seconds: float) -> bytes | None:
        """Its next line, or None if time runs out or its output ends. A line that is too long is cut."""
        deadline = time.monotonic() + seconds
        while b"\n" not in self.unread and len(self.unread) <= LONGEST_LINE:
            left = deadline - time.monotonic()
            if self.has_hung_up or left < 0:
                # If it was we who were held up, the answer is waiting.
                self.pump(0)
                if b"\n" not in self.unread:
                    return None
            else:
                self.pump(left)
        line, _, self.unread = self.unread.partition(b"\n")
        return line

    def pump(self, seconds: float) -> None:
        """Wait until one of its pipes is ready, and move what can be moved."""
        poll = select.poll()
        for pipe in self._unended:
            poll.register(pipe, select.POLLIN)
        if self._unsent:
            poll.register(self._input, select.POLLOUT)
        ready = dict(poll.poll(1000 * seconds))
        for pipe in [pipe for pipe in self._unended if pipe.fileno() in ready]:
            if not (data := pipe.read(LONGEST_LINE)):
                self._unended.remove(pipe)
            elif pipe is self._errors:
                self.stderr = (self.stderr + data)[-STDERR_KEPT:]
            elif len(self.unread) <= LONGEST_LINE:
                self.unread += data
        if self._unsent:
            self.send(b"")

    def wait(self, seconds: float) -> int | None:
        """Give it time to exit, keep its last words, and return its status."""
        deadline = time.monotonic() + seconds
        while self.status is None and time.monotonic() < deadline:
            self.pump(0.005)
        self.pump(0)
        return self.status

    def kill(self) -> None:
        """End it, and all that it started. Another thread may call this, to cut a wait short."""
        # Until the keeper has been waited for, its number cannot be given to another group.
        if self._keeper.returncode is None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._keeper.pid, signal.SIGKILL)
        self._bot.kill()  # which may have left the group

    def close(self) -> int | None:
        """End its input, and then it. Return its status, or None if it had to be killed."""
        if self._input.closed:
            return self.status
        self._unsent = b""
        self._input.close()
        status = self.wait(GRACE)
        self.kill()
        self._bot.wait()
        self._keeper.communicate()
        self._unended.clear()
        self._output.close()
        self._errors.close()
        return status
