"""The server's side of the web: it holds the listening sockets, and keeps the web's process running.

Connections wait in those sockets while the process is replaced. This needs none of the `club` extra.
"""

import asyncio
import pickle
import socket
import subprocess
import sys
from collections.abc import Sequence
from urllib.parse import urlsplit

from ...core.game import BadInput
from ...play.link import Arrival
from ..logs import log
from ..processes.launcher import child_environment
from ..services import Services
from ..ssh.door import Door
from ..supervisor import keep_running
from ..worker.pulse import until_silent
from .options import WebFlags, WebOptions


class WebLauncher:
    def __init__(self, flags: WebFlags, hosts: Sequence[str], name: str) -> None:
        """Listen on these addresses. `name` is the one by which friends reach this machine."""
        self._flags, self._listeners, port = flags, list[socket.socket](), flags.port
        for host in hosts:
            for family, address in _addresses(host):
                self._listeners.append(socket.create_server((address, port), family=family))
                port = self._listeners[0].getsockname()[1]  # the one that the system chose, if it was 0
        self.url = flags.public_url or f"http://{f'[{name}]' if ':' in name else name}:{port}"
        own = socket.gethostname()
        names = "localhost", own, f"{own}.local", name, *hosts, urlsplit(self.url).hostname or name
        self._names = frozenset(each.lower() for each in names)
        log.info("serving the web on port %d", port)

    async def run(self, services: Services, door: Door) -> None:
        arrival = Arrival(
            ssh_command=services.ssh_command, notice_services=services.notice_services, web_url=self.url
        )
        files = door.members.path if door.members else None, door.blocked.path
        options = WebOptions(
            self._flags, services.home, self._names, arrival, services.limits.allowance, *files
        )
        await keep_running("the web's process", lambda: self._run_once(services, options))

    async def _run_once(self, services: Services, options: WebOptions) -> str:
        (link, their_link), (pulse, their_pulse) = socket.socketpair(), socket.socketpair()
        lifeline, their_lifeline = socket.socketpair()
        with link, pulse, lifeline:
            with their_link, their_pulse, their_lifeline:
                descriptors = [each.fileno() for each in (their_link, their_pulse, *self._listeners)]
                lifeline.sendall(pickle.dumps((options, *descriptors)))
                process = subprocess.Popen(
                    [sys.executable, "-P", "-m", f"{__package__}.main"],
                    stdin=their_lifeline.fileno(),
                    stdout=subprocess.DEVNULL,
                    pass_fds=descriptors,
                    env=child_environment(),
                    start_new_session=True,  # out of reach of the host's Ctrl+C
                )
            log.info("pages are served by process %d", process.pid)
            watchdog = asyncio.create_task(until_silent(pulse))
            watchdog.add_done_callback(lambda _: process.kill())
            try:
                # It logs each player's arrival itself, where the hub would log each of their tabs.
                await services.hub.serve(*await asyncio.open_connection(sock=link.dup()), note=lambda _: None)
            finally:
                watchdog.cancel()
                process.kill()  # which loses nothing, since a move is saved before it is shown
                process.wait()
        return f"its status was {process.returncode}"


def _addresses(host: str) -> set[tuple[socket.AddressFamily, str]]:
    try:
        found = socket.getaddrinfo(host or None, 0, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE)
    except (socket.gaierror, UnicodeError):
        raise BadInput(f"--host: {host!r} is not an address of this machine") from None
    return {(family, str(address[0])) for family, _, _, _, address in found}
