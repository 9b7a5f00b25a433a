"""Textual's driver, made fit for odd terminals and slow links."""

import os
import re
import select
import signal
import sys
import time
from contextlib import suppress
from io import TextIOWrapper
from typing import Any

from textual.app import App
from textual.drivers.linux_driver import LinuxDriver
from textual.message import Message

from .decoder import ESCAPE_WAIT, InputDecoder

# Beside what Textual asks of kitty's protocol, ask where each key is on a US keyboard.
KITTY_FLAGS = {"\x1b[>25u": "\x1b[>29u"}
CURSOR_MOVE = re.compile(r"\x1b\[\d+;\d+H")


class TerminalDriver(LinuxDriver):
    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)  # pyright: ignore[reportUnknownMemberType]
        self._post = app.post_message

    def start_application_mode(self) -> None:
        self._cursor = ""  # the code that last moved it
        self._stop_asked, self._ask_to_stop = os.pipe()
        # Textual draws on stderr, which people send to a file.
        if isinstance(sys.__stdout__, TextIOWrapper):
            self._file = sys.__stdout__
            self._file.reconfigure(errors="replace")
        super().start_application_mode()

    def write(self, data: str) -> None:
        if data.startswith("\x1b]22;"):
            return  # the mouse pointer's shape, which old terminals answer with a beep
        # Textual ends every update by placing the cursor, even one that has changed nothing.
        if data != self._cursor:
            if move := CURSOR_MOVE.fullmatch(data, data.rfind("\x1b")):
                self._cursor = move[0]
            # Not through Textual's thread, since waking it costs more than writing does.
            with suppress(OSError):  # the terminal has gone, as the input will show
                self._file.write(KITTY_FLAGS.get(data, data))
                self._file.flush()

    def send_message(self, message: Message) -> None:
        """Textual would start a task for each."""
        self._post(message)

    def _sigcont_application(self, *_: object) -> None:
        """After a SIGSTOP, Textual would start again without stopping, and two threads would read keys."""
        if self._must_signal_resume:
            self.resume_application_mode()
        elif self._auto_restart:
            self._loop.call_soon_threadsafe(self._restart)

    def _restart(self) -> None:
        """A shell may have had the terminal meanwhile."""
        if self._key_thread and self._key_thread.is_alive():
            self.suspend_application_mode()
            self.resume_application_mode()

    def _enable_mouse_support(self) -> None:
        # Textual asks for every movement of the mouse, which fills a slow link. Nothing here hovers.
        self.write("\x1b[?1000h\x1b[?1006h")

    def disable_input(self) -> None:
        if self._key_thread and self._key_thread.is_alive():
            os.close(self._ask_to_stop)
            super().disable_input()
            os.close(self._stop_asked)
        else:
            super().disable_input()

    def _run_input_thread(self) -> None:
        """Textual's wakes ten times a second. It also catches its errors, and exits as if all were well."""
        decoder = InputDecoder()
        while True:
            patience = ESCAPE_WAIT if decoder.is_waiting else None
            ready, _, _ = select.select([self.fileno, self._stop_asked], [], [], patience)
            if self._stop_asked in ready:
                return
            data = b""
            if ready:
                with suppress(OSError):
                    data = os.read(self.fileno, 4096)
                if not data:
                    # At the end of input Textual spins for ever. Every move is saved, and
                    # there is no terminal left to restore.
                    os._exit(1)
            events = [*decoder.feed(data, time.monotonic())]
            for event in events:
                event.time = events[0].time  # or a stall here would let a held key past the guard
                self.process_message(event)


def stop_until_resumed() -> None:
    """Stop the whole job, as the terminal would at Ctrl+Z. With no shell to resume it, nothing happens."""
    handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
    os.killpg(0, signal.SIGTSTP)
    signal.signal(signal.SIGTSTP, handler)
