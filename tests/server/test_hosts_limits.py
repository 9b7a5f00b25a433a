"""What lets a host leave a server running, and the one command that it takes."""

import shutil
import sqlite3
import stat
from contextlib import closing

import asyncssh
import pytest

from support.hosting import enrol, shared_table
from support.ssh import Server, new_key
from support.terminal import ENTER, run
from tabletui.play.table.table import Table
from tabletui.saves.hosted.people import keys
from tabletui.saves.store import Store
from tabletui.server.keys.blocked_keys import BlockedKeys


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    flags = "--max-players", 3, "--max-store-mb", 1, "--public-address", "games.example.org:22"
    with Server(tmp_path_factory.mktemp("host"), *flags) as server:
        server.store = Store(server.home / "server" / "games.sqlite")
        server.table = shared_table(server.store, names="Ann open open", private=True)
        yield server


async def outcome(server, command, key=None, **options):
    async with server.connect(key or new_key()) as connection:
        done = await connection.run(command, timeout=30, **{"term_type": "xterm"} | options)
    return done.exit_status, done.stdout + done.stderr


async def test_join_goes_straight_to_a_table_and_is_the_only_command(server):
    code, marker, key = server.table.saved.code, server.home / "ran", new_key()
    for command, options, status, words in (
        ("join", {}, 2, "needs the table's code"),
        (f"join {code}", {"term_type": None}, 2, "ssh -t"),
        (f"joint {code}", {}, 1, "runs no commands"),
        (f"join {code}; touch ran", {}, 2, "no table has that code"),
    ):
        got = await outcome(server, command, key, **options)
        assert (got[0], words in got[1]) == (status, True), got
    assert (marker.exists(), keys.owner(server.store.database, key.get_fingerprint())) == (False, None)
    async with server.visit(key, "Ben", command=f"join {code.lower()}") as ben:
        await ben.wait_for(f"ssh -t -p 22 games.example.org join {code}")
        await ben.press("q", "Playing as Ben")
    assert Table.open(server.store, 0, server.table.saved.id).saved.names == ("Ann", "Ben", "Open seat")
    assert "crashed" not in server.log


async def test_past_the_most_players_a_newcomer_may_watch_and_is_told_why(server):
    for name in ("Ben", "Cy"):
        enrol(server.store, name)
    async with server.visit(key := new_key(), "late", command=f"join {server.table.saved.code}") as late:
        await late.wait_for("as many players as its host allows")
        await late.press(ENTER + "q", "No room for more players")
    assert keys.owner(server.store.database, key.get_fingerprint()) is None


async def test_a_blocked_key_is_kept_out_at_once_and_is_not_let_in_without_it(server):
    key, file = new_key(), server.home / "server" / "blocked_keys"
    file.write_text(f"# a nuisance\n{key.get_fingerprint()}\n")
    with pytest.raises(asyncssh.PermissionDenied):
        await server.connect(key, password="")
    file.unlink()
    async with server.connect(key):
        assert f"{key.get_fingerprint()}: it is blocked" in server.log


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_key_is_blocked_by_its_fingerprint_a_line_of_the_log_or_its_public_line(tmp_path, caplog, encoding):
    *blocked, spared = (new_key() for _ in range(4))
    lines = (
        "ssh-ed25519 AAAAC===",
        blocked[0].export_public_key().decode().strip() + " André's",
        f"  {blocked[1].get_fingerprint()}  # rude",
        f"2026-01-01 10:00:00 192.0.2.1:5 logged in with {blocked[2].get_fingerprint()}",
        f"#{spared.get_fingerprint()}",
        "SHA256:short",
    )
    (tmp_path / "list").write_bytes("\r\n".join(lines).encode(encoding))
    found = BlockedKeys(tmp_path / "list")
    assert [key.get_fingerprint() in found.fingerprints() for key in (*blocked, spared)] == [
        True,
        True,
        True,
        False,
    ]
    assert "line 6, blocks nobody" in caplog.text


async def test_a_backup_made_while_it_runs_is_a_server_folder(server, tmp_path):
    (players := server.home / "server" / "players").mkdir(exist_ok=True)
    (players / "2.toml").write_text('pace = "slow"')
    with closing(sqlite3.connect(server.store.database.path, isolation_level=None)) as unfinished:
        unfinished.execute("BEGIN IMMEDIATE")
        unfinished.execute("DELETE FROM steps")
        assert run(server.home, "backup", tmp_path / "copy").returncode == 0
    again, nothing = (
        run(server.home, "backup", tmp_path / "copy"),
        run(tmp_path, "backup", tmp_path / "other"),
    )
    assert (again.returncode, "exists already" in again.stderr) == (2, True)
    assert (nothing.returncode, "nothing to back up" in nothing.stderr) == (2, True)
    folder = shutil.move(tmp_path / "copy", tmp_path / "server")
    assert stat.S_IMODE((folder / "host_key").stat().st_mode) == 0o600
    assert asyncssh.read_private_key(folder / "host_key").get_fingerprint() in server.greeting
    assert (folder / "players" / "2.toml").read_text() == 'pace = "slow"'
    assert Table.open(Store(folder / "games.sqlite"), 0, server.table.saved.id).saved.names[0] == "Ann"
