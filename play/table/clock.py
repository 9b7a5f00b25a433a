"""Time, as a runner is handed it."""

import asyncio
import time


class Clock:
    """The real one. A test's stands in for it, and plays a slow game in no time."""

    def now(self) -> float:
        return time.monotonic()

    def time(self) -> float:
        """Seconds since 1970, for what is stored. Unlike `now`, it may jump."""
        return time.time()

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
