"""Clearing up after visitors who had no key."""

from contextlib import closing, suppress
from pathlib import Path

from ...saves.database import StoreError
from ...saves.store import Store
from ..table.table import Table


def remove_guests(path: Path, key_prefix: str) -> list[int]:
    """Forget the guests whose key has this prefix. Return the tables at which a bot has taken over."""
    store, left = Store(path), list[int]()
    with closing(store.database):
        for player in store.players.with_key_like(key_prefix):
            for saved in store.games(player):
                if saved.shared and not saved.finished:
                    with suppress(StoreError):
                        table = Table.open(store, player, saved.id)
                        for seat in table.people:
                            table.resign(seat)
                        left.append(saved.id)
                store.delete(saved.id, player)
            store.players.forget(player)
    return left
