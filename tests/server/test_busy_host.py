"""When files, processes or memory run short, or the store is locked, whoever is in stays in."""

import asyncio
import os
import resource
import signal
import sqlite3
from contextlib import AsyncExitStack, closing, contextmanager
from pathlib import Path

import asyncssh
import pytest

from support.processes import open_files
from support.ssh import Server, new_key, until
from support.startup import running_first
from support.terminal import linux_only
from tabletui.saves.store import Store
from tabletui.server.machine import places, resources

pytestmark = linux_only

# Python runs this as the server and its fork server start. Files in the home then stand for the machine.
MOCK_MACHINE = """
import errno, os, pathlib
from tabletui.saves import database
from tabletui.server.machine import resources

home, real_fork = pathlib.Path(__file__).parent.parent, os.fork
resources.PROC, resources.CGROUPS = home / "proc", home / "cgroup"
database.PATIENCE = 0.1

def fork():
    if (home / "no forks").exists():
        raise OSError(errno.EAGAIN, os.strerror(errno.EAGAIN))
    return real_fork()

os.fork = fork
"""


def write(home, files):
    for name, text in files.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(text)


def on_a_mock_machine(home):
    write(home, {"proc/self/cgroup": "0::/games/server\n"})
    return Server(home, environ=running_first(home, MOCK_MACHINE))


async def refusal(server):
    async with server.connect(new_key()) as connection:
        done = await connection.run(term_type="xterm", timeout=20)
    assert done.exit_status == 1
    return done.stderr


async def test_a_shortage_refuses_the_newcomer_with_the_reason_and_passes(tmp_path):
    shortages = [
        ("memory", {"proc/meminfo": "MemAvailable:   20000 kB\n"}),
        ("memory", {"cgroup/games/memory.max": "500000000\n", "cgroup/games/memory.current": "490000000\n"}),
        ("processes", {"cgroup/games/server/pids.max": "20\n", "cgroup/games/server/pids.current": "17\n"}),
        ("processes", {"no forks": ""}),
    ]
    with on_a_mock_machine(tmp_path) as server:
        async with server.visit(new_key()) as first:
            await first.wait_for("New game")
            for what, files in shortages:
                write(tmp_path, files)
                assert f"short of {what}" in await refusal(server)
                for name in files:
                    (tmp_path / name).unlink()

            async with server.visit(new_key()):
                await first.wait_for("1 other player here")
            await first.choose("New game", "Seat 2")
    assert "Traceback" not in server.log


async def test_room_is_kept_for_those_who_are_in_and_cached_files_count_as_free(tmp_path, monkeypatch):
    monkeypatch.setattr(resources, "PROC", tmp_path / "proc")
    monkeypatch.setattr(resources, "CGROUPS", tmp_path)
    files = {
        "proc/self/cgroup": "4:memory:/games\n",
        "memory/games/memory.limit_in_bytes": "500000000\n",
        "memory/games/memory.usage_in_bytes": "500000000\n",
        "memory/games/memory.stat": "total_inactive_file 100000000\n",
    }
    write(tmp_path, files)
    monkeypatch.setattr(resources, "MEMORY_AT_BOARDS", 40_000_000)
    monkeypatch.setattr(resources, "MEMORY_IN_LINES", 15_000_000)
    monkeypatch.setattr(places, "MEASURE_EVERY", 0)
    room = places.Places()
    room.give(1, in_lines=False)
    assert await room.shortage(in_lines=False) is None
    room.give(2, in_lines=False)
    assert (await room.shortage(in_lines=False), await room.shortage(in_lines=True)) == ("memory", None)
    # What they have taken already is not free, and is not kept for them a second time.
    write(tmp_path, {"proc/1/smaps_rollup": "Private_Dirty: 19000 kB\n"})
    assert await room.shortage(in_lines=False) == "memory"
    write(tmp_path, {"proc/2/smaps_rollup": "Private_Dirty: 1000 kB\n"})
    assert await room.shortage(in_lines=False) is None


def test_the_limit_on_connections_follows_the_memory(tmp_path):
    write(tmp_path, {"proc/meminfo": f"MemAvailable: {300 * resources.MEMORY_IN_LINES // 1024} kB\n"})
    with on_a_mock_machine(tmp_path) as server:
        assert "room for 300 connections" in server.log


