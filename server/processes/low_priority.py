"""Runs a generator in a child process that gives way to every visitor."""

import os
import pickle
import signal
import socket
import time
import traceback
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NoReturn, TypeVar

from ..machine.lifeline import signal_on_activity

T = TypeVar("T")

NICENESS = 10  # a tenth of the usual share. With less, a busy machine would finish no review at all
AUTOGROUP_TRIES, BETWEEN_TRIES = 20, 0.11  # Linux lets the unprivileged make ten such changes a second


def at_low_priority(thoughts: Iterable[T]) -> Iterator[T]:
    """Yield each thought that differs from the last. They must take no lock, which would be held too long."""
    (reading, writing), (lifeline, their_lifeline) = os.pipe(), socket.socketpair()
    if (pid := os.fork()) == 0:
        os.close(reading)
        lifeline.close()
        _think(thoughts, writing, their_lifeline)
    os.close(writing)
    their_lifeline.close()
    with lifeline, os.fdopen(reading, "rb") as pipe:
        with suppress(EOFError):
            while True:
                yield pickle.load(pipe)
        if status := os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]):
            raise ChildProcessError(f"the thinking ended with status {status}")


def _think(thoughts: Iterable[object], writing: int, lifeline: socket.socket) -> NoReturn:
    try:
        signal_on_activity(lifeline.fileno(), signal.SIGKILL)
        give_way_to_everybody()
        last = None
        with os.fdopen(writing, "wb") as pipe:
            for thought in thoughts:
                if thought != last:
                    pickle.dump(last := thought, pipe)
                    pipe.flush()
        os._exit(0)
    except Exception:
        traceback.print_exc()
    finally:
        os._exit(1)


def give_way_to_everybody() -> None:
    """Lower this process's priority for good, which needs no privilege.

    Where Linux groups processes by session, as it does outside a control group for the CPU, it first shares
    the CPU between sessions. Each visitor has their own, so a nice process would get as much as any of them.
    """
    os.setsid()
    for _ in range(AUTOGROUP_TRIES):
        try:
            Path("/proc/self/autogroup").write_text(str(NICENESS))
            break
        except BlockingIOError:
            time.sleep(BETWEEN_TRIES)
        except OSError:
            break  # there are no such groups
    os.nice(NICENESS)
