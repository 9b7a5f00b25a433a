"""Starts, watches over and stops the SSH server."""

import asyncio
import os
import signal
import socket
import time
from collections.abc import Callable, Coroutine, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import asyncssh
from msgspec.structs import replace

from ..core.game import BadInput
from ..play.link import Arrival
from ..saves.database import Locked, StoreError
from ..saves.home import Home
from ..saves.hosted.folder import check_not_a_backup, server_home
from ..saves.store import Store
from .components_check import log_bad_components
from .keys.authorized_keys import AuthorizedKeys
from .keys.blocked_keys import BlockedKeys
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


def run_server(
    home: Home,
    hosts: list[str],
    port: int,
    keys_file: Path | None,
    limits: Limits,
    blocked_file: Path | None = None,
    known_as: tuple[str, int | None] | None = None,
    notify: Sequence["Service"] = (),
    web: WebFlags | None = None,
) -> None:
    """`known_as` is the name, and perhaps the port, by which friends reach this machine."""
    log_to_stderr()
    allow_any_login_name()
    keys = AuthorizedKeys(keys_file) if keys_file else None
    check_not_a_backup(home)
    home = server_home(home)
    with closing(FolderLock(home)) as lock:
        store = StoreThread(home.store)
        door = Door(store, keys, BlockedKeys(blocked_file or home.data / "blocked_keys"))
        _check_store(home.store)
        host_key = _host_key(home.data / "host_key")
        limits = _fitted_to_the_machine(limits)
        with closing(Launcher()) as launcher:
            services = Services(home, limits, launcher, store)
            services.notice_services = tuple(service.for_players for service in notify)

            async def serve() -> None:
                async with store.writing_ahead():
                    await _serve(services, door, hosts, port, host_key, known_as, lock, notify, web)

            asyncio.run(serve())


async def _serve(
    services: Services,
    door: Door,
    hosts: list[str],
    port: int,
    host_key: asyncssh.SSHKey,
    known_as: tuple[str, int | None] | None,
    lock: FolderLock,
    notify: Sequence["Service"],
    web: WebFlags | None,
) -> None:
    loop, stopping = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        loop.add_signal_handler(number, stopping.set)
    # asyncssh uses a thread at each login. One that is kept still works when no more can be started.
    loop.set_default_executor(ThreadPoolExecutor(1))
    connections = set[Connection]()
    connection = partial(Connection, services, connections, door)
    listeners = list[asyncssh.SSHAcceptor]()
    for host in hosts:
        listeners.append(await _listen(host, port, host_key, connection))
        port = listeners[0].get_port()  # the one that the system chose, if it was 0
    doorkeeper = asyncio.create_task(door.keep_out_the_blocked(services.hub))
    name = socket.gethostname() if hosts[0] in ("", "0.0.0.0", "::") else hosts[0]
    lock.describe_holder(f"listening on {', '.join(host or 'every address' for host in hosts)}, port {port}")
    log.info("listening on port %d", port)
    name, public_port = known_as or (name, None)
    services.ssh_command = f"ssh -t -p {public_port or port} {name}"
    children = [asyncio.create_task(keep_the_worker_running(services))]
    if web:
        children.append(asyncio.create_task(_serve_the_web(services, door, web, hosts, name)))
    steward = Steward(services.store, services.hub, services.ssh_command, services.web_url)
    with suppress(StoreError):
        await steward.check()  # so that the host's commands know of this server once it says that it is up
    stewarding = asyncio.create_task(steward.run())
    checking = asyncio.create_task(log_bad_components(services.home.components))
    for service in notify:
        whose = "the club's channel" if service.is_a_channel else "a topic for each player"
        log.info("notices go to %s, %s", service.label, whose)
        services.start_task(
            Courier(service, services.store, services.hub, door, services.ssh_command, services.web_url).run(
                stopping
            )
        )
    print(
        f"Host key: {host_key.get_fingerprint()}\nJoin with: ssh -p {public_port or port} {name}", flush=True
    )
    if services.web_url:
        print(f"Or in a browser: {services.web_url}", flush=True)
    while not stopping.is_set():
        for each in list(connections):
            each.enforce_limits(time.monotonic())
        with suppress(TimeoutError):
            await asyncio.wait_for(stopping.wait(), CHECK_EVERY)
    for child in children:
        child.cancel()
    doorkeeper.cancel()
    checking.cancel()
    for listener in listeners:
        listener.close()
    for each in list(connections):
        each.disconnect("the server is stopping; your games are saved")
    await asyncio.wait([*children, *services.tasks], timeout=3 * GRACE)
    await services.studies.close()
    await asyncio.sleep(0.1)  # for the last bytes to leave
    stewarding.cancel()
    with suppress(StoreError):
        await steward.check()  # which notes when everybody left
    log.info("stopped")


def _serve_the_web(
    services: Services, door: Door, flags: WebFlags, hosts: list[str], name: str
) -> Coroutine[None, None, None]:
    """Listen at once, so that a port in use stops the start. Return the work of serving."""
    listening = Listening(flags, hosts, name)
    services.web_url = listening.url
    arrival = Arrival(
        ssh_command=services.ssh_command, notice_services=services.notice_services, web_url=listening.url
    )
    files = door.members.path if door.members else None, door.blocked.path
    options = WebOptions(flags, services.home, listening.names, arrival, services.limits.allowance, *files)
    return keep_the_web_running(services, options, listening.sockets)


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
