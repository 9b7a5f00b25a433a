"""Time a description and its choices, at each step of games with the most players. Exits 1 if too slow.

uv run python benchmarks/descriptions.py
"""

import time
from statistics import median, quantiles

import click

from tabletui.core.bots.match import bot_of, play_out
from tabletui.core.game import Setup, mover_view
from tabletui.core.registry import GAMES, open_box

MOST_MILLISECONDS = 5  # at the 95th percentile


def milliseconds(game, games):
    players = max(game.about.players)
    bots = [bot_of(game, "normal")] * players
    # All are played first, so that the bots have not just warmed a cache for the position that is timed.
    steps = [step for number in range(games) for step in play_out(game, Setup(players, str(number)), bots)]
    for step in steps:
        view = mover_view(game, step.state)
        began = time.process_time()
        game.describe(view)
        game.choices(view)
        yield 1000 * (time.process_time() - began)


@click.command(help=__doc__)
@click.option("--games", default=5)
def main(games):
    slowest = 0
    for game_id in GAMES:
        times = list(milliseconds(open_box(game_id).game, games))
        high = quantiles(times, n=20)[-1]
        slowest = max(slowest, high)
        print(f"{game_id}: median {median(times):.2f} ms, 95th percentile {high:.2f} ms")
    raise SystemExit(slowest >= MOST_MILLISECONDS)


if __name__ == "__main__":
    main()
