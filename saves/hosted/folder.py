"""A server's folder, and a copy of it made while it runs."""

import os
import shutil
from contextlib import closing
from pathlib import Path

from ...core.game import BadInput
from ..database import SqliteFile
from ..home import Home

BESIDE_THE_STORE = ("host_key", "blocked_keys", "players")


def server_home(home: Home) -> Home:
    folder = home.data / "server"
    return Home(folder, folder / "players", home.cache, folder)


def back_up(server: Home, folder: Path) -> None:
    """Make the folder, whole or not at all."""
    if not server.store.exists():
        raise BadInput(f"there is nothing to back up: no server has run in {server.data}")
    if os.path.lexists(folder):
        raise BadInput(f"{folder} exists already; name a new folder")
    if Path(os.path.realpath(folder)).is_relative_to(server.config.resolve()):
        raise BadInput(f"{folder} is inside what would be copied; name a folder elsewhere")
    draft = folder.with_name(f".{folder.name}.{os.getpid()}")
    try:
        draft.mkdir(mode=0o700, parents=True)
    except OSError as error:
        raise BadInput(f"{folder} cannot be made: {error.strerror}") from None
    try:
        # It is not migrated, since the server that is running may be an older version.
        with closing(SqliteFile(server.store)) as store:
            store.copy_to(draft / server.store.name)
        for path in (server.data / name for name in BESIDE_THE_STORE):
            if path.is_dir():
                # A settings file that is being written has a draft, whose name begins with a dot.
                shutil.copytree(path, draft / path.name, ignore=shutil.ignore_patterns(".*"))
            elif path.exists():
                shutil.copy2(path, draft)
        draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
