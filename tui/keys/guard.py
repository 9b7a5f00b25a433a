"""Stops a held key, or a burst of keys on a slow link, from playing a turn that nobody has looked at."""


class KeyGuard:
    def __init__(self, quiet: float) -> None:
        self._quiet = quiet
        self._quiet_since: float | None = None

    def arm(self, at: float) -> None:
        self._quiet_since = at

    def allows(self, pressed_at: float) -> bool:
        """Ask for each key that would make a move. The first after a quiet spell disarms the guard."""
        if self._quiet_since is not None and pressed_at - self._quiet_since < self._quiet:
            self._quiet_since = max(self._quiet_since, pressed_at)
            return False
        self._quiet_since = None
        return True
