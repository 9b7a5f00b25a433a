"""What the server allows."""

from msgspec import Struct


class Limits(Struct, frozen=True):
    connections: int = 120
    connections_an_address: int = 60  # a classroom shares one address
    login_seconds: float = 30
    idle_seconds: float = 3600
    stalled_seconds: float = 30  # how long a client may leave its output unread
    unread_bytes: int = 256 * 1024
    columns: int = 300
    rows: int = 100
    input_bytes_a_second: int = 2048
    input_burst: int = 8192
    open_tables: int = 20  # a player's unfinished games


class TokenBucket:
    """Limits a client's input to a steady rate, with room for a burst."""

    def __init__(self, limits: Limits, now: float) -> None:
        self._limits, self._left, self._at = limits, float(limits.input_burst), now

    def spend(self, amount: int, now: float) -> bool:
        refilled = self._left + (now - self._at) * self._limits.input_bytes_a_second
        self._left, self._at = min(self._limits.input_burst, refilled) - amount, now
        return self._left >= 0
