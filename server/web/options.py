"""What the server tells the web's process. This needs none of the `club` extra."""

from ipaddress import IPv4Network, IPv6Network
from pathlib import Path

from msgspec import Struct

from ...play.link import Allowance, Arrival
from ...saves.home import Home


class WebFlags(Struct, frozen=True):
    """What the host asked for."""

    port: int
    public_url: str = ""  # with no path
    proxies: tuple[IPv4Network | IPv6Network, ...] = ()  # whose word on a visitor's address is believed


class WebLimits(Struct, frozen=True):
    """A visitor is a player who is signed in, or else an address."""

    body_bytes: int = 8192
    body_seconds: float = 10
    requests: int = 500  # from a visitor, in `request_seconds`
    request_seconds: float = 10
    newcomers: int = 60  # from an address, in `newcomer_seconds`. A classroom shares one
    newcomer_seconds: float = 600
    sessions_a_player: int = 12  # tables and other pages that are kept open for them
    streams: int = 1000
    streams_a_player: int = 8
    streams_an_address: int = 120


class WebOptions(Struct, frozen=True):
    flags: WebFlags
    home: Home
    names: frozenset[str]  # the host names that mean this server
    arrival: Arrival  # what is the same for every visitor
    allowance: Allowance
    keys_file: Path | None
    blocked_file: Path
    limits: WebLimits = WebLimits()
