"""Fit a game's forecast by self-play, and write it to the game's forecast.json.

    uv run python benchmarks/fit.py caboose --games 2000 --rounds 2
    uv run python benchmarks/fit.py rails --games 1200 --bot normal

Each round plays games with the weights so far, then refits them by ridge regression. The target is
a TD(λ) blend of the forecast a turn later and the real result, which is far less noisy than the result alone.
"""

import json
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import click
import numpy as np

from tabletui.core.bots.forecast import Prospects, Weights
from tabletui.core.bots.levels import choose
from tabletui.core.bots.match import play_round
from tabletui.core.registry import open_box

LAMBDA = 0.6
RIDGE = 5.0
SWEEPS = 12
# Some careless moves show the fit positions that a good player would avoid.
EXPLORING = 0.1
PLAYERS = (2, 2, 2, 2, 3, 4)


def histories(game_id: str, level: str, weights: Weights, seed: str, number: int) -> list[list[Prospects]]:
    """Play one game, and describe each seat's position at the start of every turn and at the end."""
    game = open_box(game_id).game
    game.judges.forecast.weights = weights
    game.judges.imagined_deals = 1

    def bot(view, chance):
        return choose(game, "easy" if chance.fraction("explore") < EXPLORING else level, view, chance)

    players = PLAYERS[number % len(PLAYERS)]
    _, steps = play_round(game, [bot] * players, seed, "full", number)
    turns = {game.view(step.state, None).turns_played: step.state for step in reversed(steps)}
    describe = game.judges.forecast.describe
    return [[describe(turns[turn], seat) for turn in sorted(turns)] for seat in range(players)]


def fit(played: list[list[Prospects]]) -> Weights:
    positions = [position for history in played for position in history]
    scores = np.array([position.score for position in positions], dtype=float)
    last = np.cumsum([len(history) for history in played]) - 1
    rows = defaultdict(list)
    for row, position in enumerate(positions):
        if position.features:
            rows[position.phase].append(row)
    names = {
        phase: sorted({name for row in own for name in positions[row].features})
        for phase, own in rows.items()
    }
    tables = {
        phase: np.array(
            [[positions[row].features.get(name, 0) for name in names[phase]] for row in own], float
        )
        for phase, own in rows.items()
    }
    forecasts, weights, ends = scores.copy(), {}, set(last)
    for sweep in range(SWEEPS):
        trust = LAMBDA if sweep else 1.0
        targets = scores.copy()
        for row in reversed(range(len(positions))):
            if row not in ends:
                targets[row] = trust * targets[row + 1] + (1 - trust) * forecasts[row + 1]
        for phase, table in tables.items():
            own = rows[phase]
            solved = np.linalg.solve(
                table.T @ table + RIDGE * np.eye(table.shape[1]), table.T @ (targets - scores)[own]
            )
            forecasts[own] = scores[own] + table @ solved
            weights[phase] = dict(zip(names[phase], solved.round(3).tolist(), strict=True))
    return weights


@click.command(help=__doc__)
@click.argument("game_id", type=click.Choice(["caboose", "rails"]))
@click.option("--games", default=1000, help="Games in each round.")
@click.option("--rounds", default=1)
@click.option("--bot", default="expert", help="The level that plays the games.")
@click.option("--jobs", type=int)
def main(game_id: str, games: int, rounds: int, bot: str, jobs: int | None) -> None:
    forecast = open_box(game_id).game.judges.forecast
    weights = forecast.weights
    with ProcessPoolExecutor(jobs) as pool:
        for round_ in range(rounds):
            play = partial(histories, game_id, bot, weights, f"fit {round_}")
            weights = fit(
                [history for seats in pool.map(play, range(games), chunksize=10) for history in seats]
            )
            forecast.file.write_text(json.dumps(weights, indent=1, sort_keys=True) + "\n")
            click.echo(f"Round {round_ + 1}: {sum(map(len, weights.values()))} weights")


if __name__ == "__main__":
    main()
