"""Waiting out another program's lock on the store, before there is any screen to keep alive."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from .database import Locked

T = TypeVar("T")

RETRY_EVERY = 0.25  # seconds


def once_unlocked(use_the_store: Callable[[], T], before_waiting: Callable[[], object]) -> T:
    """Try for as long as the store is locked. `before_waiting` is called if the first try fails."""
    with suppress(Locked):
        return use_the_store()
    before_waiting()
    while True:
        time.sleep(RETRY_EVERY)
        with suppress(Locked):
            return use_the_store()
