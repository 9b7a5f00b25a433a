"""A served store has a write-ahead log, which loses nothing, and leaves a plain file behind."""

import os
import resource
import shutil
import signal
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from support.games import begin, step
from support.ssh import Server, until
from support.terminal import linux_only, run
from tabletui.play.table.table import Table
from tabletui.saves import write_ahead
from tabletui.saves.database import CannotWrite, Locked
from tabletui.saves.players import LOCAL
from tabletui.saves.store import Store
from tabletui.server import store_thread
from tabletui.server.store_thread import StoreThread

pytestmark = linux_only
OLD_STORE = Path(__file__).parents[1] / "released" / "0.2.0" / "games.sqlite"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "server" / "games.sqlite"


@pytest.fixture
def store(path):
    write_ahead.begin((store := Store(path, patience=0.05)).database)
    return store


def has_a_log(path):
    """By its header. Another process reads it, since closing the file here would drop our locks on it."""
    return int(subprocess.check_output(["od", "-An", "-j18", "-N1", "-tu1", path])) == 2


def moves_in(path):
    with closing((store := Store(path)).database):
        return Table.open(store, LOCAL, 1).timeline.cursor


def mount(monkeypatch, tmp_path, *lines):
    (file := tmp_path / "mounts").write_text("".join(f"source {line} rw 0 0\n" for line in lines))
    monkeypatch.setattr(write_ahead, "MOUNTS", file)


async def test_a_server_keeps_every_move_through_a_backup_a_kill_and_a_stop(tmp_path, path):
    with Server(tmp_path) as server:
        table = begin(store := Store(path), "caboodle")
        # A reader that stays open keeps the move in the log, and out of the store's own file.
        with closing(sqlite3.connect(path)) as reader:
            reader.execute("BEGIN").execute("SELECT * FROM games").fetchall()
            step(table)
            assert run(tmp_path, "backup", copy := tmp_path / "copy").returncode == 0
            server.process.send_signal(signal.SIGKILL)
            server.process.wait()
            (tmp_path / "crashed").mkdir()
            subprocess.run(["cp", "-r", path.parent, tmp_path / "crashed"], check=True)
        store.database.close()
    assert [file.name for file in copy.glob("games*")] == ["games.sqlite"]
    assert (has_a_log(copy / "games.sqlite"), moves_in(copy / "games.sqlite")) == (False, 1)
    crashed = tmp_path / "crashed" / "server" / "games.sqlite"
    assert crashed.with_name("games.sqlite-wal").stat().st_size > 0
    with Server(tmp_path / "crashed"):
        assert has_a_log(crashed)
    assert [file.name for file in crashed.parent.glob("games*")] == ["games.sqlite"]
    assert (has_a_log(crashed), moves_in(crashed)) == (False, 1)


def test_a_writer_stops_no_reader(store, path):
    table = begin(store, "caboodle")
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert len(store.games(LOCAL)) == 1
        with pytest.raises(Locked):
            step(table)


def test_a_move_is_on_the_disk_before_anybody_has_it_and_the_lock_is_not_held_meanwhile(
    store, path, monkeypatch
):
    table, synced = begin(store, "caboodle"), []
    rivals = Table.open(Store(path), LOCAL, 1)

    def sync(descriptor):
        with closing(sqlite3.connect(path, timeout=0)) as other:
            (cursor,) = other.execute("BEGIN IMMEDIATE").execute("SELECT cursor FROM games").fetchone()
        name = Path(f"/proc/self/fd/{descriptor}").readlink().name
        synced.append((name, cursor, table.timeline.cursor, rivals.timeline.cursor))

    monkeypatch.setattr(os, "fdatasync", sync)
    step(table)
    rivals.catch_up()
    assert synced == [("games.sqlite-wal", 1, 0, 0), ("games.sqlite-wal", 1, 1, 0)]
    rivals.store.database.close()
    write_ahead.end(store.database)
    with store.database.transaction() as sql:
        assert sql.execute("PRAGMA synchronous").fetchone() == (2,)  # SQLite waits for the disk again


def test_a_move_for_which_the_log_has_no_room_is_not_made_and_can_be_made_afterwards(store, path):
    table, usual = begin(store, "caboodle"), resource.getrlimit(resource.RLIMIT_FSIZE)
    room = path.with_name("games.sqlite-wal").stat().st_size + 5000  # for a part of the move
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, usual[1]))
    try:
        with pytest.raises(CannotWrite, match="The disk is full"):
            step(table)
        assert moves_in(path) == 0
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    step(table)
    assert moves_in(path) == 1


def test_a_store_that_is_moved_or_deleted_takes_no_move_that_would_be_lost(store, path):
    table = begin(store, "caboodle")
    path.unlink()
    with pytest.raises(CannotWrite, match="was moved or replaced"):
        step(table)


def test_the_copy_from_before_an_upgrade_is_one_plain_file_with_what_was_in_the_log(path):
    path.parent.mkdir()
    with closing(sqlite3.connect(shutil.copy(OLD_STORE, path), isolation_level=None)) as old:
        old.executescript("PRAGMA journal_mode = WAL; UPDATE players SET name = 'Latest' WHERE id = 1")
        Store(path).database.close()
    (copy,) = path.parent.glob("*format*")
    assert not has_a_log(copy)
    assert Store(copy).players.name(LOCAL) == "Latest"


@pytest.mark.parametrize(
    ("mounts", "why"),
    [
        (["/ nfs4", r"{}/my\040disk ext4"], ""),
        (["/ ext4", r"{}/my\040disk nfs4"], "nfs4"),
        (["/ ext4", r"{}/my\040disk xfs", r"{}/my\040disk fuse.sshfs"], "fuse.sshfs"),
        (["/ btrfs", "{}/my cifs"], ""),
        ([], "unknown"),
    ],
)
def test_only_a_disk_that_is_known_to_be_local_suits(tmp_path, monkeypatch, mounts, why):
    (tmp_path / "my disk").mkdir()
    (tmp_path / "link").symlink_to("my disk")
    mount(monkeypatch, tmp_path, *(line.format(tmp_path) for line in mounts))
    found = write_ahead.why_unsuitable(tmp_path / "link" / "games.sqlite")
    assert why in found and bool(why) == bool(found)


@pytest.mark.parametrize("fault", ["may not be local", "nearly full"])
async def test_a_log_that_was_left_is_taken_away_on_a_disk_that_does_not_suit(
    store, path, tmp_path, monkeypatch, caplog, fault
):
    store.database.close()
    if fault == "nearly full":
        monkeypatch.setattr(write_ahead, "LEAST_FREE_BYTES", 2**70)
    else:
        mount(monkeypatch, tmp_path, "/ nfs")
    async with StoreThread(path).writing_ahead():
        assert not has_a_log(path)
    assert fault in caplog.text


async def test_a_store_that_is_locked_at_the_start_gets_its_log_later(path, monkeypatch):
    monkeypatch.setattr(store_thread, "FOLD_IN_EVERY", 0.01)
    Store(path).database.close()
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        async with StoreThread(path).writing_ahead():
            assert not has_a_log(path)
            other.rollback()
            await until(lambda: has_a_log(path))
