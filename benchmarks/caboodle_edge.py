"""Measure `master`'s small edge over `expert` at Kit & Caboodle, with the luck of the dice taken out.

    uv run python benchmarks/caboodle_edge.py caboodle --games 400

The judge's value of a roll is the exact average of its values of all the ways that the dice can fall. So the
gap between the two averages zero, whether or not the judge is right, and taking every such gap from a game's
result leaves the same mean with far less noise.
"""

from statistics import fmean, stdev

import click
from self_play import self_play_options

from tabletui.core.bots.winning import win_judge
from tabletui.core.game import mover_view


def luckless_result(game, played):
    seat, timeline = played.levels.index("master"), played.timeline(game)
    luck, promised = 0.0, None
    for step, move in zip(timeline.steps, map(game.parse, played.moves), strict=False):
        view = mover_view(game, step.state)
        wins = {verdict.move: verdict.win for verdict in next(filter(None, win_judge(game).weigh(view)))}
        if promised is not None:
            gap = max(wins.values()) - promised
            luck += gap if view.turn == seat else -gap
        promised = wins[move] if move.is_roll else None
    return played.wins[seat] - luck


@click.command(help=__doc__)
@self_play_options(seed="ladder")
@click.option("--games", default=400)
def main(play, games):
    if play.game_id != "caboodle":
        raise click.UsageError("only Kit & Caboodle's judge averages its rolls exactly")
    results = [luckless_result(play.game, played) for played in play.games(["master", "expert"], games)]
    pairs = [fmean(results[first : first + 2]) for first in range(0, games, 2)]
    click.echo(
        f"master wins {fmean(pairs):.2%} ± {1.96 * stdev(pairs) / len(pairs) ** 0.5:.2%} of {games} games"
    )


if __name__ == "__main__":
    main()
