"""One server to a folder, a worker that answers, and no process left behind."""

import asyncio
import os
import shutil
import signal
import socket
from pathlib import Path

import pytest

from support.clocks import jump_ahead
from support.processes import open_files, state_of, stop, stopped
from support.ssh import Server, new_key, until
from support.terminal import linux_only, run
from tabletui.server import supervisor
from tabletui.server.worker import pulse

pytestmark = linux_only
LOCAL_GAMES = Path(__file__).parents[1] / "released" / "0.2.0" / "games.sqlite"


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in files}


async def worker_of(server):
    """Its id, once it has opened the store."""
    await until(server.worker)
    await until(lambda: "games.sqlite" in (file.name for file in open_files(server.worker()).values()))
    return server.worker()


async def test_a_second_server_names_the_first_and_touches_nothing(tmp_path):
    shutil.copy(LOCAL_GAMES, tmp_path)  # which do not make a home a backup
    # Both are stopped, since even a read of the store leaves a mark in its log's index.
    with Server(tmp_path) as first, stopped(await worker_of(first)), stopped(first.process.pid):
        before = contents(tmp_path / "server")
        second = run(tmp_path, "serve", "--port", 0)
        assert (second.returncode, contents(tmp_path / "server")) == (1, before)
        assert f"process {first.process.pid}, listening on 127.0.0.1, port {first.port}" in second.stderr

        (tmp_path / "server" / "server.lock").unlink()  # as under 0.2.0, which has none
        before = contents(tmp_path / "server")
        second = run(tmp_path, "serve", "--port", 0)
        assert (second.returncode, contents(tmp_path / "server")) == (1, before)
        assert f"process {first.process.pid}." in second.stderr


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGTERM], ids=["killed", "asked"])
async def test_even_stopped_processes_end_with_the_server_and_its_folder_is_free(tmp_path, ending):
    with Server(tmp_path) as server:
        async with server.visit(new_key()) as client:
            await client.wait_for("New game")
            family = [await worker_of(server), server.fork_server(), *server.sessions()]
            assert len(family) == 3
            try:
                for pid in family:
                    stop(pid)
                server.process.send_signal(ending)
                server.process.wait(15)
                await until(
                    lambda: not any(map(state_of, family)), complaint=lambda: [*map(state_of, family)]
                )
            finally:
                for pid in filter(state_of, family):
                    os.kill(pid, signal.SIGKILL)
        if ending == signal.SIGTERM:
            assert "sent away: the server is stopping" in server.log
    with Server(tmp_path) as successor:
        assert "Join with" in successor.greeting


async def test_a_stopped_worker_is_logged_and_replaced_within_ten_seconds(tmp_path):
    # The server counts questions, which a busy machine asks late. So the time is reckoned and not measured.
    assert (pulse.MOST_UNANSWERED + 1) * pulse.ASK_EVERY + supervisor.FIRST_WAIT < 10
    with Server(tmp_path) as server:
        stop(silent := await worker_of(server))
        await until(lambda: server.worker() != silent)
        assert f"the worker, process {silent}, has stopped answering" in server.log
        await until(lambda: not state_of(silent))


async def test_a_pause_of_the_whole_machine_is_not_taken_for_silence(monkeypatch):
    monkeypatch.setattr(pulse, "ASK_EVERY", 0.005)
    ours, theirs = socket.socketpair()
    with ours, theirs:
        watching = asyncio.create_task(pulse.until_silent(ours))
        asyncio.get_running_loop().call_soon(jump_ahead, monkeypatch, 60)  # just after the first question
        await watching
        assert theirs.recv(64) == b"?" * pulse.MOST_UNANSWERED


def test_a_worker_answers_while_its_main_thread_waits_or_thinks():
    ours, theirs = socket.socketpair()
    with ours, theirs:
        pulse.answer_in_a_thread(theirs)
        ours.settimeout(5)
        ours.send(b"?")
        assert ours.recv(1) == b"?"
