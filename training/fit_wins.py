"""Fit a game's judge of the chance to win by self-play, and write it to the game's wins.json.

    uv run python training/fit_wins.py GAME

For each number of players it finds the scale under which the real winners were likeliest. Then it measures
the judge's noise. `benchmarks/check_wins.py` tries the result on other games.
"""

from itertools import product
from statistics import fmean, quantiles

import click
import msgspec
import numpy as np
from self_play import self_play_options, turn_starts

from tabletui.core.analysis.decisions import Decision, choices_made, worth
from tabletui.core.analysis.win_chance import Fit, fit_file, win_judge
from tabletui.core.bots.levels import LEVELS
from tabletui.core.chance import Chance
from tabletui.core.judges import Scale

# No judge is trusted with less than this.
LEAST_NOISE = 0.01


def fitted_scale(game, games):
    judge = win_judge(game)
    turns = [
        (judge.claims(views, Chance("fit")), played.wins)
        for played in games
        for views in turn_starts(game, played)
    ]
    strengths = np.array([[claim.strength for claim in claims] for claims, _ in turns])
    strengths -= strengths.max(axis=1, keepdims=True)
    left = np.array([[fmean(claim.turns_left for claim in claims)] for claims, _ in turns])
    wins = np.array([wins for _, wins in turns])

    def surprise(numbers):
        floor, swing, power = numbers
        logits = strengths / np.sqrt(floor**2 + swing**2 * left**power)
        return (np.log(np.exp(logits).sum(axis=1)) - (wins * logits).sum(axis=1)).mean()

    # A pattern search. The power is held to what a sum of many turns' luck could have.
    best = np.ones(3)
    for step in (2, 2, 2, 1.5, 1.5, 1.2, 1.2, 1.2, 1.1, 1.1, 1.05, 1.05, 1.02, 1.02):
        tries = [best * factors for factors in product((1 / step, 1, step), repeat=3)]
        best = min((each for each in tries if 0.5 <= each[2] <= 1.5), key=surprise)
    return Scale(*best.round(3).tolist())


def measured_noise(game, games):
    """The larger of two ways in which the judge disagrees with itself.

    One is the 95th percentile of how far a move's cost shifts with other imagined deals. The other is the
    mean gap between its opinion at the start of a turn, and its opinion on working through that turn.
    """
    judge, shifts, gaps = win_judge(game), [], []
    for played in games:
        starts = {views[0].turns_played: views for views in turn_starts(game, played)}
        for _, view, line in choices_made(played.timeline(game)):
            scale = judge.fit.scales[played.setup.players]
            chances = [Chance(name).fork(view.turns_played) for name in ("one", "other")]
            opinions = [
                next(filter(None, judge.master.first_look(view, line, each, scale))) for each in chances
            ]
            costs = [Decision(game, view, line, verdicts).cost for verdicts in opinions]
            if max(costs):
                shifts.append(abs(costs[0] - costs[1]))
            if views := starts.pop(view.turns_played, None):
                gaps.append(abs(max(map(worth, opinions[0])) - judge.chances(views, Chance(""))[view.turn]))
    click.echo(f"Costs shift by {quantiles(shifts, n=20)[-1]:.3f}, and a look ahead by {fmean(gaps):.3f}")
    return round(max(quantiles(shifts, n=20)[-1], fmean(gaps), LEAST_NOISE), 3)


@click.command(help=__doc__)
@self_play_options(seed="fit")
@click.option("--games", default=600, help="Games between two. Larger tables get half as many.")
@click.option("--bot", default="normal", type=click.Choice(LEVELS))
@click.option("--noise-games", default=8)
def main(play, games, bot, noise_games):
    game, scales = play.game, {}
    for players in game.about.players:
        if players > 1:
            scales[players] = fitted_scale(
                game, play.games([bot] * players, games if players == 2 else games // 2)
            )
            click.echo(f"{players} players: {scales[players]}")
    win_judge(game).fit = Fit(play.box.fingerprint, scales)
    noise = measured_noise(game, play.games(["easy"] * min(scales), noise_games))
    fit = msgspec.json.encode(Fit(play.box.fingerprint, scales, noise))
    fit_file(play.game).write_bytes(msgspec.json.format(fit, indent=1) + b"\n")


if __name__ == "__main__":
    main()
