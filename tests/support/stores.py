from contextlib import closing
from functools import cache

from tabletui.saves.database import PATIENCE
from tabletui.saves.store import Store


def connection_of(store):
    """The SQLite connection that the store hands to each of its transactions."""
    with store.database.transaction() as sql:
        return sql


@cache
def _empty_store():
    store = Store(None)
    with closing(store.database):
        return connection_of(store).serialize()


def quick_store(path, patience=PATIENCE):
    """A store that does not wait for the disk at each save. Only a power cut could tell.

    A new one is a copy, since making the tables would take longer than most tests do.
    """
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(_empty_store())
    store = Store(path, patience)
    connection_of(store).execute("PRAGMA synchronous = OFF")
    return store
