"""Fit the forecast of Loose Caboose's `expert` by self-play, and write it to the game's forecast.json.

    uv run python training/fit_forecast.py --games 2000 --rounds 2

Each round plays games with the weights so far, then refits them by ridge regression. The target is
a TD(λ) blend of the forecast a turn later and the real result, which is far less noisy than the result alone.
"""

import json
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import click
import numpy as np

from tabletui.core.bots.forecast import SeatFeatures, Weights
from tabletui.core.bots.levels import choose
from tabletui.core.bots.match import play_round
from tabletui.core.registry import first_box, open_box

LAMBDA = 0.6
RIDGE = 5.0
SWEEPS = 12
# Some careless moves show the fit positions that a good player would avoid.
EXPLORING = 0.1
PLAYERS = (2, 2, 2, 2, 3, 4)
# One game in so many is played with the first release's components, as people's old games still are.
FIRST_BOX_EVERY = 5


def histories(level: str, weights: Weights, seed: str, number: int) -> list[list[SeatFeatures]]:
    """Play one game, and describe its seats' positions at the start of every turn and at the end."""
    game = (first_box if number % FIRST_BOX_EVERY == 0 else open_box)("caboose").game
    game.judges.forecast.weights = weights
    game.judges.imagined_deals = 1

    def bot(view, chance):
        return choose(game, "easy" if chance.fraction("explore") < EXPLORING else level, view, chance)

    players = PLAYERS[number % len(PLAYERS)]
    _, steps = play_round(game, [bot] * players, seed, "full", number)
    turns = {game.view(step.state, None).turns_played: step.state for step in reversed(steps)}
    features_of = game.judges.forecast.features_of
    return [[features_of(turns[turn], seat) for seat in range(players)] for turn in sorted(turns)]


def fit(games: list[list[list[SeatFeatures]]]) -> Weights:
    turns = [turn for game in games for turn in game]
    positions = [position for turn in turns for position in turn]
    names = sorted({(position.phase, name) for position in positions for name in position.features})
    column = {name: index for index, name in enumerate(names)}
    table = np.zeros((len(positions), len(names)))
    for row, position in enumerate(positions):
        for name, value in position.features.items():
            table[row, column[position.phase, name]] = value
    scores = np.array([position.score for position in positions], dtype=float)
    # The same seat's position a turn later is so many rows on. At the end of a game there is none.
    ahead = [0 if turn is game[-1] else len(turn) for game in games for turn in game for _ in turn]
    normal = table.T @ table + RIDGE * np.eye(len(names))
    forecasts = scores
    for sweep in range(SWEEPS):
        trust = LAMBDA if sweep else 1.0
        targets = scores.copy()
        for row in reversed(range(len(positions))):
            if later := ahead[row]:
                targets[row] = trust * targets[row + later] + (1 - trust) * forecasts[row + later]
        solved = np.linalg.solve(normal, table.T @ (targets - scores))
        forecasts = scores + table @ solved
    weights: Weights = {}
    for (phase, name), weight in zip(names, solved.round(3).tolist(), strict=True):
        weights.setdefault(phase, {})[name] = weight
    return weights


@click.command(help=__doc__)
@click.option("--games", default=1000, help="Games in each round.")
@click.option("--rounds", default=1)
@click.option("--bot", default="expert", help="The level that plays the games.")
@click.option("--jobs", type=int)
def main(games: int, rounds: int, bot: str, jobs: int | None) -> None:
    forecast = open_box("caboose").game.judges.forecast
    weights = forecast.weights
    with ProcessPoolExecutor(jobs) as pool:
        for round_ in range(rounds):
            play = partial(histories, bot, weights, f"fit {round_}")
            weights = fit(list(pool.map(play, range(games), chunksize=10)))
            forecast.file.write_text(json.dumps(weights, indent=1, sort_keys=True) + "\n")
            click.echo(f"Round {round_ + 1}: {sum(map(len, weights.values()))} weights")


if __name__ == "__main__":
    main()
