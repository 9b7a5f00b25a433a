"""Measure `master`'s small edge over `expert` in a dice game, with the luck of the dice taken out.

    uv run python benchmarks/edge.py GAME --games 400

A roll's luck is the judge's value of how the dice fell, less its exact average over all the ways that they
could. That averages zero whether or not the judge is right, so a game's result less its luck has the same
mean, and far less noise.
"""

from itertools import pairwise
from statistics import fmean, stdev

import click
from self_play import self_play_options

from tabletui.core.bots.winning import win_judge
from tabletui.core.caboose.odds import wheel_chances
from tabletui.core.caboose.rules import run_caboose
from tabletui.core.chance import Chance
from tabletui.core.game import mover_view


def caboose_luck(game, steps, seat):
    def chance_to_win(state):
        return win_judge(game).chances([game.view(state, each) for each in (0, 1)], Chance(""))[seat]

    for before, after in pairwise(steps):
        if after.move == "roll":
            falls = wheel_chances(game.components.die, before.state.laid).items()
            average = sum(
                share * chance_to_win(run_caboose(before.state, (wheels,))[0]) for wheels, share in falls
            )
            yield chance_to_win(after.state) - average


def caboodle_luck(game, steps, seat):
    """The judge's value of a roll is already that average."""
    average = None
    for before, after in pairwise(steps):
        verdicts = next(filter(None, win_judge(game).weigh(mover_view(game, before.state))))
        wins, move = {verdict.move: verdict.win for verdict in verdicts}, game.parse(after.move)
        if average is not None:
            luck = max(wins.values()) - average
            yield luck if after.seat == seat else -luck
        average = wins[move] if move.is_roll else None


LUCK = {"caboose": caboose_luck, "caboodle": caboodle_luck}


@click.command(help=__doc__)
@self_play_options(seed="ladder")
@click.option("--games", default=400)
def main(play, games):
    if play.game_id not in LUCK:
        raise click.UsageError("this game has no dice")
    results = []
    for played in play.games(["master", "expert"], games):
        seat, steps = played.levels.index("master"), played.timeline(play.game).steps
        results.append(played.wins[seat] - sum(LUCK[play.game_id](play.game, steps, seat)))
    pairs = [fmean(results[first : first + 2]) for first in range(0, games, 2)]
    reach = 1.96 * stdev(pairs) / len(pairs) ** 0.5
    click.echo(f"master wins {fmean(pairs):.2%} ± {reach:.2%} of {games} games")


if __name__ == "__main__":
    main()
