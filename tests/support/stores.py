from tabletui.saves.database import PATIENCE
from tabletui.saves.store import Store


def connection_of(store):
    """The SQLite connection that the store hands to each of its transactions."""
    with store.database.transaction() as sql:
        return sql


def quick_store(path, patience=PATIENCE):
    """A store that does not wait for the disk at each save. Only a power cut could tell."""
    store = Store(path, patience)
    connection_of(store).execute("PRAGMA synchronous = OFF")
    return store
