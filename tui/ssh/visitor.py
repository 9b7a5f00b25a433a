"""One visitor's own process: the same app as at home, on a pseudo-terminal."""

import fcntl
import os
import socket
import sys
import termios
from pathlib import Path

from msgspec import Struct

from ...saves.database import StoreError
from ...saves.home import Home
from ...saves.players import GUEST
from ...saves.settings import SettingsFile
from ...saves.store import Store
from ..run import run
from ..session import OnlinePlayer, Session, Terminal
from .link import Link


class Visitor(Struct, frozen=True):
    key: str
    suggested_name: str
    environ: dict[str, str]


def play(visitor: Visitor, home: Home, open_tables: int, terminal: str, connection: socket.socket) -> None:
    _attach_terminal(Path(terminal))
    # Nothing of the host's environment may shape what a visitor sees.
    os.environ.clear()
    os.environ.update(visitor.environ)
    try:
        store = Store(home.store, most_unfinished=open_tables)
        player, name = store.players.admit(visitor.key, visitor.suggested_name)
    except StoreError:
        sys.exit("tabletui: the server cannot use its saved games. Please tell its host.")
    guest = visitor.key.startswith(GUEST)
    session = Session(
        player,
        store,
        SettingsFile(None if guest else home.config / f"{player}.toml"),
        home.cache,
        home.crash_log,
        Terminal.described_by({**visitor.environ, "SSH_TTY": terminal}),
        link=Link(connection, OnlinePlayer(player, name), guest=guest),
    )
    sys.exit(run(session, None))


def _attach_terminal(terminal: Path) -> None:
    """Make the pseudo-terminal this process's own, so that a hang-up or a resize reaches it."""
    os.setsid()
    descriptor = os.open(terminal, os.O_RDWR)
    fcntl.ioctl(descriptor, termios.TIOCSCTTY, 0)
    # Textual reads and writes the originals, which the fork server has closed or shares with the host.
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        os.dup2(descriptor, number)
        stream = os.fdopen(number, "w" if number else "r", encoding="utf-8", errors="replace", closefd=False)
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)
    os.close(descriptor)
