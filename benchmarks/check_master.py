"""Play today's `master` against an earlier release's, which runs in its own Python.

    uv run python benchmarks/check_master.py rails --python OLD/bin/python --keep FOLDER

Every deal is played twice, with the seats swapped, and the interval is over those pairs.
"""

import json
import subprocess
import sys
from functools import partial
from pathlib import Path
from statistics import fmean, quantiles, stdev

import click

sys.path.insert(0, str(Path(__file__).parent.parent / "training"))
from self_play import Played, play_game, self_play_options

from tabletui.core.bots.match import bot_of, wilson_interval

# It is told the game's setup and its moves so far, and answers with a move. It is shown only its seat's view.
OLD_MASTER = """
import gc, json, sys
from tabletui.core.bots.levels import choose
from tabletui.core.chance import Chance
from tabletui.core.game import Setup, mover_view
from tabletui.core.registry import open_box

gc.set_threshold(200_000)
game = open_box(sys.argv[1]).game
for line in sys.stdin:
    setup, made, chance = json.loads(line)
    if setup:
        state, _ = game.start(Setup(*setup))
    for move in made:
        state, _ = game.play(state, game.parse(move))
    print(choose(game, "master", mover_view(game, state), Chance(chance)), flush=True)
"""


def one_game(play, old, number):
    setup, seated = play.seating(["master", "old"], number)
    untold, news = [setup.players, setup.seed, setup.variant], []

    def old_master(view, chance):
        nonlocal untold
        old.stdin.write(json.dumps([untold, news, chance.seed]) + "\n")
        old.stdin.flush()
        untold = None
        news.clear()
        return play.game.parse(old.stdout.readline())

    bots = {"master": bot_of(play.game, "master"), "old": old_master}
    return play_game(play.game, setup, seated, bots, news.append)


@click.command(help=__doc__)
@self_play_options(seed="ladder")
@click.option("--python", required=True, help="A Python that has the earlier release installed.")
@click.option("--games", default=200, type=click.IntRange(4), help="An interval needs two pairs.")
def main(play, python, games):
    command = [python, "-I", "-c", OLD_MASTER, play.game_id]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as old:
        played = list(play.kept("master-old", Played, partial(one_game, play, old), range(games)))
    seats = [each.levels.index("master") for each in played]
    wins = [each.wins[seat] for each, seat in zip(played, seats, strict=True)]
    pairs = [fmean(wins[first : first + 2]) for first in range(0, games, 2)]
    turns = [seconds for each, seat in zip(played, seats, strict=True) for seconds in each.turn_seconds[seat]]
    click.echo(
        f"{fmean(wins):.1%} ± {1.96 * stdev(pairs) / len(pairs) ** 0.5:.1%} of {games} games "
        + "(Wilson {:.1%} to {:.1%}); ".format(*wilson_interval(fmean(wins), games))
        + f"a turn {fmean(turns):.2f} s, 95th percentile {quantiles(turns, n=20)[-1]:.2f} s, "
        + f"most {max(turns):.2f} s"
    )


if __name__ == "__main__":
    main()
