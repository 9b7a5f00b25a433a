"""The memory of one visitor's process over SSH, as they open screen after screen.

It counts the pages that the process has written, since it shares the rest with every other visitor's.

uv run python benchmarks/session_memory.py [--screens 500] [--size 80 24]
"""

import asyncio
import re
import sys
import tempfile
from itertools import cycle
from pathlib import Path

import click

from tabletui.core.registry import GAMES

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from support.ssh import Server, new_key
from support.terminal import DOWN, ENTER

PALETTE, ESCAPE = "\x10", "\x1b[27u"  # a bare ESC would be waited on, in case more follows
# Each is the keys that open a screen, and some words on it.
FROM_THE_MENU = [
    ("o", "Bot pace"),
    ("n", "Seat 2"),
    ("?", "Getting about"),
    *(
        (f"{PALETTE}{entry}{ENTER}", "Back")
        for entry in ("Saved games", "Records", "Daily games", "Puzzles", "Shared tables", "The club")
    ),
]
FROM_A_BOARD = [("x", "Inspect ─"), ("w", "Scroll"), ("?", "Help ─"), ("b", "Back"), (PALETTE, "Search all")]
TO_THE_END = [("\x07", r"Resign\?"), ("y", "Rematch"), ("p", "Play on")]
REPORT_EVERY = 100


def written_megabytes(process):
    pages = Path(f"/proc/{process}/smaps_rollup").read_text()
    return int(re.search(r"Private_Dirty:\s+(\d+)", pages)[1]) / 1024


async def press(client, keys, then):
    client.send(keys)
    await client.wait_for(then)
    # Until nothing more is sent, since a long page is built after its frame.
    heard = 0
    while heard != (heard := len(client.raw)):
        await asyncio.sleep(0.1)


async def tour(client):
    """Yield as each screen is open. It goes round the menu's, and a new board's in each game in turn."""
    for digit in cycle(range(1, len(GAMES) + 1)):
        for keys, words in FROM_THE_MENU:
            await press(client, keys, words)
            yield
            await press(client, ESCAPE, "Quit")
        await press(client, str(digit), "Leave|coach")
        if "Leave" not in client.text:
            await press(client, DOWN + ENTER, "Leave")  # no lesson
        yield
        for keys, words in FROM_A_BOARD:
            await press(client, keys, words)
            yield
            await press(client, ESCAPE, "Leave")
        for keys, words in TO_THE_END:
            await press(client, keys, words)
            yield
        await press(client, "q", "Rematch")
        await press(client, "m", "Quit")


async def measure(home, screens, size):
    with Server(home) as server:
        async with server.visit(new_key(), size=size) as client:
            await client.wait_for("Learn to play")
            (process,) = server.sessions()
            most, opened = written_megabytes(process), 0
            click.echo(f"At the menu: {most:.0f} MB")
            async for _ in tour(client):
                now = written_megabytes(process)
                most, opened = max(most, now), opened + 1
                if opened % REPORT_EVERY == 0 or opened == screens:
                    click.echo(f"After {opened} screens: {now:.0f} MB, and at most {most:.0f}")
                if opened == screens:
                    return


@click.command(help=__doc__)
@click.option("--screens", default=500, type=click.IntRange(1))
@click.option("--size", default=(80, 24), type=(int, int), metavar="COLUMNS ROWS")
def main(screens, size):
    with tempfile.TemporaryDirectory() as home:
        asyncio.run(measure(Path(home), screens, size))


if __name__ == "__main__":
    main()
