"""Logs each bad file in the server's `components/` folder. Sessions only skip them."""

import asyncio
from pathlib import Path

from ..play.house_variants import HouseVariants
from .logs import log

CHECK_EVERY = 2  # seconds


async def log_bad_components(folder: Path) -> None:
    """Watch the folder, and log each version of a bad file once."""
    variants, logged = HouseVariants(folder), set[tuple[Path, int]]()
    while True:
        problems = await asyncio.to_thread(variants.problems)
        for (path, _), problem in (each for each in problems.items() if each[0] not in logged):
            log.warning("the components file %r is skipped: %s", path.name, problem)
        logged = set(problems)
        await asyncio.sleep(CHECK_EVERY)
