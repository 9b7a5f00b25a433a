"""The processes in which the web's bots think."""

import os
from concurrent.futures import Executor, ProcessPoolExecutor
from multiprocessing import get_context

from ..machine.lifeline import end_with_the_parent

PROCESSES = 2
NICENESS = 5


def forked_pool() -> Executor:
    """Its processes share this one's memory, and end with it."""
    pool = ProcessPoolExecutor(PROCESSES, get_context("fork"), _begin)
    pool.submit(int).result()  # which is when it forks
    return pool


def _begin() -> None:
    os.nice(NICENESS)
    end_with_the_parent()
