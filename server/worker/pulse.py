"""How the server tells that the worker is still running: it sends a byte, and the worker sends it back."""

import asyncio
import socket
import threading
from contextlib import suppress

ASK_EVERY = 0.5  # seconds
MOST_UNANSWERED = 12


def answer_in_a_thread(pulse: socket.socket) -> None:
    """The worker's end. A thread can answer while the event loop waits for a locked store."""

    def echo() -> None:
        with suppress(OSError):
            while question := pulse.recv(64):
                pulse.sendall(question)

    threading.Thread(target=echo, daemon=True).start()


async def until_silent(pulse: socket.socket) -> None:
    """The server's end. It counts questions and not seconds, so a pause of the whole machine is only one."""
    pulse.setblocking(False)
    unanswered = 0
    while unanswered < MOST_UNANSWERED:
        unanswered += 1
        with suppress(OSError):
            pulse.send(b"?")
        await asyncio.sleep(ASK_EVERY)
        with suppress(OSError):
            if pulse.recv(64):
                unanswered = 0
