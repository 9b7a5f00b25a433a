"""Who may come in: the host's lists are of keys, and they apply to the players whose keys those are."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

from ...core.game import BadInput
from ...play.admission import BLOCKED
from ...saves.database import Database, StoreError
from ...saves.hosted import keys, passes
from ...saves.hosted.codes import Guesser
from ..hub import Hub
from .authorized_keys import AuthorizedKeys
from .blocked_keys import BlockedKeys

T = TypeVar("T")

CHECK_EVERY = 0.5  # seconds


class Door:
    def __init__(self, store_path: Path, members: AuthorizedKeys | None, blocked: BlockedKeys) -> None:
        self._store_path, self.members, self.blocked = store_path, members, blocked
        # Logins use the default thread, and must not queue behind a wait for the store.
        self._thread = ThreadPoolExecutor(1)

    async def member_with(self, words: str, address: str) -> int:
        """The player whose pass this is, if one of their keys is listed. Otherwise raise `BadInput`."""

        def find(database: Database) -> tuple[int, list[str]]:
            player = passes.owner(database, Guesser(address, ""), words)
            return player, keys.keys_of(database, player)

        player, own_keys = await self._read(find)
        if self.members and all(self.members.refusal(key, address) for key in own_keys):
            raise BadInput("none of that player's keys is listed")
        return player

    async def keep_out_the_blocked(self, hub: Hub) -> None:
        """End the sessions of anyone with a blocked key, whichever way they came in."""

        def owners(database: Database) -> set[int | None]:
            return {keys.owner(database, key) for key in blocked}

        while True:
            await asyncio.sleep(CHECK_EVERY)
            if not hub.is_empty and (blocked := self.blocked.fingerprints()):
                with suppress(StoreError):
                    hub.send_away(await self._read(owners), blocked, f"tabletui: {BLOCKED}.")

    async def _read(self, read: Callable[[Database], T]) -> T:
        def run() -> T:
            with closing(Database(self._store_path)) as database:
                return read(database)

        return await asyncio.get_running_loop().run_in_executor(self._thread, run)
