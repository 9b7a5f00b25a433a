"""The processes in which the web's bots think."""

import os
import signal
import threading
from concurrent.futures import Executor, ProcessPoolExecutor
from multiprocessing import get_context, parent_process

from ..lifeline import signal_on_activity

PROCESSES = 2
NICENESS = 5


def forked_pool() -> Executor:
    """Its processes share this one's memory, and end with it."""
    pool = ProcessPoolExecutor(PROCESSES, get_context("fork"), _begin)
    pool.submit(int).result()  # which is when it forks
    return pool


def _begin() -> None:
    parent = parent_process()
    assert parent

    def end_with_the_parent() -> None:
        parent.join()
        os._exit(0)

    os.nice(NICENESS)
    signal_on_activity(parent.sentinel, signal.SIGKILL)  # on Linux, even if this process is stopped
    threading.Thread(target=end_with_the_parent, daemon=True).start()
