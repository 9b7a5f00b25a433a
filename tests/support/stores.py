def connection_of(store):
    """The SQLite connection that the store hands to each of its transactions."""
    with store.database.transaction() as sql:
        return sql
