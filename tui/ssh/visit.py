"""What the server tells a visitor's process as it starts."""

from msgspec import Struct

from ...saves.home import Home


class Visit(Struct, frozen=True):
    key: str
    suggested_name: str
    environ: dict[str, str]
    home: Home
    open_tables: int
