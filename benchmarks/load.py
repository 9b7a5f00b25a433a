"""Many people on one server, on loopback. Each player presses a key a second, in all three games.

Half are in pairs at live shared tables, a third of those with a bot too, and half play a bot alone.

\b
play     only the players
lobby    beside them, a full lobby, with a burst of arrivals and then of chat
reviews  beside them, many people who ask for a review at once
web      only players in browsers, who each act every five seconds

uv run --group test python benchmarks/load.py play --players 150
"""

import asyncio
import signal
import sys
import tempfile
from pathlib import Path

import click

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from crowd import scenes, web


@click.command(help=__doc__)
@click.argument("scene", default="play", type=click.Choice(["play", "lobby", "reviews", "web"]))
@click.option("--players", type=click.IntRange(0, 2000), help="100 at boards, 20 beside a crowd, or 500.")
@click.option("--lines", default=0, type=click.IntRange(0, 2000), help="More players, in plain lines.")
@click.option("--crowd", type=click.IntRange(2, 1000), help="110 in the lobby, or 20 who review.")
@click.option("--seconds", default=30, type=click.IntRange(5, 120), help="Of play.")
def main(scene, players, lines, crowd, seconds):
    # The server has a session of its own, so only this process can stop it.
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    if players is None:
        players = {"play": 100, "web": 500}.get(scene, 20)
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        if scene == "play":
            asyncio.run(scenes.play(home, players, lines, seconds))
        elif scene == "web":
            asyncio.run(web.play(home, players, seconds))
        elif scene == "lobby":
            asyncio.run(scenes.lobby(home, players, lines, crowd or 110))
        else:
            asyncio.run(scenes.reviews(home, players, lines, crowd or 20))


if __name__ == "__main__":
    main()
