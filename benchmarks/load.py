"""Many players on one server, on loopback. Each presses a key a second, in all three games.

Half are in pairs at live shared tables, a third of those with a bot too, and half play a bot alone.

uv run python benchmarks/load.py --players 100
"""

import asyncio
import random
import re
import sqlite3
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import AsyncExitStack, closing, suppress
from itertools import cycle
from pathlib import Path
from statistics import mean, median, quantiles
from typing import NamedTuple

import click

from tabletui.core.registry import GAMES, open_box
from tabletui.core.timeline import Timeline
from tabletui.saves.saved_game import SavedGame
from tabletui.saves.seats import YOU, Seat
from tabletui.saves.store import Store

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from support.games import played
from support.hosting import enrol
from support.ssh import Server, new_key
from support.terminal import DOWN, ENTER, RIGHT

ARRIVALS_A_SECOND = 4
PATIENCE = 5  # seconds, after which a key counts as never answered
CLOCK_TICK = re.compile(rb"(?:\x1b\[[\d;?]*[a-zA-Z])*\x1b\[1;\d+H(?:\x1b\[[\d;?]*[a-zA-Z]|[\d:])*")

# What a player does next: how often in their turn, how often out of it, and its keys by kind.
ACTS = [
    (8, 0, [("move", ENTER)]),
    (5, 0, [("cursor", RIGHT)]),
    (5, 0, [("cursor", DOWN)]),
    (0, 6, [("refused", "U"), ("refused", "i")]),
    (0.6, 0.6, [("dialog", "x"), ("cursor", DOWN), ("close", "q")]),
    (0.4, 0.4, [("dialog", "w"), ("close", "q")]),
    (0.2, 0.2, [("dialog", "?"), ("close", "q")]),
]
CHAT = 0.4, 1, [("chat", "/"), *(("typing", letter) for letter in "well"), ("chat", ENTER)]

# Python runs this as the server starts, so that every move that a board chooses is noted, saved or not.
NOTE_MOVES = """
from tabletui.play.table.table import Table

def play(table, move, revision, real=Table.play):
    if table.player and not table.bot_to_move:
        with open({log!r}, "a") as log:
            print(table.saved.id, table.saved.cursor + 1, move, file=log)
    return real(table, move, revision)

Table.play = play
"""


class Place(NamedTuple):
    game: str
    table: int
    seat: int
    shared: bool


def set_tables(store, keys):
    """Give each player a seat, in a game that is a third played."""
    people = [Seat(YOU, f"P{n}", enrol(store, f"P{n}", key.get_fingerprint())) for n, key in enumerate(keys)]
    paired, places = len(people) // 4 * 2, []
    parties = [
        *zip(people[0:paired:2], people[1:paired:2], strict=True),
        *((one,) for one in people[paired:]),
    ]
    for number, (party, game) in enumerate(zip(parties, cycle(GAMES))):
        shared, box = len(party) > 1, open_box(game)
        with_a_bot = not shared or number // len(GAMES) % 3 == 0
        seats = (*party, Seat("normal", "Normal bot", party[0].player)) if with_a_bot else party
        whole = played(game, len(seats), str(number % 2))
        cursor = whole.cursor // 3
        saved = SavedGame(
            game,
            "full",
            str(number % 2),
            box.fingerprint,
            "fair",
            seats,
            shared=shared,
            turn_seconds=300 * shared,
        )
        saved = store.create(saved, box, Timeline(box.game, whole.steps[: cursor + 1], cursor))
        places += [Place(game, saved.id, seat, shared) for seat in range(len(party))]
    return places


async def answer(client, keys, patience):
    """Milliseconds from sending keys to the first bytes back that are not the clock's, if any come."""
    sent, start = time.perf_counter(), len(client.raw)
    client.send(keys)
    with suppress(TimeoutError):
        async with asyncio.timeout(patience):
            while start == len(client.raw) or CLOCK_TICK.fullmatch(client.raw, start):
                start = len(client.raw)
                client.heard.clear()
                await client.heard.wait()
            return 1000 * (client.heard_at - sent)
    return None


def whose_turn(path, table):
    with closing(sqlite3.connect(path)) as sql:
        return sql.execute("SELECT turn FROM games WHERE id = ?", (table,)).fetchone()[0]


async def play(client, process, place, path, until, results):
    chance, script = random.Random(str(place)), []
    acts = [*ACTS, CHAT] if place.shared else ACTS
    await asyncio.sleep(chance.random())  # people do not all press at once
    used = cpu_ms(process)
    while (now := time.perf_counter()) < until:
        if not script:
            if (turn := await asyncio.to_thread(whose_turn, path, place.table)) is None:
                return
            script = [*chance.choices(acts, [act[turn != place.seat] for act in acts])[0][2]]
            if script[0][0] == "refused" and not place.shared:
                script.pop()  # the turn may have come, and with it a real hint
        kind, key = script.pop(0)
        # These may find nothing to change, as when a list has one row.
        may_be_silent = kind in ("cursor", "refused")
        delay = await answer(client, key, 0.95 if may_be_silent else PATIENCE)
        await asyncio.sleep(max(0, now + 1 - time.perf_counter()))
        before, used = used, cpu_ms(process)
        results.append((kind, delay or (None if may_be_silent else 1000 * PATIENCE), used - before))


