"""Textual's driver, made fit for odd terminals and slow links."""

import os
import select
import time
from contextlib import suppress

from textual.drivers.linux_driver import LinuxDriver

from .decoder import ESCAPE_WAIT, InputDecoder
from .screen_diff import ScreenDiff


class TerminalDriver(LinuxDriver):
    def start_application_mode(self) -> None:
        self.screen_diff = ScreenDiff()
        super().start_application_mode()

    def write(self, data: str) -> None:
        if data.startswith("\x1b]22;"):
            return  # the mouse pointer's shape, which old terminals answer with a beep
        # Textual repaints from a widget's left edge, often twice, and restates every colour.
        if data := self.screen_diff.trimmed(data):
            super().write(data)

    def _enable_mouse_support(self) -> None:
        # Textual asks for every movement of the mouse, which fills a slow link. Nothing here hovers.
        self.write("\x1b[?1000h\x1b[?1006h")

    def run_input_thread(self) -> None:
        decoder = InputDecoder()
        while not self.exit_event.is_set():
            data = b""
            if select.select([self.fileno], [], [], ESCAPE_WAIT)[0]:
                with suppress(OSError):
                    data = os.read(self.fileno, 4096)
                if not data:
                    # At the end of input Textual spins for ever. Every move is saved, and
                    # there is no terminal left to restore.
                    os._exit(1)
            for event in decoder.feed(data, time.monotonic()):
                self.process_message(event)
