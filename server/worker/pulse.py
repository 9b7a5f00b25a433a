"""How the server tells that a process is still running: it sends a byte, and the process sends it back."""

import asyncio
import socket
import threading
from contextlib import suppress

ASK_EVERY = 0.5  # seconds
MOST_UNANSWERED = 12


def answer_in_a_thread(pulse: socket.socket) -> threading.Thread:
    """Echo the pulse until the server hangs up. A thread can do so while the loop waits for the store."""

    def echo() -> None:
        with suppress(OSError):
            while question := pulse.recv(64):
                pulse.sendall(question)

    thread = threading.Thread(target=echo, daemon=True)
    thread.start()
    return thread


async def until_silent(pulse: socket.socket, seconds_to_start: float = 0) -> None:
    """Return when the process stops answering. Counting questions, not seconds, forgives a paused machine."""
    pulse.setblocking(False)
    unanswered = -seconds_to_start / ASK_EVERY
    while unanswered < MOST_UNANSWERED:
        unanswered += 1
        with suppress(OSError):
            pulse.send(b"?")
        await asyncio.sleep(ASK_EVERY)
        with suppress(OSError):
            if pulse.recv(64):
                unanswered = 0
