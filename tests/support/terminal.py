"""A real process on a real pseudo-terminal, whose screen pyte reads."""

import fcntl
import os
import re
import select
import signal
import struct
import subprocess
import sys
import termios
import time
from pathlib import Path

import pyte
import pytest

TABLETUI = str(Path(sys.executable).with_name("tabletui"))
UP, DOWN, RIGHT, LEFT, ENTER = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\r"
REDRAW = "\x0c"
ESCAPE = "\x1b[27u"  # kitty's spelling. A bare ESC is Alt, if a busy app reads it together with the next key
# The app ignores a move that is made within 0.2 s of seeing new dice, cards or turns. So wait for the screen
# that shows them, and then this long. A busy machine can only make that longer.
PAST_THE_GUARD = 0.25
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's own calls")
# pyte would print part of these.
KITTY_KEYBOARD = re.compile(rb"\x1b\[[<>]\d*u")


def environment(home, **more):
    plain = {"PATH": os.environ["PATH"], "HOME": str(home), "TERM": "xterm-256color", "LANG": "C.UTF-8"}
    return plain | {"TABLETUI_HOME": str(home), "TABLETUI_PLUGINS": "off"} | more


def run(home, *arguments, environ=(), **options):
    """Run a command that needs no terminal."""
    command = [TABLETUI, *map(str, arguments)]
    options.setdefault("stdin", None if "input" in options else subprocess.DEVNULL)
    return subprocess.run(
        command,
        env=environment(home, **dict(environ)),
        capture_output=True,
        text=True,
        timeout=120,
        **options,
    )


class Screen:
    """What a terminal would show, and every byte that made it."""

    def __init__(self, size):
        self.grid = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.grid)
        self.raw, self._parsed, self._text = bytearray(), 0, ""

    @property
    def text(self):
        self._parse()
        return self._text

    def _parse(self):
        if self._parsed != len(self.raw):
            self._stream.feed(KITTY_KEYBOARD.sub(b"", bytes(self.raw[self._parsed :])))
            self._parsed, self._text = len(self.raw), "\n".join(self.grid.display)

    def wipe(self):
        """Forget what is shown, so that `is_whole` tells when all of it has been sent again."""
        self._parse()
        self.grid.buffer.clear()

    @property
    def is_whole(self):
        self._parse()
        return sum(map(len, self.grid.buffer.values())) == self.grid.lines * self.grid.columns


class Terminal(Screen):
    def __init__(self, home, *arguments, command=(TABLETUI,), size=(80, 24), before=None, **environ):
        super().__init__(size)
        self.master, slave = os.openpty()
        self.resize(*size)

        def take_over():
            fcntl.ioctl(0, termios.TIOCSCTTY, 0)
            if before:
                before()

        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            [*command, *map(str, arguments)],
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env=environment(home, **environ),
            start_new_session=True,
            preexec_fn=take_over,
        )
        os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.send_signal(signal.SIGKILL)
        self.process.wait()
        self.hang_up()

    def hang_up(self):
        if self.master is not None:
            os.close(self.master)
            self.master = None

    def resize(self, columns, rows):
        self._parse()  # what came before was drawn for the old size
        self.grid.resize(rows, columns)
        self.set_size(columns, rows)

    def set_size(self, columns, rows):
        """Resize the terminal, for a caller that reads `raw` and never `text`."""
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def send(self, keys):
        os.write(self.master, keys if isinstance(keys, bytes) else keys.encode())

    def read(self, seconds):
        """Return the next bytes, or none if nothing comes in time."""
        try:
            data = os.read(self.master, 65536) if select.select([self.master], [], [], seconds)[0] else b""
        except OSError:
            data = b""
        self.raw += data
        return data

    def settle(self, quiet=0.3):
        """Read until nothing more comes, and return how many bytes did."""
        before = len(self.raw)
        while self.read(quiet):
            pass
        return len(self.raw) - before

    def wait_for(self, pattern, seconds=20):
        return self.until(lambda: re.search(pattern, self.text), repr(pattern), seconds)

    def wait_for_screen(self, text):
        self.until(lambda: self.text == text, f"this:\n{text}\n")

    def redrawn(self):
        """The screen, once every key so far has been answered: keys are taken in order."""
        self.wipe()
        self.send(REDRAW)
        self.until(lambda: self.is_whole, "every cell")
        return self.text

    def until(self, find, what, seconds=20):
        deadline = time.monotonic() + seconds
        while not (found := find()):
            assert time.monotonic() < deadline, f"never saw {what} on:\n{self.text}"
            self.read(0.05)
        return found

    def press(self, keys, then):
        """Look at the screen for a moment, as a person would, then press keys and wait for their effect."""
        self.settle(PAST_THE_GUARD)
        self.send(keys)
        return self.wait_for(then)

    def exit_status(self, seconds=10):
        deadline = time.monotonic() + seconds
        while self.process.poll() is None and time.monotonic() < deadline:
            self.read(0.02) if self.master is not None else time.sleep(0.02)
        if self.master is not None:
            self.settle(0.05)
        return self.process.poll()
