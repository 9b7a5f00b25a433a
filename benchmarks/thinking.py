"""Time `expert`'s whole turns, `normal`'s whole games, and a review.

uv run python benchmarks/thinking.py
"""

import time
from collections import Counter
from statistics import median, quantiles

import click

from tabletui.core.bots.match import bot_of, play_round
from tabletui.core.bots.review import review
from tabletui.core.registry import GAMES, open_box
from tabletui.core.timeline import Timeline


def turn_times(game, players, games):
    seconds, expert = Counter(), bot_of(game, "expert")
    for number in range(games):

        def timed(view, chance, number=number):
            began = time.perf_counter()
            move = expert(view, chance)
            seconds[number, view.turns_played] += time.perf_counter() - began
            return move

        play_round(game, [timed] * players, "timing", "full", number)
    return list(seconds.values())


@click.command(help=__doc__)
@click.option("--games", default=4)
def main(games):
    for game_id in GAMES:
        game = open_box(game_id).game
        game.judges  # noqa: B018  made once, and not part of a turn
        for players in (2, 4):
            times = turn_times(game, players, games)
            worst = quantiles(times, n=20)[-1]
            click.echo(
                f"{game_id}, {players} players: a turn {median(times):.3f} s, 95th percentile {worst:.3f} s"
            )
        began = time.perf_counter()
        _, steps = play_round(game, [bot_of(game, "normal")] * 2, "timing", "full", 0)
        played = time.perf_counter()
        list(review(Timeline(game, tuple(steps), len(steps) - 1), "timing", 0, 2))
        click.echo(
            f"{game_id}: a game {played - began:.2f} s, its review {time.perf_counter() - played:.1f} s"
        )


if __name__ == "__main__":
    main()
