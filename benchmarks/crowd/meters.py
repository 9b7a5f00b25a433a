"""What is measured: CPU, memory, the floor, and the answers to keys."""

import asyncio
import re
import sys
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from statistics import mean, median, quantiles
from typing import NamedTuple

import click
from speed import FLOOR

from support.terminal import Terminal


class Key(NamedTuple):
    kind: str
    sent_at: float
    delay: float | None  # in milliseconds, or None if it changed nothing
    cpu: float  # all that its process used in that second, for bots and rivals' moves too


def cpu_ms(pid):
    """By Linux's clock for a whole process, which counts the threads that have ended too."""
    with suppress(OSError):
        return 1000 * time.clock_gettime(~pid << 3 | 2)
    return 0.0


def pss(pid):
    return int(re.search(r"Pss:\s+(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text())[1]) / 1024


def machine_ticks():
    """How long the cores have been busy, and how long they have been up."""
    ticks = [*map(int, Path("/proc/stat").read_text().split()[1:9])]
    return sum(ticks) - ticks[3] - ticks[4], sum(ticks)


def share_busy_since(ticks):
    busy, up = (now - then for now, then in zip(machine_ticks(), ticks, strict=True))
    return busy / up


class Floor:
    """A Textual app of one label, which is given a key a second as the players are."""

    def __init__(self, home):
        self._terminal = Terminal(home, "-c", FLOOR, command=(sys.executable,))

    def __enter__(self):
        self._terminal.wait_for("Key 0")
        return self

    def __exit__(self, *_):
        self._terminal.__exit__()

    async def cpu_a_key(self, seconds):
        terminal = self._terminal
        before = cpu_ms(terminal.process.pid)
        for _ in range(seconds):
            terminal.send("a")
            await asyncio.sleep(1)
            terminal.read(0)
        return (cpu_ms(terminal.process.pid) - before) / seconds


def report_by_kind(keys):
    groups = defaultdict(list)
    for key in keys:
        groups[key.kind].append(key)
    report(groups | {"all": keys})


def report(groups):
    click.echo(f"{'Keys':<20}{'Count':>6}{'Silent':>8}{'Median':>8}{'95th':>6}{'CPU':>7}  (ms)")
    for name, keys in groups.items():
        if len(delays := [key.delay for key in keys if key.delay is not None]) > 1:
            silent = len(keys) - len(delays)
            worst, cpu = quantiles(delays, n=20, method="inclusive")[-1], mean(key.cpu for key in keys)
            click.echo(f"{name:<20}{len(keys):>6}{silent:>8}{median(delays):>8.0f}{worst:>6.0f}{cpu:>7.1f}")
