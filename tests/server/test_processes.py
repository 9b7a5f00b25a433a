"""One server to a folder, a worker that answers, and no process left behind."""

import asyncio
import os
import shutil
import signal
import socket
from contextlib import suppress
from pathlib import Path

import pytest

from support.clocks import jump_ahead
from support.ssh import Server, new_key, until
from support.terminal import linux_only, run
from tabletui.server.worker import pulse

pytestmark = linux_only
LOCAL_GAMES = Path(__file__).parents[1] / "released" / "0.2.0" / "games.sqlite"


def state(pid):
    """R or S if it runs, T if it is stopped, and nothing once it has ended."""
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0].strip("Z")
    return ""


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in files}


async def worker_of(server):
    """Its id, once it has opened the store."""
    await until(server.worker)
    files = Path(f"/proc/{server.worker()}/fd")
    await until(lambda: any(os.path.realpath(file).endswith("games.sqlite") for file in files.iterdir()))
    return server.worker()


async def test_a_second_server_names_the_first_and_touches_nothing(tmp_path):
    shutil.copy(LOCAL_GAMES, tmp_path)  # which do not make a home a backup
    with Server(tmp_path) as first:
        await worker_of(first)
        first.process.send_signal(signal.SIGSTOP)  # or it would go on copying its log into its store
        before = contents(tmp_path / "server")
        second = run(tmp_path, "serve", "--port", 0)
        assert (second.returncode, contents(tmp_path / "server")) == (1, before)
        assert f"process {first.process.pid}, listening on 127.0.0.1, port {first.port}" in second.stderr

        (tmp_path / "server" / "server.lock").unlink()  # as under 0.2.0, which has none
        before = contents(tmp_path / "server")
        second = run(tmp_path, "serve", "--port", 0)
        assert (second.returncode, contents(tmp_path / "server")) == (1, before)
        assert f"process {first.process.pid}." in second.stderr
        first.process.send_signal(signal.SIGCONT)


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGTERM], ids=["killed", "asked"])
async def test_even_stopped_processes_end_with_the_server_and_its_folder_is_free(tmp_path, ending):
    with Server(tmp_path) as server:
        async with server.visit(new_key()) as client:
            await client.wait_for("New game")
            family = [await worker_of(server), server.fork_server(), *server.sessions()]
            assert len(family) == 3
            try:
                for pid in family:
                    os.kill(pid, signal.SIGSTOP)
                await until(lambda: {*map(state, family)} == {"T"})
                server.process.send_signal(ending)
                server.process.wait(15)
                await until(lambda: not any(map(state, family)), 5, lambda: [*map(state, family)])
            finally:
                for pid in filter(state, family):
                    os.kill(pid, signal.SIGKILL)
    with Server(tmp_path) as successor:
        assert "Join with" in successor.greeting


async def test_a_stopped_worker_is_logged_and_replaced_within_ten_seconds(tmp_path):
    with Server(tmp_path) as server:
        os.kill(stopped := await worker_of(server), signal.SIGSTOP)
        await until(lambda: server.worker() != stopped, 10)
        assert f"the worker, process {stopped}, has stopped answering" in server.log
        await until(lambda: not state(stopped))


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
