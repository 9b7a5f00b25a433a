"""Has Linux signal a process when the server has gone.

A process that is stopped or stuck cannot see its link close, and a server that is killed cannot end it.
"""

import fcntl
import os
import signal
import sys


def signal_on_activity(connection: int, number: signal.Signals) -> None:
    """Have this process sent a signal whenever a socket's other end writes to it, or closes."""
    if sys.platform == "linux":
        fcntl.fcntl(connection, fcntl.F_SETOWN, os.getpid())
        fcntl.fcntl(connection, fcntl.F_SETSIG, number)
        fcntl.fcntl(connection, fcntl.F_SETFL, fcntl.fcntl(connection, fcntl.F_GETFL) | os.O_ASYNC)
