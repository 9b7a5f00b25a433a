"""Clearing up after visitors who are not remembered."""

import asyncio
import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from ..core.game import BadInput
from ..play.table.table import Table
from ..saves.database import CannotWrite, StoreError
from ..saves.hosted import tables
from ..saves.players import GUEST
from ..saves.store import Store
from .hub import Hub
from .logs import log

RETRY_SECONDS = 1


class Guests:
    def __init__(self, store_path: Path, hub: Hub) -> None:
        self._store_path, self._hub = store_path, hub
        self._this_run = GUEST + secrets.token_hex(4)
        # Logins use the default threads, and must not queue behind a wait for the store.
        self._thread = ThreadPoolExecutor(1)

    def new_key(self) -> str:
        return self._this_run + secrets.token_hex(8)

    async def remove(self, key: str | None) -> None:
        """Remove one guest, or with no key those of earlier runs. Keep trying until the store allows it."""
        loop, changed_tables = asyncio.get_running_loop(), set[int]()
        for attempt in count():
            try:
                await loop.run_in_executor(self._thread, self._remove, key, changed_tables)
                break
            except CannotWrite as error:
                if attempt == 0:
                    log.warning("clearing up after guests must wait: %s", str(error).splitlines()[0])
                await asyncio.sleep(RETRY_SECONDS)
            except StoreError as error:
                log.error("a guest's games could not be deleted: %s", error)
                break
        if changed_tables:
            self._hub.announce_soon(changed_tables)

    def _remove(self, key: str | None, changed_tables: set[int]) -> None:
        store = Store(self._store_path)
        with closing(store.database):
            players = set(store.players.with_key_like(key or GUEST))
            if key is None:
                players -= set(store.players.with_key_like(self._this_run))
            for player in players:
                changed_tables.update(saved.id for saved in tables.invitations(store, player))
                for saved in store.games(player):
                    if saved.shared and not saved.finished:
                        changed_tables.add(saved.id)
                        _resign(store, player, saved.id)
                    with suppress(BadInput):  # as for a damaged game, from which nobody can resign
                        store.delete(saved.id, player)
                store.players.forget(player)


def _resign(store: Store, player: int, game_id: int) -> None:
    try:
        table = Table.open(store, player, game_id)
        for seat in table.people:
            table.resign(seat)
    except CannotWrite:
        raise
    except (StoreError, BadInput):
        pass  # the game is damaged, or has just been deleted
