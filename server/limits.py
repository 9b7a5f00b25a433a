"""What the server allows."""

from msgspec import Struct

from ..play.link import Allowance


class Limits(Struct, frozen=True):
    connections: int = 0  # 0 is as many as the machine's memory holds
    connections_an_address: int = 60  # a classroom shares one address
    login_seconds: float = 120
    idle_seconds: float = 3600
    stalled_seconds: float = 30  # how long a client may leave its output unread
    unread_bytes: int = 256 * 1024
    columns: int = 300
    rows: int = 100
    input_bytes_a_second: int = 2048
    input_burst: int = 8192
    flood_seconds: float = 15  # how long a client may go on sending too much
    allowance: Allowance = Allowance()
