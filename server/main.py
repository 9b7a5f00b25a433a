"""Starts, watches over and stops the SSH server."""

import asyncio
import os
import signal
import socket
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import asyncssh
from msgspec.structs import replace

from ..core.game import BadInput
from ..play.link import Addresses, Arrival
from ..saves.database import Locked, StoreError
from ..saves.home import Home
from ..saves.hosted.folder import check_not_a_backup, server_home
from ..saves.store import Store
from .components_check import log_bad_components
from .keys.authorized_keys import AuthorizedKeys
from .keys.blocked_keys import BlockedKeys
from .keys.lists import KeyLists
from .limits import Limits
from .logs import log, log_to_stderr
from .machine.folder_lock import FolderLock
from .machine.resources import connections_for_the_memory, connections_that_fit
from .notices.courier import Courier
from .processes.launcher import GRACE, Launcher
from .services import Services
from .ssh.connection import Connection, allow_any_login_name
from .ssh.door import Door
from .steward import Steward
from .store_thread import StoreThread
from .supervisor import keep_the_web_running, keep_the_worker_running
from .web.listening import Listening
from .web.options import WebFlags, WebOptions

if TYPE_CHECKING:
    from .notices.service import Service  # which needs the extra

CHECK_EVERY = 0.5  # seconds
WINDOW = 64 * 1024  # bytes of input in flight, which bounds how long one client's paste holds up the rest


class Options(NamedTuple):
    """What the host asked for."""

    hosts: Sequence[str]
    port: int
    limits: Limits
    keys_file: Path | None = None
    blocked_file: Path | None = None
    known_as: tuple[str, int | None] | None = None  # the name, and perhaps the port, by which friends come
    notify: Sequence["Service"] = ()
    web: WebFlags | None = None


def run_server(home: Home, options: Options) -> None:
    log_to_stderr()
    allow_any_login_name()
    members = AuthorizedKeys(options.keys_file) if options.keys_file else None
    check_not_a_backup(home)
    home = server_home(home)
    with closing(FolderLock(home)) as lock:
        lists = KeyLists(members, BlockedKeys(options.blocked_file or home.data / "blocked_keys"))
        _check_store(home.store)
        host_key = _host_key(home.data / "host_key")
        limits = _fitted_to_the_machine(options.limits)
        with closing(Launcher()) as launcher:
            services = Services(home, limits, launcher, StoreThread(home.store))
            asyncio.run(Server(options, services, lists, host_key, lock).run())


