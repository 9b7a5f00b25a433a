"""Starts, watches over and stops the SSH server."""

import asyncio
import logging
import os
import signal
import socket
import time
from contextlib import suppress
from pathlib import Path

import asyncssh

from ...core.game import BadInput
from ...saves.home import Home
from ...saves.players import GUEST
from .connection import Connection, log, read_keys
from .guests import remove_guests
from .launcher import Launcher
from .limits import Limits
from .terminal import GRACE

CHECK_EVERY = 0.5  # seconds


def run_server(
    home: Home, host: str, port: int, keys_file: Path | None, limits: Limits, main_module: str
) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    if keys_file:
        read_keys(keys_file)
    folder = home.data / "server"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    home = Home(folder, folder / "players", home.cache, folder)
    remove_guests(home.store, GUEST)
    host_key = _host_key(folder / "host_key")
    try:
        asyncio.run(_serve(Launcher(home, limits, main_module), host, port, host_key, keys_file))
    except socket.gaierror:
        raise BadInput(f"--host: {host!r} is not an address of this machine") from None


async def _serve(launcher: Launcher, host: str, port: int, key: asyncssh.SSHKey, keys: Path | None) -> None:
    connections, stopping = set[Connection](), asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, stopping.set)
    listener = await asyncssh.listen(
        host,
        port,
        server_factory=lambda: Connection(launcher, connections, keys),
        server_host_keys=[key],
        config=None,
        encoding=None,
        line_editor=False,
        agent_forwarding=False,
        gss_host=None,
        login_timeout=0,  # Connection enforces this limit, and gives the reason
        keepalive_interval=20,
    )
    name = socket.gethostname() if host in ("", "0.0.0.0", "::") else host
    print(f"Host key: {key.get_fingerprint()}\nJoin with: ssh -p {listener.get_port()} {name}", flush=True)
    while not stopping.is_set():
        for connection in list(connections):
            connection.enforce_limits(time.monotonic())
        with suppress(TimeoutError):
            await asyncio.wait_for(stopping.wait(), CHECK_EVERY)
    listener.close()
    for connection in list(connections):
        connection.disconnect("the server is stopping; your games are saved")
    if launcher.tasks:
        await asyncio.wait(launcher.tasks, timeout=3 * GRACE)
    await asyncio.sleep(0.1)  # for the last bytes to leave
    log.info("stopped")


def _host_key(path: Path) -> asyncssh.SSHKey:
    if not path.exists():
        with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as file:
            key = asyncssh.generate_private_key("ssh-ed25519")  # pyright: ignore[reportUnknownMemberType]
            file.write(key.export_private_key())
    try:
        return asyncssh.read_private_key(path)
    except ValueError:
        raise OSError(f"{path} is damaged; restore it, or delete it to make a new host key") from None
