"""Starts, watches over and stops the SSH server."""

import asyncio
import logging
import multiprocessing
import os
import signal
import socket
import time
from collections.abc import Coroutine
from contextlib import suppress
from pathlib import Path
from typing import Any

import asyncssh

from ...core.game import BadInput
from ...saves.database import StoreError
from ...saves.home import Home
from ...saves.players import GUEST
from . import guests
from .door import Door, log
from .hub import Hub
from .limits import Limits
from .terminal import GRACE

CHECK_EVERY = 0.5  # seconds


class Server:
    def __init__(self, home: Home, authorized_keys: Path | None, limits: Limits) -> None:
        folder = home.data / "server"
        self.home = Home(folder, folder / "players", home.cache, folder)
        self.authorized_keys, self.limits = authorized_keys, limits
        self.hub = Hub()
        self.doors: set[Door] = set()
        self.forks = multiprocessing.get_context("forkserver")
        self._tasks: set[asyncio.Task[None]] = set()

    def keep(self, work: Coroutine[Any, Any, None]) -> None:
        """Run a task that stopping must wait for."""
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)

    def lets_in(self, key: asyncssh.SSHKey, address: str) -> bool:
        if self.authorized_keys is None:
            return True
        try:
            return _read_keys(self.authorized_keys).validate(key, address, address) is not None
        except BadInput as error:
            log.error("%s", error)
            return False

    async def see_off(self, key: str) -> None:
        if key.startswith(GUEST):
            # If the store is busy now, the next start clears up.
            with suppress(StoreError, BadInput):
                self.hub.stir(await asyncio.to_thread(guests.see_off, self.home.store, key))

    async def run(self, host: str, port: int) -> None:
        if self.authorized_keys:
            _read_keys(self.authorized_keys)
        self.home.data.mkdir(mode=0o700, parents=True, exist_ok=True)
        guests.see_off(self.home.store, GUEST)
        host_key = _host_key(self.home.data / "host_key")
        stopping = asyncio.Event()
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, stopping.set)
        self._warm_up()
        listener = await asyncssh.listen(
            host,
            port,
            server_factory=lambda: Door(self),
            server_host_keys=[host_key],
            config=None,
            encoding=None,
            line_editor=False,
            agent_forwarding=False,
            gss_host=None,
            login_timeout=0,  # the door keeps this limit, and says so
            keepalive_interval=20,
        )
        name = socket.gethostname() if host in ("", "0.0.0.0", "::") else host
        print(
            f"Host key: {host_key.get_fingerprint()}\nJoin with: ssh -p {listener.get_port()} {name}",
            flush=True,
        )
        while not stopping.is_set():
            for door in list(self.doors):
                door.check(time.monotonic())
            with suppress(TimeoutError):
                await asyncio.wait_for(stopping.wait(), CHECK_EVERY)
        listener.close()
        for door in list(self.doors):
            door.turn_away("the server is stopping; your games are saved")
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=3 * GRACE)
        await asyncio.sleep(0.1)  # for the last bytes to leave
        log.info("stopped")

    def _warm_up(self) -> None:
        """Start the fork server now, so that the first visitor does not wait for its imports."""
        self.forks.set_forkserver_preload([f"{__package__}.preload"])
        process = self.forks.Process(target=os.getpid)
        process.start()
        process.join()


def run_server(
    home: Home, host: str, port: int, authorized_keys: Path | None, limits: Limits | None = None
) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    try:
        asyncio.run(Server(home, authorized_keys, limits or Limits()).run(host, port))
    except socket.gaierror:
        raise BadInput(f"--host: {host!r} is not an address of this machine") from None


def _read_keys(path: Path) -> asyncssh.SSHAuthorizedKeys:
    """Read at each login, so that adding or removing a key needs no restart."""
    try:
        return asyncssh.import_authorized_keys(path.read_text("utf-8-sig"))
    except (OSError, ValueError) as error:
        raise BadInput(
            f"{path}: {error}; it needs one public key a line, as in ~/.ssh/authorized_keys"
        ) from None


def _host_key(path: Path) -> asyncssh.SSHKey:
    if not path.exists():
        with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as file:
            key = asyncssh.generate_private_key("ssh-ed25519")  # pyright: ignore[reportUnknownMemberType]
            file.write(key.export_private_key())
    try:
        return asyncssh.read_private_key(path)
    except ValueError:
        raise OSError(f"{path} is damaged; restore it, or delete it to make a new host key") from None
