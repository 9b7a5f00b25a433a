"""Many players on one server, on loopback. Each presses a key a second, and half are at shared tables.

uv run python benchmarks/load.py --players 50
"""

import asyncio
import random
import re
import sqlite3
import sys
import tempfile
import time
from contextlib import AsyncExitStack, closing, suppress
from pathlib import Path
from statistics import median, quantiles

import click

from tabletui.core.registry import open_box
from tabletui.saves.seats import OPEN, YOU, Seat
from tabletui.saves.store import Store
from tabletui.tui.table.table import NewGame, Table

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from support.ssh import Server, new_key
from support.terminal import DOWN, ENTER

A_TURN = "1", "r", DOWN, "1", "r", DOWN, ENTER  # the first is refused, and gives the player time to look
ARRIVALS_A_SECOND = 4
PATIENCE = 5  # seconds, after which a key counts as lost


def set_tables(store, keys):
    """Give each player a game of Kit & Caboodle: half of them in pairs, and half against a bot."""
    box, players = open_box("caboodle"), [store.players.admit(key.get_fingerprint(), "P")[0] for key in keys]
    paired, seats = len(players) // 4 * 2, []
    for host, friend in zip(players[0:paired:2], players[1:paired:2], strict=True):
        table = Table.begin(store, host, "P", NewGame(box, (Seat(YOU), Seat(OPEN)), shared=True))
        Table.open(store, friend, table.saved.id).fill_seat(Seat(YOU, "P", friend))
        seats += [(table.saved.id, host, 0), (table.saved.id, friend, 1)]
    for player in players[paired:]:
        seats.append(
            (Table.begin(store, player, "P", NewGame(box, (Seat(YOU), Seat("normal")))).saved.id, player, 0)
        )
    return seats


async def painted(client, keys):
    """Milliseconds from sending keys to the first bytes back."""
    client.heard.clear()
    sent = time.perf_counter()
    client.send(keys)
    with suppress(TimeoutError):
        await asyncio.wait_for(client.heard.wait(), PATIENCE)
        return 1000 * (client.heard_at - sent)
    return 1000 * PATIENCE


def whose_turn(path, game):
    with closing(sqlite3.connect(path)) as sql:
        return sql.execute("SELECT turn, shared FROM games WHERE id = ?", (game,)).fetchone()


async def player(client, store, game, seat, until, delays):
    """Roll, keep, roll and score; out of turn, press keys that say why not. Return the count of moves."""
    moves, script = 0, []
    # People do not all roll in the same second.
    await asyncio.sleep(len(A_TURN) * random.Random(game + seat / 2).random())
    while (now := time.perf_counter()) < until:
        if not script:
            turn, shared = await asyncio.to_thread(whose_turn, store.database.path, game)
            script = [*A_TURN] if turn == seat else ["U", "i" if shared else DOWN]
        key = script.pop(0)
        moves += key in ("r", ENTER)
        delays.append(await painted(client, key))
        await asyncio.sleep(max(0, now + 1 - time.perf_counter()))
    return moves


def pss(pid):
    return int(re.search(r"Pss:\s+(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text())[1]) / 1024


async def measure(home, players, seconds):
    keys, store = [new_key() for _ in range(players)], Store(home / "server" / "games.sqlite")
    seats, connects, delays, clients = set_tables(store, keys), [], [], []
    async with AsyncExitStack() as stack:
        server = stack.enter_context(Server(home, connections=players, connections_an_address=players))
        for key in keys:
            began = time.perf_counter()
            client = await stack.enter_async_context(server.visit(key))
            while b"Continue" not in client.raw:
                client.heard.clear()
                await asyncio.wait_for(client.heard.wait(), 30)
            connects.append(1000 * (time.perf_counter() - began))
            client.send(ENTER)
            clients.append(client)
            await asyncio.sleep(max(0, began + 1 / ARRIVALS_A_SECOND - time.perf_counter()))
        await asyncio.sleep(3)
        until = time.perf_counter() + seconds
        made = await asyncio.gather(
            *(
                player(client, store, game, seat, until, delays)
                for client, (game, _, seat) in zip(clients, seats, strict=True)
            )
        )
        await asyncio.sleep(2)
        memory = sum(map(pss, [server.process.pid, *server.sessions()])) / players
    stored = [sum(step.seat == seat for step in store.load(game, who)[2].played) for game, who, seat in seats]
    click.echo(f"{players} players: connect to first frame {median(connects):.0f} ms at the median")
    worst = quantiles(delays, n=20)[-1]
    click.echo(f"key to paint {median(delays):.0f} ms at the median, {worst:.0f} ms at the 95th percentile")
    click.echo(f"{memory:.1f} MB (PSS) a player")
    click.echo(f"{len(delays)} keys, {sum(made)} moves, {sum(made) - sum(stored)} lost")


@click.command(help=__doc__)
@click.option("--players", default=50, type=click.IntRange(2, 400))
@click.option("--seconds", default=30, type=click.IntRange(5, 120))
def main(players, seconds):
    with tempfile.TemporaryDirectory() as home:
        asyncio.run(measure(Path(home), players, seconds))


if __name__ == "__main__":
    main()