async def test_a_visitor_waits_while_the_last_is_still_starting(tmp_path, monkeypatch):
    monkeypatch.setattr(resources, "PROC", tmp_path)
    monkeypatch.setattr(places, "STARTING_AT_ONCE", 1)
    monkeypatch.setattr(places, "LONGEST_START", 60)
    write(tmp_path, {"1/stat": "1 (a name) R 0"})
    room, events = places.Places(), []
    room.give(1, in_lines=False)

    def settle():
        events.append("settled")
        write(tmp_path, {"1/stat": "1 (a name) S 0"})

    asyncio.get_running_loop().call_later(0.1, settle)
    await room.until_few_are_starting()
    assert events == ["settled"]


def test_the_users_limit_on_processes_counts_the_threads_of_all_their_programs(tmp_path, monkeypatch):
    monkeypatch.setattr(resources, "PROC", tmp_path)
    monkeypatch.setattr(os, "getuid", lambda: 1000)
    monkeypatch.setattr(resource, "getrlimit", lambda _: (30, 30))
    write(tmp_path, {"1/status": "Uid:\t0\nThreads:\t50\n", "2/status": "Uid:\t1000\nThreads:\t20\n"})
    assert resources.has_threads(running=1, starting=1)
    write(tmp_path, {"3/status": "Uid:\t1000\nThreads:\t8\n"})
    assert not resources.has_threads(running=1, starting=1)


async def test_the_limit_on_files_is_raised_and_only_as_many_come_in_as_fit(tmp_path):
    with Server(tmp_path, before=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (24, 42))) as server:
        assert "allows 3 connections" in server.log
        async with AsyncExitStack() as stack:
            clients = [await stack.enter_async_context(server.visit(new_key())) for _ in range(3)]
            with pytest.raises(asyncssh.DisconnectError, match="the server is full, at 3 connections"):
                await server.connect()
            for client in clients:
                await client.wait_for("2 other players here")


async def test_files_that_run_out_at_any_step_refuse_the_newcomer_and_none_leaks(tmp_path):
    with Server(tmp_path) as server:
        pid = server.process.pid
        usual = resource.prlimit(pid, resource.RLIMIT_NOFILE)

        def kept_open():
            """Not the machine's figures, which it may be reading at any moment."""
            return {n for n, file in open_files(pid).items() if not str(file).startswith(("/proc", "/sys"))}

        async with server.visit(new_key()) as first:
            await first.wait_for("New game")
            before = kept_open()
            unused = sorted(set(range(100)) - before)
            for spare in range(1, 7):
                resource.prlimit(pid, resource.RLIMIT_NOFILE, (unused[spare], usual[1]))
                assert "short of files" in await refusal(server)
                await until(lambda: kept_open() == before)
            await first.choose("New game", "Seat 2")


async def test_if_the_fork_server_dies_players_stay_and_more_can_come(tmp_path):
    with Server(tmp_path) as server:
        async with server.visit(new_key()) as first:
            await first.wait_for("New game")
            os.kill(server.fork_server(), signal.SIGKILL)
            await until(lambda: "zombie" in Path(f"/proc/{server.fork_server()}/status").read_text())
            async with server.visit(new_key()) as second:
                await second.wait_for("1 other player here")
            await first.choose("New game", "Seat 2")
            first.send("\x03")
            await until(lambda: first.closed)
            assert first.channel.get_exit_status() == 0


@contextmanager
def locked(store, how="EXCLUSIVE"):
    with closing(sqlite3.connect(store.database.path, isolation_level=None)) as sql:
        sql.execute(f"BEGIN {how}")
        yield


async def test_a_lock_at_the_start_is_waited_out_by_the_server_and_its_visitors(tmp_path):
    store = Store(tmp_path / "server" / "games.sqlite")
    async with AsyncExitStack() as stack:
        with locked(store):
            server = stack.enter_context(on_a_mock_machine(tmp_path))
            keyless = await stack.enter_async_context(server.visit(name="newcomer"))
            impatient = await stack.enter_async_context(server.visit(new_key()))
            await impatient.wait_for("saved games are locked")
            impatient.send("\x03")
            await until(lambda: impatient.closed)
            await keyless.wait_for("saved games are locked")
        await keyless.wait_for("New game")
    assert "crashed" not in server.log
