"""Time the deep bots' whole turns, `normal`'s whole games, and a review.

uv run python benchmarks/thinking.py
"""

import time
from collections import Counter
from itertools import product
from statistics import median, quantiles

import click

from tabletui.core.analysis.review import review_game
from tabletui.core.analysis.win_chance import win_judge
from tabletui.core.bots.match import bot_of, play_round
from tabletui.core.registry import GAMES, open_box
from tabletui.core.timeline import Timeline


def turn_times(game, level, players, games):
    seconds, bot = Counter(), bot_of(game, level)
    for number in range(games):
        # As for somebody who starts the app and plays one game.
        win_judge.cache_clear()

        def timed(view, chance, number=number):
            began = time.process_time()
            move = bot(view, chance)
            seconds[number, view.turns_played] += time.process_time() - began
            return move

        play_round(game, [timed] * players, "timing", "full", number)
    return list(seconds.values())


@click.command(help=__doc__)
@click.option("--games", default=4)
def main(games):
    for game_id in GAMES:
        game = open_box(game_id).game
        game.judges  # noqa: B018  made once, and not part of a turn
        for level, players in product(("expert", "master"), (2, 4)):
            times = turn_times(game, level, players, games)
            worst = quantiles(times, n=20)[-1]
            click.echo(
                f"{game_id}, {players} × {level}: a turn {median(times):.3f} s, 95th percentile {worst:.3f} s"
            )
        win_judge.cache_clear()
        began = time.process_time()
        _, steps = play_round(game, [bot_of(game, "normal")] * 2, "timing", "full", 0)
        played = time.process_time()
        list(review_game(Timeline(game, tuple(steps), len(steps) - 1), "timing", ""))
        click.echo(
            f"{game_id}: a game {played - began:.2f} s, its review {time.process_time() - played:.1f} s"
        )


if __name__ == "__main__":
    main()
