"""Uses the store for the process that carries SSH, which must never wait for its lock."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import TypeVar

from ..saves import write_ahead
from ..saves.database import Database, StoreError
from ..saves.store import Store
from .logs import log

T = TypeVar("T")

FOLD_IN_EVERY = 1.0  # seconds


class StoreThread:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._store: Store | None = None
        # Logins use the default thread, and must not queue behind a wait for the store.
        self._thread = ThreadPoolExecutor(1)

    async def run(self, use: Callable[[Store], T]) -> T:
        def run() -> T:
            self._store = self._store or Store(self._path)
            return use(self._store)

        return await asyncio.get_running_loop().run_in_executor(self._thread, run)

    @asynccontextmanager
    async def writing_ahead(self) -> AsyncGenerator[None]:
        """Meanwhile the store has a write-ahead log, if its disk suits one."""
        if why := write_ahead.why_unsuitable(self._path):
            log.warning("the store has no write-ahead log, so a crowd will be slower: %s", why)
        # A server that was killed has left one, and its folder may have been moved since.
        has_a_log = await self._try(write_ahead.end if why else write_ahead.begin)
        keeping = None if why else asyncio.create_task(self._keep_the_log(has_a_log))
        try:
            yield
        finally:
            if keeping:
                keeping.cancel()
            await self._try(write_ahead.end)

    async def _keep_the_log(self, has_begun: bool) -> None:
        while True:
            await asyncio.sleep(FOLD_IN_EVERY)
            has_begun = await self._try(write_ahead.fold_in if has_begun else write_ahead.begin) or has_begun

    async def _try(self, step: Callable[[Database], None]) -> bool:
        """Say whether the step worked. The store is sound either way, so a failure costs only speed."""
        with suppress(StoreError):
            await self.run(lambda store: step(store.database))
            return True
        return False
