"""A server's folder, and a copy of it made while it runs."""

import os
import shutil
import sqlite3
from collections.abc import Generator
from contextlib import closing, contextmanager, suppress
from fnmatch import fnmatchcase
from pathlib import Path

from ...core.game import BadInput
from .. import migrations
from ..database import SqliteFile
from ..home import Home

LOCK_FILE = "server.lock"
# A backup holds all else in the folder, where a host may keep any file that a flag names.
WORKING_FILES = ("games.sqlite", "games.sqlite-*", LOCK_FILE, "players/.*")  # the last are drafts
NEVER_READ = ("*.log", "games.format-*.sqlite", ".games.format-*")


def server_home(home: Home) -> Home:
    folder = home.data / "server"
    return Home(folder, folder / "players", home.cache, folder)


def check_not_a_backup(home: Home) -> None:
    """Refuse a home that is itself a server's folder, since an empty server would start inside it."""
    server = server_home(home)
    if home.store.exists() and (home.data / "host_key").exists() and not server.store.exists():
        raise OSError(
            f"{home.data} looks like a server's folder or a backup of one, and is untouched.\n"
            "To restore it, copy it to a folder named 'server', and set TABLETUI_HOME to the one above that."
        )


def has_an_older_store(server: Home) -> bool:
    """Whether opening the store would migrate it. Any fault in it is left for that opening to explain."""
    if not server.store.exists():
        return False
    with suppress(sqlite3.Error), closing(sqlite3.connect(server.store)) as sql:
        return 0 < sql.execute("PRAGMA user_version").fetchone()[0] < migrations.latest()
    return False


def back_up(server: Home, folder: Path) -> list[Path]:
    """Make the folder, whole or not at all. Return what was left out."""
    if not server.store.exists():
        raise BadInput(f"there is nothing to back up: no server has run in {server.data}")
    if os.path.lexists(folder):
        raise BadInput(f"{folder} exists already; name a new folder")
    if Path(os.path.realpath(folder)).is_relative_to(server.data.resolve()):
        raise BadInput(f"{folder} is inside what would be copied; name a folder elsewhere")
    wanted, left_out = _sort_files(server)
    draft = folder.with_name(f".{folder.name}.{os.getpid()}")
    try:
        draft.mkdir(mode=0o700, parents=True)
    except OSError as error:
        raise BadInput(f"{folder} cannot be made: {error.strerror}") from None
    try:
        # It is not migrated, since the server that is running may be an older version.
        with closing(SqliteFile(server.store)) as store, _writing_to(folder):
            store.copy_to(draft / server.store.name)
        for path in wanted:
            content, copy = path.read_bytes(), draft / path.relative_to(server.data)
            with _writing_to(folder):
                copy.parent.mkdir(parents=True, exist_ok=True)
                copy.write_bytes(content)
                shutil.copystat(path, copy)
        with _writing_to(folder):
            draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return [path.relative_to(server.data) for path in left_out]


def _sort_files(server: Home) -> tuple[list[Path], list[Path]]:
    """The files to copy beside the store, and whatever is left out."""
    wanted, left_out = list[Path](), list[Path]()

    def walk(folder: Path, above: set[Path]) -> None:
        for path in sorted(folder.iterdir()):
            name = path.relative_to(server.data).as_posix()
            if any(fnmatchcase(name, pattern) for pattern in WORKING_FILES):
                continue
            if folder == server.data and any(fnmatchcase(name, pattern) for pattern in NEVER_READ):
                left_out.append(path)
            elif path.is_file():
                wanted.append(path)
            elif path.is_dir() and path.resolve() not in above:
                walk(path, above | {path.resolve()})
            else:
                left_out.append(path)  # such as a socket, or a link to nothing or to a folder above

    walk(server.data, {server.data.resolve()})
    return wanted, left_out


@contextmanager
def _writing_to(folder: Path) -> Generator[None]:
    try:
        yield
    except OSError as error:
        raise OSError(
            f"{folder} cannot be written: {error.strerror or error}.\n"
            "No backup was made, and the server's own files are untouched."
        ) from None
