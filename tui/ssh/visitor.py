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

from ...saves.database import CannotWrite, StoreError
from ...saves.players import GUEST
from ...saves.settings import SettingsFile
from ...saves.store import Store
from ..run import run
from ..session import OnlinePlayer, Session, Terminal
from .link import Link
from .visit import Visit

RETRY_SECONDS = 0.5


def play(visit: Visit, descriptor: int, connection: socket.socket) -> int:
    """Return the exit status."""
    terminal, home = os.ttyname(descriptor), visit.home
    _attach_terminal(descriptor)
    # Nothing of the host's environment may shape what a visitor sees.
    os.environ.clear()
    os.environ.update(visit.environ)
    # If memory runs out after all, Linux should end one session rather than the server.
    with suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("500")
    try:
        store, player, name = _admit(visit)
    except KeyboardInterrupt:
        return 0
    except StoreError:
        print("tabletui: the server cannot use its saved games. Please tell its host.")
        return 1
    guest = visit.key.startswith(GUEST)
    session = Session(
        player,
        store,
        SettingsFile(None if guest else home.config / f"{player}.toml"),
        home.cache,
        home.crash_log,
        Terminal.described_by({**visit.environ, "SSH_TTY": terminal}),
        link=Link(connection, OnlinePlayer(player, name), guest=guest),
    )
    return run(session, None)


def _admit(visit: Visit) -> tuple[Store, int, str]:
    """Open the store and find the player, waiting for as long as it is locked."""
    while True:
        try:
            store = Store(visit.home.store, most_unfinished=visit.open_tables)
            return store, *store.players.admit(visit.key, visit.suggested_name)
        except CannotWrite:
            print("The server's saved games are locked. Trying again; Ctrl+C leaves.", end="\r", flush=True)
            time.sleep(RETRY_SECONDS)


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
