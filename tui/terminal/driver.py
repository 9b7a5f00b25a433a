"""Textual's driver, made fit for odd terminals and slow links."""

import os
import re
import select
import signal
import sys
import time
from contextlib import suppress
from io import TextIOWrapper

from textual.drivers.linux_driver import LinuxDriver

from .decoder import ESCAPE_WAIT, InputDecoder

# Beside what Textual asks of kitty's protocol, ask where each key is on a US keyboard.
KITTY_FLAGS = {"\x1b[>25u": "\x1b[>29u"}
CURSOR_MOVE = re.compile(r"\x1b\[\d+;\d+H")


class TerminalDriver(LinuxDriver):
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
        if self._writer_thread and not self._writer_thread.is_alive():
            # The terminal must still be restored after a crash in that thread.
            with suppress(OSError):
                os.write(1, data.encode())
            return
        # Textual ends every update by placing the cursor, even one that has changed nothing.
        if data != self._cursor:
            if move := CURSOR_MOVE.fullmatch(data, data.rfind("\x1b")):
                self._cursor = move[0]
            super().write(KITTY_FLAGS.get(data, data))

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
            for event in decoder.feed(data, time.monotonic()):
                self.process_message(event)


def stop_until_resumed() -> None:
    """Stop the whole job, as the terminal would at Ctrl+Z. With no shell to resume it, nothing happens."""
    handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
    os.killpg(0, signal.SIGTSTP)
    signal.signal(signal.SIGTSTP, handler)
