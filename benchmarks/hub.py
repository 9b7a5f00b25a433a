"""What a change costs the hub, with few people online and with many.

Of those online, 150 at most have a connection each, as over SSH, and the rest share one. Half are in pairs at
tables, and half are reading the lobby.

uv run python benchmarks/hub.py
"""

import asyncio
import multiprocessing
import socket
import time

import click

from tabletui.play.link import Allowance, Arrival, OnlinePlayer
from tabletui.server.hub import Hub
from tabletui.server.link import HubConnection, Link

OWN_CONNECTIONS, CHANGES, A_SECOND = 150, 100, 20
LONGEST_ROUND = 11  # seconds, for the slower crier to reach everybody


async def serve(sockets):
    hub = Hub()
    streams = [await asyncio.open_connection(sock=each) for each in sockets]
    await asyncio.gather(*(hub.serve(*stream, note=lambda _: None) for stream in streams))


def join(connection, player, table=None):
    link = Link(
        connection, OnlinePlayer(player, f"P{player}", table, shared=bool(table)), Arrival(), Allowance()
    )
    link.listen(lambda *_: table or link.note_reading(0))
    return link


async def measure(online, sockets, hub_pid):
    connections = [HubConnection(each) for each in sockets]
    links = [
        join(connections[min(n, len(connections) - 1)], n, n // 4 + 1 if n % 4 < 2 else None)
        for n in range(online)
    ]
    changes = {
        "a move": lambda n: links[0].update(revision=n + 1),
        "a line of chat": lambda _: links[2].tell_room(0),
        "an arrival and a departure": lambda n: join(connections[-1], online + n).close(),
    }
    await asyncio.sleep(LONGEST_ROUND * online / 650)
    for name, change in changes.items():
        clock = ~hub_pid << 3 | 2  # Linux's, for a process's CPU
        before = time.clock_gettime(clock)
        for number in range(CHANGES):
            change(number)
            await asyncio.sleep(1 / A_SECOND)
        each = 1000 * (time.clock_gettime(clock) - before) / CHANGES
        click.echo(f"{online:>4} online, {A_SECOND} changes a second: {each:.2f} ms of CPU for {name}")


@click.command(help=__doc__)
def main():
    for online in (50, 650):
        ours, theirs = zip(
            *(socket.socketpair() for _ in range(min(online, OWN_CONNECTIONS + 1))), strict=True
        )
        hub = multiprocessing.get_context("fork").Process(target=lambda ends=theirs: asyncio.run(serve(ends)))
        hub.start()
        try:
            asyncio.run(measure(online, ours, hub.pid))
        finally:
            hub.kill()


if __name__ == "__main__":
    main()
