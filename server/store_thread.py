"""Uses the store for the process that carries SSH, which must never wait for its lock."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from ..saves.store import Store

T = TypeVar("T")


class StoreThread:
    def __init__(self, path: Path) -> None:
        self._path = path
        # Logins use the default thread, and must not queue behind a wait for the store.
        self._thread = ThreadPoolExecutor(1)

    async def run(self, use: Callable[[Store], T]) -> T:
        def run() -> T:
            store = Store(self._path)
            with closing(store.database):
                return use(store)

        return await asyncio.get_running_loop().run_in_executor(self._thread, run)
