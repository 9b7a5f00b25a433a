"""Time what the outside bots' protocol adds to a move, with the most players. Exits 1 if it is too slow.

uv run python benchmarks/outside_bots.py
"""

import time
from contextlib import closing
from pathlib import Path
from statistics import median, quantiles

import click

from tabletui.core.bots.match import bot_of, play_out
from tabletui.core.game import Setup
from tabletui.core.registry import GAMES, open_box
from tabletui.play.outside.bot import OutsideBot
from tabletui.play.outside.protocol import Seating

STARTER = Path(__file__).parent.parent / "examples" / "bots" / "starter.py"
MOST_MILLISECONDS = 1  # at the median


def milliseconds(box, bot, seed):
    """Play the bot against `normal`, and time each of its moves from the question to the answer."""
    game, steps, times = box.game, [], []
    seating = Seating(box, game.about.variants[0], max(game.about.players), 0)

    def ask(view, _):
        moves = game.moves(view)  # which any bot needs, and so is not the protocol's cost
        began = time.perf_counter()
        move = bot.move(seating, steps, moves)
        times.append(1000 * (time.perf_counter() - began))
        return move

    bots = [ask] + [bot_of(game, "normal")] * (seating.players - 1)
    for step in play_out(game, Setup(seating.players, seed, seating.variant), bots):
        steps.append(step)
    return times


@click.command(help=__doc__)
@click.option("--games", default=5)
@click.option("--bot", "program", default=STARTER, type=click.Path(exists=True, path_type=Path))
def main(games, program):
    slowest = 0
    with closing(OutsideBot(program.name, program)) as bot:
        for game_id in GAMES:
            times = [
                each for seed in range(games) for each in milliseconds(open_box(game_id), bot, str(seed))
            ]
            middle, high = median(times), quantiles(times, n=20)[-1]
            slowest = max(slowest, middle)
            print(f"{game_id}: median {middle:.2f} ms, 95th percentile {high:.2f} ms")
    raise SystemExit(slowest >= MOST_MILLISECONDS)


if __name__ == "__main__":
    main()
