"""What the server tells a visitor's process as it starts."""

from msgspec import Struct

from ..saves.home import Home
from .limits import Limits

REFUSED = 2  # a process's exit status if the table could not be joined


class Visit(Struct, frozen=True):
    key: str  # its fingerprint, or nothing
    guest_key: str  # what the store is to call them if they are not remembered
    address: str
    suggested_name: str
    home: Home
    limits: Limits
    ssh_command: str  # how a friend reaches this server
    environ: dict[str, str] = {}
    code: str | None = None  # of the table to go straight to
