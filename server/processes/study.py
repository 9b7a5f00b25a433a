"""The process that does one study. It reads and saves at the usual priority, and a child of it thinks."""

import os
import resource
import socket
from contextlib import suppress

import msgspec

from ...play.progress import studies
from ...play.table.table import Table
from ...saves.store import Store
from ..machine import this_process
from .low_priority import at_low_priority
from .study_job import Job

PROCESS_NAME = "tabletui-study"
MOST_CPU_SECONDS = 1800  # so that a plug-in that never ends cannot hold up the queue for good


def study(job: Job, connection: socket.socket) -> int:
    """Send each step as a line of JSON. The findings are saved before they are sent."""
    os.setsid()
    this_process.set_name(PROCESS_NAME)
    this_process.set_oom_score(800)  # it is to go before any visitor
    with suppress(ValueError):  # the host's own limit is lower
        resource.setrlimit(resource.RLIMIT_CPU, (MOST_CPU_SECONDS, MOST_CPU_SECONDS))
    kind, store = job.study.kind, Store(job.home.store)
    table = Table(store, job.player, *store.load(job.study.game, job.player))
    known = studies.kept(kind, table)
    for step in [known] if known else at_low_priority(studies.work(kind, table, job.home.cache)):
        if isinstance(step, studies.Findings) and not known:
            studies.keep(table, step)
        connection.sendall(msgspec.json.encode(step) + b"\n")
    return 0