def cpu_ms(pid):
    """Of the threads that are alive."""
    total = 0
    for file in Path(f"/proc/{pid}/task").glob("*/schedstat"):
        with suppress(OSError):
            total += int(file.read_text().split()[0])
    return total / 1e6


def pss(pid):
    return int(re.search(r"Pss:\s+(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text())[1]) / 1024


async def arrive(stack, server, key):
    """Return the client, its process and the milliseconds to the first frame."""
    began, before = time.perf_counter(), set(server.sessions())
    client = await stack.enter_async_context(server.visit(key))
    while b"Continue" not in client.raw:
        assert not client.closed, client.text
        await asyncio.sleep(0.005)
    took = 1000 * (time.perf_counter() - began)
    client.send(ENTER)
    (process,) = set(server.sessions()) - before
    await asyncio.sleep(max(0, began + 1 / ARRIVALS_A_SECOND - time.perf_counter()))
    return client, process, took


async def newcomer(server, after):
    await asyncio.sleep(after)
    async with server.visit(new_key()) as client:
        await client.wait_for("New game|the server is full")
        return "let in" if "New game" in client.text else "refused"


def moves_dropped(store, log):
    chosen = [line.split(" ", 2) for line in log.read_text().splitlines()]
    with store.database.transaction() as sql:
        stored = set(sql.execute("SELECT game, number, move FROM steps"))
    tries = Counter((int(table), int(number), move) for table, number, move in chosen)
    return len(chosen), sum(times - (move in stored) for move, times in tries.items())


async def measure(home, players, seconds):
    keys, store = [new_key() for _ in range(players)], Store(home / "server" / "games.sqlite")
    places, results, log = set_tables(store, keys), [], home / "moves"
    log.touch()
    (home / "site").mkdir()
    (home / "site" / "sitecustomize.py").write_text(NOTE_MOVES.format(log=str(log)))
    limits = {"connections": players + 1, "connections_an_address": players + 1}
    async with AsyncExitStack() as stack:
        server = stack.enter_context(Server(home, environ={"PYTHONPATH": str(home / "site")}, **limits))
        clients, processes, connects = zip(*[await arrive(stack, server, key) for key in keys], strict=True)
        await asyncio.sleep(3)
        shared = server.process.pid, server.worker(), server.fork_server()
        before, until = [*map(cpu_ms, shared)], time.perf_counter() + seconds
        fate, *_ = await asyncio.gather(
            newcomer(server, seconds - 1),
            *(
                play(*player, store.database.path, until, results)
                for player in zip(clients, processes, places, strict=True)
            ),
        )
        await asyncio.sleep(2)
        memory = sum(map(pss, [*shared, *processes])) / players
        ssh, worker, _ = ((cpu_ms(pid) - was) / len(results) for pid, was in zip(shared, before, strict=True))
    report(results)
    click.echo(f"For each key, the SSH process took {ssh:.1f} ms of CPU more, and the worker {worker:.1f} ms")
    click.echo(
        f"{players} players: {memory:.1f} MB (PSS) each, and {median(connects):.0f} ms to the first frame"
    )
    click.echo("{} moves, {} dropped".format(*moves_dropped(store, log)) + f"; a newcomer was {fate}")


def report(results):
    """A key's CPU is all that its process used in that second, for bots and rivals' moves too."""
    by_kind = defaultdict(list)
    for kind, delay, cpu in results:
        by_kind[kind].append((delay, cpu))
    by_kind["all"] = [result[1:] for result in results]
    click.echo(f"{'Key':<9}{'Count':>6}{'Silent':>8}{'Median':>8}{'95th':>6}{'CPU':>7}  (ms)")
    for kind, keys in by_kind.items():
        if len(delays := [delay for delay, _ in keys if delay is not None]) > 1:
            silent = len(keys) - len(delays)
            worst, cpu = quantiles(delays, n=20, method="inclusive")[-1], mean(cpu for _, cpu in keys)
            click.echo(f"{kind:<9}{len(keys):>6}{silent:>8}{median(delays):>8.0f}{worst:>6.0f}{cpu:>7.1f}")


@click.command(help=__doc__)
@click.option("--players", default=100, type=click.IntRange(2, 400))
@click.option("--seconds", default=30, type=click.IntRange(5, 120))
def main(players, seconds):
    with tempfile.TemporaryDirectory() as home:
        asyncio.run(measure(Path(home), players, seconds))


if __name__ == "__main__":
    main()
