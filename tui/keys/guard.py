"""Stops a held key, or a burst of keys on a slow link, from playing a turn that nobody has looked at."""

import time


class KeyGuard:
    def __init__(self, quiet: float) -> None:
        self._quiet = quiet
        self._last_key: float | None = None

    @property
    def is_up(self) -> bool:
        return self._last_key is not None

    def put_up(self, since: float) -> None:
        self._last_key = since

    def lets_through(self) -> bool:
        """Ask for each key that would make a move. The first after a quiet spell brings the guard down."""
        now = time.monotonic()
        too_soon = self._last_key is not None and now - self._last_key < self._quiet
        self._last_key = now if too_soon else None
        return not too_soon
