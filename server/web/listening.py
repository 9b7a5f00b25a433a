"""The web's sockets, and the names by which browsers reach them. This needs none of the `club` extra."""

import socket
from collections.abc import Sequence
from urllib.parse import urlsplit

from ..logs import log
from .options import WebFlags


class Listening:
    def __init__(self, flags: WebFlags, hosts: Sequence[str], name: str) -> None:
        """Listen on these addresses. `name` is the one by which friends reach this machine."""
        self.sockets, port = list[socket.socket](), flags.port
        for host in hosts:
            found = socket.getaddrinfo(host or None, 0, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE)
            for family, address in dict.fromkeys((each[0], each[4][0]) for each in found):
                self.sockets.append(socket.create_server((address, port), family=family))
                port = self.sockets[0].getsockname()[1]  # the one that the system chose, if it was 0
        self.url = flags.public_url or f"http://{f'[{name}]' if ':' in name else name}:{port}"
        own = socket.gethostname()
        names = "localhost", own, f"{own}.local", name, *hosts, urlsplit(self.url).hostname or name
        self.names = frozenset(each.lower() for each in names)
        log.info("serving the web on port %d", port)
