"""One visitor's own process: the same app as at home, on a pseudo-terminal."""

import fcntl
import os
import signal
import socket
import sys
import termios
import time
from contextlib import suppress
from pathlib import Path

from ..core.game import BadInput
from ..play.session import Arrival, OnlinePlayer, Session, Terminal
from ..play.shared.invitations import sit_down
from ..play.table.table import Table
from ..saves.database import Locked, StoreError
from ..saves.hosted import club, keys, tables
from ..saves.hosted.codes import Guesser
from ..saves.settings import SettingsFile
from ..saves.store import Store
from ..tui.run import run
from .link import Link
from .visit import REFUSED, Visit

RETRY_SECONDS = 0.5


def play(visit: Visit, descriptor: int, connection: socket.socket) -> int:
    """Return the exit status."""
    terminal = Terminal.described_by({**visit.environ, "SSH_TTY": os.ttyname(descriptor)})
    _attach_terminal(descriptor)
    # Nothing of the host's environment may shape what a visitor sees.
    os.environ.clear()
    os.environ.update(visit.environ)
    # If memory runs out after all, Linux should end one session rather than the server.
    with suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("500")
    try:
        session, table = _arrive(visit, terminal, connection)
    except KeyboardInterrupt:
        return 0
    except BadInput as error:
        print(f"tabletui: {error}")
        return REFUSED
    except StoreError:
        print("tabletui: the server cannot use its saved games. Please tell its host.")
        return 1
    return run(session, table)


def _arrive(visit: Visit, terminal: Terminal, connection: socket.socket) -> tuple[Session, Table | None]:
    """Find the player, and the table that they asked for, waiting for as long as the store is locked."""
    limits = visit.limits
    while True:
        try:
            store = Store(visit.home.store, most_unfinished=limits.open_tables, most_mb=limits.store_mb)
            # First, so that a wrong code leaves no player behind.
            game_id = visit.code and tables.with_code(store, visit.code, Guesser(visit.address, visit.key))
            session = _session(visit, store, terminal, connection)
            return session, sit_down(session, game_id) if game_id else None
        except Locked:
            print("The server's saved games are locked. Trying again; Ctrl+C leaves.", end="\r", flush=True)
            time.sleep(RETRY_SECONDS)


def _session(visit: Visit, store: Store, terminal: Terminal, connection: socket.socket) -> Session:
    home, name = visit.home, visit.suggested_name
    player = known = keys.owner(store.database, visit.key)
    if visit.key and not known:
        player = keys.enrol(store.database, visit.key, name, visit.limits.players)
    arrival = Arrival(visit.key, visit.address, visit.ssh_command, guest=not player, newcomer=not known)
    settings = SettingsFile(home.config / f"{player}.toml" if player else None)
    player = player or store.players.admit(visit.guest_key, name)[0]
    link = Link(connection, OnlinePlayer(player, store.players.name(player)), arrival)
    secret = club.daily_secret(store.database)
    return Session(
        player, store, settings, home.cache, home.crash_log, terminal, link=link, daily_secret=secret
    )


def _attach_terminal(descriptor: int) -> None:
    """Make the pseudo-terminal this process's own, so that a hang-up or a resize reaches it."""
    os.setsid()
    # A script that put the server in the background has had this signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    fcntl.ioctl(descriptor, termios.TIOCSCTTY, 0)
    # Textual reads and writes the originals, which are still the fork server's.
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        os.dup2(descriptor, number)
        stream = os.fdopen(number, "w" if number else "r", encoding="utf-8", errors="replace", closefd=False)
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)
    os.close(descriptor)
