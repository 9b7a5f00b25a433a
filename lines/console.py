"""Lines in and out. Output is only ever appended, and left for the terminal to wrap."""

import asyncio
import codecs
import os
import re
import sys
import threading
from collections import deque
from collections.abc import Generator
from contextlib import contextmanager, suppress

from .speech import speakable

LONGEST_LINE = 1000  # characters; the rest is dropped
END_OF_INPUT, ERASE_LINE, ERASE = "\x04", "\x15", ("\x7f", "\b")
ESCAPE_SEQUENCE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|O.|.)?")


class Console:
    def __init__(self) -> None:
        self.sees_typing = False  # whether it can tell that a line is half typed
        self.lines = deque[str]()  # typed, and not yet taken
        self.has_ended = False
        self._typed = self._last_letter = ""
        self._decode = codecs.getincrementaldecoder("utf-8-sig")("replace").decode
        self._reading: asyncio.Future[bytes] | None = None

    @property
    def is_typing(self) -> bool:
        return bool(self._typed)

    def say(self, *lines: str) -> None:
        """The product's own words, with any symbol turned into a word."""
        for line in lines:
            self.quote(speakable(line))

    def quote(self, line: str) -> None:
        """Text just as it is, such as what somebody wrote."""
        if line:
            print(line, flush=True)

    @contextmanager
    def watching_the_typing(self) -> Generator[None]:
        """Do a terminal's echoing ourselves. Nothing else can tell that news would break into a line."""
        import termios
        import tty

        before = termios.tcgetattr(0)
        tty.setcbreak(0, termios.TCSANOW)
        self.sees_typing = True
        try:
            yield
        finally:
            self.sees_typing = False
            with suppress(termios.error):  # the terminal may have gone
                termios.tcsetattr(0, termios.TCSANOW, before)

    async def hear(self, interruption: asyncio.Event) -> None:
        """Take in some input, unless the interruption comes first."""
        self._reading = self._reading or _read_in_a_thread()
        interrupted = asyncio.ensure_future(interruption.wait())
        try:
            await asyncio.wait([self._reading, interrupted], return_when=asyncio.FIRST_COMPLETED)
        finally:
            interrupted.cancel()
        if self._reading.done():
            data, self._reading = self._reading.result(), None
            for letter in ESCAPE_SEQUENCE.sub("", self._decode(data)) if data else END_OF_INPUT:
                self._take(letter)

    def _take(self, letter: str) -> None:
        after_return, self._last_letter = self._last_letter == "\r", letter
        if letter == END_OF_INPUT:
            self.has_ended = True
            if self._typed:
                self._end_line()
        elif letter == "\r" or (letter == "\n" and not after_return):
            self._end_line()
        elif letter in (*ERASE, ERASE_LINE):
            kept = self._typed[:-1] if letter in ERASE else ""
            self._echo("\b \b" * (len(self._typed) - len(kept)))
            self._typed = kept
        elif letter >= " " and len(self._typed) < LONGEST_LINE:
            self._typed += letter
            self._echo(letter if letter.isprintable() else "")

    def _end_line(self) -> None:
        self.lines.append(self._typed.strip())
        self._typed = ""
        self._echo("\n")

    def _echo(self, text: str) -> None:
        if self.sees_typing:
            print(text, end="", flush=True)


def _read_in_a_thread() -> "asyncio.Future[bytes]":
    """Read some input. asyncio cannot wait on a file or Windows's console, and its threads delay an exit."""
    loop = asyncio.get_running_loop()
    result: asyncio.Future[bytes] = loop.create_future()

    def read() -> None:
        data = b""
        with suppress(OSError):
            data = os.read(sys.stdin.fileno(), 4096)
        with suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(result.set_result, data)

    threading.Thread(target=read, daemon=True).start()
    return result
