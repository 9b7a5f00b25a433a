"""What the server tells a visitor's process as it starts."""

from msgspec import Struct

from ...play.link import Arrival
from ...saves.home import Home
from ..limits import Limits


class Visit(Struct, frozen=True):
    arrival: Arrival
    suggested_name: str
    home: Home
    limits: Limits
    blocked: frozenset[str]  # the fingerprints of the keys that the host keeps out
    pass_given: str = ""  # to log in. It may have been replaced since
    environ: dict[str, str] = {}
    code: str | None = None  # of the table to go straight to
    plain: bool = False  # whether they asked for plain lines
    status: bool = False  # whether they asked only which tables wait for them
    has_a_terminal: bool = True

    @property
    def is_in_lines(self) -> bool:
        """As far as can be told before their settings are read."""
        return self.plain or self.environ.get("TERM") == "dumb"