class Server:
    def __init__(
        self,
        options: Options,
        services: Services,
        lists: KeyLists,
        host_key: asyncssh.SSHKey,
        lock: FolderLock,
    ) -> None:
        self._options, self._services, self._host_key, self._lock = options, services, host_key, lock
        self._door = Door(services.store, lists)
        self._stopping = asyncio.Event()
        self._listeners, self._connections = list[asyncssh.SSHAcceptor](), set[Connection]()
        self._chores = list[asyncio.Task[None]]()  # which are cancelled as soon as the server stops

    async def run(self) -> None:
        """Serve until SIGTERM or SIGINT."""
        services, loop = self._services, asyncio.get_running_loop()
        async with services.store.writing_ahead():
            for number in (signal.SIGTERM, signal.SIGINT):
                loop.add_signal_handler(number, self._stopping.set)
            # asyncssh uses a thread at each login. One that is kept still works when no more can be started.
            loop.set_default_executor(ThreadPoolExecutor(1))
            addresses = await self._open()
            steward = Steward(services.store, services.hub, addresses)
            with suppress(StoreError):
                await steward.check()  # so that the host's commands know of this server once it is announced
            stewarding = asyncio.create_task(steward.run())
            self._start_couriers(addresses)
            self._announce(addresses)
            await self._enforce_limits_until_stopped()
            await self._close()
            stewarding.cancel()
            with suppress(StoreError):
                await steward.check()  # which notes when everybody left
            log.info("stopped")

    async def _open(self) -> Addresses:
        """Listen for SSH and for browsers, and start all that they need."""
        options, services, hosts = self._options, self._services, self._options.hosts
        connection, port = partial(Connection, services, self._connections, self._door), options.port
        for host in hosts:
            self._listeners.append(await _listen(host, port, self._host_key, connection))
            port = self._listeners[0].get_port()  # the one that the system chose, if it was 0
        where = ", ".join(host or "every address" for host in hosts)
        self._lock.describe_holder(f"listening on {where}, port {port}")
        log.info("listening on port %d", port)

        own_name = socket.gethostname() if hosts[0] in ("", "0.0.0.0", "::") else hosts[0]
        name, public_port = options.known_as or (own_name, None)
        # Here and not in the web's process, so that a port in use stops the start.
        web = Listening(options.web, hosts, name) if options.web else None
        addresses = Addresses(f"ssh -t -p {public_port or port} {name}", web.url if web else "")
        for_players = tuple(service.for_players for service in options.notify)
        services.arrival = Arrival(addresses=addresses, notice_services=for_players)

        chores = [
            self._door.keep_out_the_blocked(services.hub),
            keep_the_worker_running(services),
            log_bad_components(services.home.components),
        ]
        if options.web and web:
            files, allowance = (options.keys_file, self._door.lists.blocked.path), services.limits.allowance
            pages = WebOptions(options.web, services.home, web.names, services.arrival, allowance, *files)
            chores.append(keep_the_web_running(services, pages, web.sockets))
        self._chores += map(asyncio.create_task, chores)
        return addresses

    def _start_couriers(self, addresses: Addresses) -> None:
        services = self._services
        for service in self._options.notify:
            whose = "the club's channel" if service.is_a_channel else "a topic for each player"
            log.info("notices go to %s, %s", service.label, whose)
            courier = Courier(service, services.store, services.hub, self._door.lists, addresses)
            services.start_task(courier.run(self._stopping))

    def _announce(self, addresses: Addresses) -> None:
        command = addresses.ssh_command.replace(" -t", "", 1)  # which only a table's `join` needs
        print(f"Host key: {self._host_key.get_fingerprint()}\nJoin with: {command}", flush=True)
        if addresses.web_url:
            print(f"Or in a browser: {addresses.web_url}", flush=True)

    async def _enforce_limits_until_stopped(self) -> None:
        while not self._stopping.is_set():
            for each in list(self._connections):
                each.enforce_limits(time.monotonic())
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stopping.wait(), CHECK_EVERY)

    async def _close(self) -> None:
        for chore in self._chores:
            chore.cancel()
        for listener in self._listeners:
            listener.close()
        for each in list(self._connections):
            each.disconnect("the server is stopping; your games are saved")
        await asyncio.wait([*self._chores, *self._services.tasks], timeout=3 * GRACE)
        await self._services.studies.close()
        await asyncio.sleep(0.1)  # for the last bytes to leave


async def _listen(
    host: str, port: int, host_key: asyncssh.SSHKey, connection: Callable[[], Connection]
) -> asyncssh.SSHAcceptor:
    try:
        return await asyncssh.listen(
            host,
            port,
            server_factory=connection,
            server_host_keys=[host_key],
            config=None,
            encoding=None,
            encryption_algs="-chacha20*",  # in Python it costs several times what AES does, at every key
            line_editor=False,
            agent_forwarding=False,
            gss_host=None,
            login_timeout=0,  # Connection enforces this limit, and gives the reason
            max_startups=None,  # Connection has its own limits. This one drops a class that comes at once
            keepalive_interval=10,  # three go unanswered before a silent link counts as dropped
            window=WINDOW,
        )
    except (socket.gaierror, UnicodeError):
        raise BadInput(f"--host: {host!r} is not an address of this machine") from None


def _check_store(path: Path) -> None:
    """Fail now if the store is damaged. A lock will pass."""
    try:
        with closing(Store(path).database) as database, database.transaction():
            pass
    except Locked:
        log.warning("another program has locked %s; visitors will wait for it", path)


def _fitted_to_the_machine(limits: Limits) -> Limits:
    wanted = limits.connections or connections_for_the_memory()
    fitting = connections_that_fit(wanted)
    if fitting < 1:
        raise OSError("the limit on open files leaves no room for a visitor; raise it with 'ulimit -n'")
    if fitting < wanted:
        log.warning("the limit on open files allows %d connections; 'ulimit -n' raises it", fitting)
    else:
        log.info("there is room for %d connections", fitting)
    return replace(limits, connections=fitting)


def _host_key(path: Path) -> asyncssh.SSHKey:
    if not path.exists():
        with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as file:
            key = asyncssh.generate_private_key("ssh-ed25519")  # pyright: ignore[reportUnknownMemberType]
            file.write(key.export_private_key())
    try:
        return asyncssh.read_private_key(path)
    except ValueError:
        raise OSError(f"{path} is damaged; restore it, or delete it to make a new host key") from None
