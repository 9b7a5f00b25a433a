"""A server's folder, and a copy of it made while it runs."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from ...core.game import BadInput
from ..database import COMMAND_PATIENCE, CannotWrite, Database
from ..home import Home

BESIDE_THE_STORE = ("host_key", "blocked_keys", "players")


def server_home(home: Home) -> Home:
    folder = home.data / "server"
    return Home(folder, folder / "players", home.cache, folder)


def back_up(server: Home, folder: Path) -> None:
    """Make the folder, whole or not at all."""
    if not server.store.exists():
        raise BadInput(f"there is nothing to back up: no server has run in {server.data}")
    if folder.exists():
        raise BadInput(f"{folder} exists already; name a new folder")
    if folder.resolve().is_relative_to(server.config.resolve()):
        raise BadInput(f"{folder} is inside what would be copied; name a folder elsewhere")
    draft = folder.with_name(f".{folder.name}.{os.getpid()}")
    draft.mkdir(mode=0o700, parents=True)
    try:
        _copy_store(server.store, draft / server.store.name)
        for path in (server.data / name for name in BESIDE_THE_STORE):
            if path.is_dir():
                # A settings file that is being written has a draft, whose name begins with a dot.
                shutil.copytree(path, draft / path.name, ignore=shutil.ignore_patterns(".*"))
            elif path.exists():
                shutil.copy2(path, draft)
        draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _copy_store(path: Path, copy: Path) -> None:
    """One read transaction, so that the copy is of one moment. Moves wait for it."""
    with closing(Database(path, COMMAND_PATIENCE)) as database, database.transaction() as source:
        try:
            with closing(sqlite3.connect(copy)) as target:
                # Waiting for the disk is left until the lock has gone.
                target.execute("PRAGMA synchronous = OFF")
                source.backup(target)
        except sqlite3.OperationalError as error:
            raise CannotWrite(f"The backup could not be written: {error}.") from None
    with copy.open("r+b") as file:
        os.fsync(file.fileno())
