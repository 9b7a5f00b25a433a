"""Games between bots, spread over the cores."""

import os
import secrets
import signal
from collections.abc import Callable, Iterator
from typing import TypeVar

import click

T = TypeVar("T")

GAMES = click.IntRange(1, 10**7)

seed_option = click.option("--seed", type=int, metavar="S", help="The same seed gives the same games.")
jobs_option = click.option(
    "--jobs", type=click.IntRange(1, 256), metavar="J", help="Processes to use.  [default: all cores]"
)


def seed_or_any(seed: int | None) -> str:
    return str(secrets.randbelow(10**12) if seed is None else seed)


def on_all_cores(play: Callable[[int], T], games: int, jobs: int | None) -> Iterator[T]:
    """Yield `play(0)`, `play(1)` and so on, in order, so that the number of processes changes nothing."""
    from multiprocessing import Pool

    jobs = min(games, jobs or os.cpu_count() or 1)
    if jobs == 1:
        yield from map(play, range(games))
        return
    # Only the parent answers Ctrl+C, so that it is reported once.
    with Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(play, range(games), chunksize=max(1, min(20, games // 100)))
