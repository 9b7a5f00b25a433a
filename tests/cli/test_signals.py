"""Commands that are stopped, or started, in odd ways."""

import multiprocessing
import os
import signal
import sqlite3
import subprocess
import time
from contextlib import closing, contextmanager

import pytest

from support.processes import children, open_files
from support.terminal import TABLETUI, environment


@contextmanager
def started(home, *arguments):
    with subprocess.Popen(
        [TABLETUI, *arguments],
        env=environment(home),
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    ) as process:
        try:
            yield process
        finally:
            process.terminate()


def wait_for(process, find):
    while not (found := find(process.pid)):
        assert process.poll() is None
        time.sleep(0.05)
    time.sleep(0.5)
    return found


def workers_of(pid):
    """From Python 3.14 on, they are a fork server's children."""
    if multiprocessing.get_all_start_methods()[0] == "forkserver":
        return [worker for child in children(pid) for worker in children(child)]
    return children(pid)


@pytest.mark.parametrize("victim", ["worker", "parent"])
def test_a_long_match_ends_cleanly_when_a_process_is_killed(tmp_path, victim):
    with started(tmp_path, "balance", "caboose", "--games", "100000", "--jobs", "2") as process:
        workers = wait_for(process, workers_of)
        if victim == "worker":
            os.kill(min(workers), signal.SIGKILL)
        else:
            process.terminate()
        said = process.communicate(timeout=60)[1]
    if victim == "worker":
        assert (process.returncode, "was killed" in said) == (1, True)
    else:
        assert (process.returncode, said) == (143, "")


def test_ctrl_c_is_heard_while_a_command_waits_for_a_lock(tmp_path, store):
    path = store.database.path
    with closing(sqlite3.connect(path)) as locker:
        locker.execute("BEGIN EXCLUSIVE")
        with started(tmp_path, "stats") as process:
            wait_for(process, lambda pid: path in open_files(pid).values())
            process.send_signal(signal.SIGINT)
            assert "interrupted" in process.communicate(timeout=20)[1]


@pytest.mark.parametrize(("line", "status"), [("import - <&-", 2), ("balance caboose --games 2 2>&-", 0)])
def test_a_closed_stream_is_an_empty_one(tmp_path, line, status):
    command = ["sh", "-c", f'"$@" {line}', "sh", TABLETUI]
    done = subprocess.run(command, env=environment(tmp_path), capture_output=True)
    assert done.returncode == status
