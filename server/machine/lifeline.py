"""Ends a process when the one that started it has gone.

A process that is stopped or stuck cannot see its link close, and a parent that is killed cannot end it.
"""

import os
import signal
import sys
import threading

if sys.platform == "linux":  # matches use this module too, and they run on Windows
    import fcntl


def signal_on_activity(connection: int, number: signal.Signals) -> None:
    """Have Linux send this process a signal whenever a socket's other end writes to it, or closes."""
    if sys.platform == "linux":
        fcntl.fcntl(connection, fcntl.F_SETOWN, os.getpid())
        fcntl.fcntl(connection, fcntl.F_SETSIG, number)
        fcntl.fcntl(connection, fcntl.F_SETFL, fcntl.fcntl(connection, fcntl.F_GETFL) | os.O_ASYNC)


def end_with_the_parent() -> None:
    """Call this in a pool's worker, which would otherwise wait for work for ever if its parent is killed."""
    from multiprocessing import parent_process

    parent = parent_process()
    assert parent

    def wait_and_exit() -> None:
        parent.join()
        os._exit(1)

    if sys.platform == "linux":
        signal_on_activity(parent.sentinel, signal.SIGKILL)  # which works even if this process is stopped
    threading.Thread(target=wait_and_exit, daemon=True).start()
