"""A server has one queue of reviews. Each is made once, at low priority."""

import asyncio
import socket
import subprocess
import sys
from collections import defaultdict
from contextlib import AsyncExitStack
from types import SimpleNamespace

import msgspec
import pytest

from support.clocks import jump_ahead
from support.games import table_at
from support.hosting import enrol
from support.reviews import keep_a_made_up_review
from support.ssh import Server, key_of, until
from support.startup import running_first
from support.terminal import linux_only
from tabletui.lines.dialogue import Dialogue
from tabletui.lines.menus import progress
from tabletui.play.client import Client
from tabletui.play.link import Allowance, Arrival, OnlinePlayer, Study
from tabletui.play.progress.studies import Findings, Progress
from tabletui.saves.progress.reviews import form_of, kept_review
from tabletui.saves.store import Store
from tabletui.saves.texts.settings import SettingsFile
from tabletui.server import study_queue
from tabletui.server.hub import Hub
from tabletui.server.link import Link
from tabletui.server.study_queue import StudyQueue


class Scholar:
    """Stands for the processes that do studies. Each goes as far as the test says."""

    def __init__(self):
        self.begun, self._steps = [], defaultdict(asyncio.Queue)

    async def run(self, study, player):
        self.begun.append(study)
        while step := await self._steps[study].get():
            yield msgspec.json.encode(step).decode()

    def says(self, kind, table, *steps):
        for step in steps:
            self._steps[Study(kind, table.saved.id)].put_nowait(step)


@pytest.fixture
async def scholar(store, tmp_path, monkeypatch):
    monkeypatch.setattr(study_queue, "AT_ONCE", 1)
    scholar, (ours, theirs) = Scholar(), socket.socketpair()
    queue = StudyQueue(scholar.run)
    serving = asyncio.create_task(Hub(queue).serve(*await asyncio.open_connection(sock=ours)))
    link = Link(theirs, OnlinePlayer(1, "Ann"), Arrival(), Allowance())
    scholar.client = Client(1, store, SettingsFile(tmp_path / "1.toml"), tmp_path, link)
    scholar.reviews = scholar.client.reviews
    yield scholar
    asyncio.get_running_loop().remove_reader(theirs)
    theirs.close()
    await serving
    await queue.close()


def asking(scholar, table):
    task = asyncio.create_task(scholar.reviews.make(table, lambda *report: reports.append(report)))
    reports = []
    return task, reports


async def test_those_who_wait_see_their_place_and_then_progress_and_share_one_review(store, scholar):
    first, quiet, second, given_up = (table_at(store, "caboodle", "you") for _ in range(4))
    review = kept_review(store, keep_a_made_up_review(table_at(store, "caboose")).saved.id)
    learning = [asyncio.create_task(scholar.reviews.learn_from(table)) for table in (first, quiet)]
    (leaver, _), (waiter, places) = asking(scholar, given_up), asking(scholar, second)
    await until(lambda: places == [("In the queue, behind 2 games", 0)])  # and ahead of the quiet one
    leaver.cancel()
    await until(lambda: places[-1] == ("In the queue, behind 1 game", 0))

    scholar.says("chances", second, Findings(chances=[[1.0]]), None)
    assert await scholar.reviews.chances(second) == [[1.0]]  # which waited for no review

    scholar.says("review", first, Progress("Reviewing", 0.5))
    learning[0].cancel()  # what has begun goes on
    joiner, steps = asking(scholar, first)
    await until(lambda: steps == [("Reviewing", 0.5)])
    for table in (first, second):
        scholar.says("review", table, Findings(review), None)
    assert await joiner == await waiter == review
    await until(lambda: len(scholar.begun) == 4)
    assert [study.game for study in scholar.begun if study.kind == "review"] == [
        table.saved.id for table in (first, second, quiet)
    ]
    learning[1].cancel()


async def test_if_the_servers_try_fails_a_session_does_its_own(store, scholar):
    table = table_at(store, "caboodle", "you")
    scholar.says("chances", table, None)
    assert (await scholar.reviews.chances(table))[-1] == [table.saved.seats[0].score]


async def test_records_in_lines_tell_the_place_in_the_queue_and_do_not_wait_for_ever(
    store, scholar, monkeypatch
):
    ahead, _ = asking(scholar, table_at(store, "caboodle", "you", player=enrol(store, "Ben")))
    table_at(store, "caboodle", "you")
    said = []
    telling = asyncio.create_task(
        progress.records(Dialogue(SimpleNamespace(say=said.append)), scholar.client)
    )
    await until(lambda: "Reviewing 1 game… In the queue, behind 1 game." in said)
    assert not telling.done()
    jump_ahead(monkeypatch, progress.LONGEST_WAIT)
    await until(telling.done)
    await telling
    assert "Kit & Caboodle: 1 played" in "".join(said)
    ahead.cancel()


# The thinking may be over before anybody could look at its process.
NOTES_ITS_NICENESS = """
import os, pathlib
from tabletui.play.progress import studies

def work(*arguments, work=studies.work):
    pathlib.Path({note!r}).write_text(str(os.nice(0)))
    yield from work(*arguments)

studies.work = work
"""


@linux_only
async def test_a_real_server_reviews_a_game_in_a_process_of_its_own_and_keeps_it(tmp_path):
    store = Store(tmp_path / "server" / "games.sqlite")
    ann = enrol(store, "Ann", key_of("Ann").get_fingerprint())
    table = table_at(store, "caboodle", "you", player=ann)
    noting = running_first(tmp_path, NOTES_ITS_NICENESS.format(note=str(tmp_path / "niceness")))
    async with AsyncExitStack() as stack:
        server = stack.enter_context(Server(tmp_path, environ=noting))
        client = await stack.enter_async_context(server.visit(key_of("Ann"), command="plain"))
        client.send("more\nrecords\n")
        await until(lambda: kept_review(store, table.saved.id), 60)
        await client.wait_for("1 played")
    assert form_of(store, ann, "caboodle").accuracies == [
        kept_review(store, table.saved.id).seats[0].accuracy
    ]
    assert int((tmp_path / "niceness").read_text()) >= 10
    assert "failed" not in server.log and "Traceback" not in server.log


# Two busy processes on one core, each in its own session as a visitor is, and with no privilege.
# The race lasts until the usual one has had so much CPU, however late either starts.
RACE = """
import ctypes, fcntl, os, pathlib, sys, time  # all now: later, Python's own files may be out of reach
from tabletui.server.processes.low_priority import at_low_priority

usual = int(sys.argv[1])

def usual_seconds():
    fields = pathlib.Path(f"/proc/{usual}/stat").read_text().rpartition(") ")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

def share():
    theirs, ours = usual_seconds(), time.process_time()
    while usual_seconds() < theirs + 0.3:
        pass
    yield (time.process_time() - ours) / (usual_seconds() - theirs)

for pid in (0, usual):
    os.sched_setaffinity(pid, [min(os.sched_getaffinity(0))])
if os.getuid() == 0:
    os.setuid(65534)
    ctypes.CDLL(None).prctl(4, 1)  # so that its files in /proc are its own, as after a login
print(*at_low_priority(share()))
"""


@linux_only
def test_low_priority_gives_way_to_a_process_in_another_session():
    with subprocess.Popen([sys.executable, "-c", "while True: pass"], start_new_session=True) as usual:
        try:
            command = [sys.executable, "-c", RACE, str(usual.pid)]
            share = float(subprocess.check_output(command, start_new_session=True))
        finally:
            usual.kill()
    assert share < 1 / 3
