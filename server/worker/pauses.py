"""Measures how long the machine was paused: asleep, suspended, or too busy to run the worker."""

from collections.abc import Callable

from ...play.table.clock import Clock

# In seconds.
TICK = 0.125
LONGEST_GAP = 2 * TICK  # between two readings of the time, when nothing is wrong


class PauseMeter:
    """It reads the time at every tick, and takes a long gap for a pause. It touches no disk."""

    def __init__(self, clock: Clock) -> None:
        self.seconds = 0.0  # paused, and not yet given back to the players
        self._clock, self._read_at = clock, clock.time()

    def read_time(self) -> float:
        """Return the time, having counted every pause before it."""
        now = self._clock.time()
        if now - self._read_at > LONGEST_GAP:
            # The pause began somewhere in the gap, and the doubt goes to the players.
            self.seconds += now - self._read_at
        self._read_at = now
        return now

    async def run(self, on_pause: Callable[[], object]) -> None:
        while True:
            await self._clock.sleep(TICK)
            self.read_time()
            if self.seconds:
                on_pause()
