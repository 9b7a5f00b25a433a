"""Time moves of each game over SSH, through a loopback relay of 256 kbit/s with a 150 ms round trip.

uv run python benchmarks/link.py [--beside COMMAND]
"""

import asyncio
import sqlite3
import sys
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path
from statistics import median, quantiles

import click
from installs import COLOURS, beside_option

from tabletui.core.registry import GAMES

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from support.ssh import HOST, Server, new_key
from support.terminal import ENTER

BYTES_A_SECOND = 256_000 / 8
ONE_WAY = 0.075
MOST_KEYS = 60
QUIET = 0.45  # seconds without a byte, after which a move is taken to be drawn


async def carry(reader, writer):
    loop, free_at = asyncio.get_running_loop(), 0.0
    with suppress(ConnectionError):
        while data := await reader.read(1400):
            free_at = max(free_at, loop.time()) + len(data) / BYTES_A_SECOND
            loop.call_at(free_at + ONE_WAY, writer.write, data)


async def quiet(client, seconds):
    while time.perf_counter() - client.heard_at < seconds:
        await asyncio.sleep(0.01)


async def time_moves(client):
    """Both seats are people's, so that no bot's step runs on from a move."""
    delays = []
    while len(delays) < MOST_KEYS and "Game over" not in client.text:
        client.send(ENTER)
        sent = client.heard_at = time.perf_counter()
        await quiet(client, QUIET)
        delays.append(1000 * (client.heard_at - sent))
    return [delay for delay in delays if delay]


def give_games_to(fingerprint, store):
    """Make the store's one player a visitor with this key, in the format of whichever install made it."""
    with closing(sqlite3.connect(store)) as sql, sql:
        if sql.execute("SELECT 1 FROM sqlite_master WHERE name = 'keys'").fetchone():
            sql.execute("UPDATE players SET key = 'player ' || id")
            sql.execute("INSERT INTO keys SELECT ?, id FROM players", (fingerprint,))
        else:
            sql.execute("UPDATE players SET key = ?", (fingerprint,))


async def play(install, home, game):
    key, folder = new_key(), home / "server"
    folder.mkdir(mode=0o700)
    install.store_game(folder, game, "you,human", share=0.2)
    give_games_to(key.get_fingerprint(), folder / "games.sqlite")
    with Server(home, command=install.command) as server:
        real_port = server.port

        async def relay(reader, writer):
            far_reader, far_writer = await asyncio.open_connection(HOST, real_port)
            with suppress(asyncio.CancelledError):
                await asyncio.gather(carry(reader, far_writer), carry(far_reader, writer))

        server.port = (await asyncio.start_server(relay, HOST, 0)).sockets[0].getsockname()[1]
        async with server.visit(key, env=COLOURS) as client:
            await client.wait_for("Continue")
            await client.press(ENTER, "Saved")
            await quiet(client, 1)
            before = len(client.raw)
            times = await time_moves(client)
    click.echo(
        f"{game:<9} {install.label:<6}a move is fully drawn in {median(times):.0f} ms, "
        f"or {quantiles(times, n=20)[-1]:.0f} ms at the 95th percentile; "
        f"{len(times)} keys took {(len(client.raw) - before) / 1000:.0f} KB"
    )


@click.command(help=__doc__)
@beside_option
def main(installs):
    for game in GAMES:
        for install in installs:
            with tempfile.TemporaryDirectory() as home:
                asyncio.run(play(install, Path(home), game))


if __name__ == "__main__":
    main()
