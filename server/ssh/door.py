"""Who may come in: the host's lists are of keys, and they apply to the players whose keys those are."""

import asyncio
from contextlib import suppress

from ...play.people import admission
from ...saves.database import StoreError
from ...saves.hosted.people import keys
from ...saves.store import Store
from ..hub import Hub
from ..keys.lists import BLOCKED, KeyLists
from ..store_thread import StoreThread

CHECK_EVERY = 0.5  # seconds


class Door:
    def __init__(self, store: StoreThread, lists: KeyLists) -> None:
        self._store, self.lists = store, lists

    async def member_with(self, words: str, address: str) -> int:
        """The player whose pass this is, if they are enrolled or have a listed key. Otherwise `BadInput`."""

        def find(store: Store) -> int:
            player = admission.known_by_pass(store, address, words)
            self.lists.check(store, player, address)
            return player

        return await self._store.run(find)

    async def keep_out_the_blocked(self, hub: Hub) -> None:
        """End the sessions of anyone with a blocked key, whichever way they came in."""

        def owners(store: Store) -> set[int | None]:
            return {keys.owner(store.database, key) for key in blocked}

        while True:
            await asyncio.sleep(CHECK_EVERY)
            if hub.players and (blocked := self.lists.blocked.fingerprints()):
                with suppress(StoreError):
                    hub.send_away(await self._store.run(owners), blocked, f"tabletui: {BLOCKED}.")
