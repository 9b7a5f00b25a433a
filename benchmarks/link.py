"""Play each game to its end over SSH, through a loopback relay of 256 kbit/s with a 150 ms round trip.

uv run python benchmarks/link.py
"""

import asyncio
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from statistics import median, quantiles

import click

from tabletui.core.registry import GAMES
from tabletui.saves.store import Store

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from support.games import table_at
from support.ssh import HOST, Server, new_key
from support.terminal import ENTER

BYTES_A_SECOND = 256_000 / 8
ONE_WAY = 0.075
MOST_KEYS = 400


async def carry(reader, writer):
    loop, free_at = asyncio.get_running_loop(), 0.0
    with suppress(ConnectionError):
        while data := await reader.read(1400):
            free_at = max(free_at, loop.time()) + len(data) / BYTES_A_SECOND
            loop.call_at(free_at + ONE_WAY, writer.write, data)


async def quiet(client, seconds):
    while time.perf_counter() - client.heard_at < seconds:
        await asyncio.sleep(0.01)


async def play(server, store, game):
    key = new_key()
    player, _ = store.players.admit(key.get_fingerprint(), "You")
    game_id, delays = table_at(store, game, share=0, player=player).saved.id, []
    async with server.visit(key, env={"COLORTERM": "truecolor"}) as client:
        await client.wait_for("Continue")
        await client.press(ENTER, "Saved")
        while len(delays) < MOST_KEYS and not (saved := store.load(game_id, player)[0]).finished:
            await quiet(client, 0.4)
            if saved.turn == 0 and "is playing" not in client.text:
                client.send(ENTER)
                sent = client.heard_at = time.perf_counter()
                await quiet(client, 0.4)
                # A move that ends the turn runs on into the bot's, which is not a wait for the key.
                delays.append(client.heard_at - sent if store.load(game_id, player)[0].turn == 0 else None)
            await asyncio.sleep(0.05)
        await client.wait_for("Rematch")
    times = [1000 * delay for delay in delays if delay]
    click.echo(
        f"{game:<9} a move is fully drawn in {median(times):.0f} ms, or {quantiles(times, n=20)[-1]:.0f} ms "
        f"at the 95th percentile; the game took {len(client.raw) / 1000:.0f} KB"
    )


async def main(home):
    with Server(home) as server:
        real_port = server.port

        async def relay(reader, writer):
            far_reader, far_writer = await asyncio.open_connection(HOST, real_port)
            with suppress(asyncio.CancelledError):
                await asyncio.gather(carry(reader, far_writer), carry(far_reader, writer))

        server.port = (await asyncio.start_server(relay, HOST, 0)).sockets[0].getsockname()[1]
        store = Store(home / "server" / "games.sqlite")
        await asyncio.gather(*(play(server, store, game) for game in GAMES))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder)))
