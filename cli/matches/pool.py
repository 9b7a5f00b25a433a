"""Games between bots, spread over the cores."""

import os
import secrets
import signal
from collections import deque
from collections.abc import Callable, Iterator
from itertools import islice
from typing import TypeVar

import click

from ...core.wording import count
from ...server.machine.lifeline import end_with_the_parent

T = TypeVar("T")

GAMES = click.IntRange(1, 10**7)
BATCHES_AHEAD = 8  # for each process, so that one slow batch leaves no other process idle

seed_option = click.option("--seed", type=int, metavar="S", help="The same seed gives the same games.")
jobs_option = click.option(
    "--jobs", type=click.IntRange(1, 256), metavar="J", help="Processes to use.  [default: all cores]"
)


def seed_or_any(seed: int | None) -> str:
    return str(secrets.randbelow(10**12) if seed is None else seed)


def about_repeats(different_games: int) -> str:
    return f"Some were repeats, so the intervals rest on {count(different_games, 'different game')}."


def on_all_cores(play: Callable[[int], T], games: int, jobs: int | None) -> Iterator[T]:
    """Yield `play(0)`, `play(1)` and so on, in order, so that the number of processes changes nothing."""
    # Not multiprocessing's Pool, which can wait for ever on a lock that a stopped worker held.
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import active_children

    jobs = min(games, jobs or os.cpu_count() or 1)
    if jobs == 1:
        yield from map(play, range(games))
        return
    size = max(1, min(20, games // 100))
    with ProcessPoolExecutor(jobs, initializer=_follow_the_parent) as pool:
        batches = (pool.submit(_play_batch, play, size, games, start) for start in range(0, games, size))
        try:
            begun = deque(islice(batches, BATCHES_AHEAD * jobs))
            while begun:
                yield from begun.popleft().result()
                begun.extend(islice(batches, 1))
        except BrokenProcessPool:
            raise click.ClickException(
                "one of its processes was killed, perhaps for memory; try fewer --jobs"
            ) from None
        except BaseException:
            for worker in active_children():
                worker.kill()
            raise


def _play_batch(play: Callable[[int], T], size: int, games: int, start: int) -> list[T]:
    return [play(number) for number in range(start, min(start + size, games))]


def _follow_the_parent() -> None:
    """Leave signals to it, so that Ctrl+C is reported once, and end when it does, even if it is killed."""
    end_with_the_parent()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A broken pool stops its other workers with this. The command's own handler would only fail their batch.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
