"""Teach Loose Caboose's network, from nothing, by self-play.

    uv run python training/fit_caboose.py

The network says how each seat's score will change from here to the end. Its target is a TD(λ) blend of
its own later opinions, less what each roll was lucky by. That averages nothing, and is most of the noise.
"""

from collections import deque
from pathlib import Path

import click
import numpy as np
from gradient_descent import train, untrained
from msgspec.structs import replace

from tabletui.core.chance import Chance
from tabletui.core.game import Setup
from tabletui.core.games.caboose.bots import network_inputs as reading
from tabletui.core.games.caboose.bots.network_inputs import MOST_PLAYERS, features
from tabletui.core.games.caboose.bots.sketch import blind_draws, endings, sketch
from tabletui.core.games.caboose.bots.turn_search import plans
from tabletui.core.games.caboose.moves import Pass, Roll
from tabletui.core.registry import open_box

FILE = Path(reading.__file__).with_name("network.npz")
HIDDEN = (96, 48)
LAMBDA = 0.7
EXPLORING = 0.08
DEALS = 4
PLAYERS = (2, 2, 2, 2, 2, 2, 3, 4)
ROUNDS_KEPT = 10


def final_scores(network, sketches, rows):
    changes = network(rows)[:, : len(sketches[0].piles)]
    return changes + np.array([each.scores for each in sketches], np.float32)


def take_turn(game, network, state, now, chance):
    """Return the state after the turn, and the final scores that the mover's best plan promised."""
    view = game.view(state, state.turn)
    firsts = {getattr(move, "card", None): move for move in game.moves(view)}
    options = list({plan.gist: plan for move in firsts.values() for plan in plans(view, move)}.values())
    draws = blind_draws(now, view.discards, DEALS, chance)
    ends = [
        (n, *end) for n, plan in enumerate(options) for end in endings(now, plan, game.components.die, draws)
    ]
    owners, sketches, likelihoods = zip(*ends, strict=True)
    promised = np.zeros((len(options), len(now.piles)), np.float32)
    scores = final_scores(network, sketches, list(map(features, sketches)))
    np.add.at(promised, list(owners), scores * np.array(likelihoods)[:, None])
    best = (promised[:, 0] - promised[:, 1:].mean(axis=1)).argmin()
    plan = chance.pick(options, "plan") if chance.fraction("explore") < EXPLORING else options[best]
    hands = list(state.hands)
    hands[state.turn] = plan.hand
    state = replace(state, track=plan.track, hands=tuple(hands), laid=plan.dice)
    return game.play(state, Roll() if plan.dice else Pass())[0], promised[best]


def lessons(game, network, setup):
    """Play one game. Return the features of each seat's view of each turn, and their targets."""
    state, players = game.start(setup)[0], setup.players
    sketches, promises, movers = [], [], []
    while not state.over:
        sketches += [sketch(game.components, game.view(state, seat)) for seat in range(players)]
        movers.append(state.turn)
        chance = Chance(setup.seed).fork("thought", state.turns_played)
        state, promised = take_turn(game, network, state, sketches[state.turn - players], chance)
        promises.append(promised)
    for seat in range(players):
        hidden = tuple(hand if other == seat else None for other, hand in enumerate(state.hands))
        view = replace(game.view(state, seat), hands=hidden, turn=(seat + 1) % players)
        sketches.append(replace(sketch(game.components, view), turns_left=0))
    rows = np.array(list(map(features, sketches)), np.float32)
    # By turn, then viewer, then seat as counted from the viewer.
    opinions = final_scores(network, sketches, rows).reshape(-1, players, players)
    around = (np.arange(players)[:, None] + np.arange(players)) % players
    targets = opinions.copy()
    targets[-1] = np.array([score.total for score in game.standing(game.view(state, None)).scores])[around]
    for turn, mover in reversed(list(enumerate(movers))):
        luck = np.roll(opinions[turn + 1, mover] - promises[turn], mover)
        targets[turn] = LAMBDA * targets[turn + 1] + (1 - LAMBDA) * opinions[turn + 1] - luck[around]
    changes = np.full((len(rows), MOST_PLAYERS), np.nan, np.float32)
    changes[:, :players] = targets.reshape(-1, players) - [each.scores for each in sketches]
    # Only the gaps between the scores matter.
    return rows.astype(np.float16), changes - np.nanmean(changes, axis=1, keepdims=True)


@click.command(help=__doc__)
@click.option("--rounds", default=20)
@click.option("--games", default=500, help="Games in each round.")
@click.option("--out", default=FILE, type=Path, help="Written after every round.")
def main(rounds, games, out):
    game, generator = open_box("caboose").game, np.random.default_rng(0)
    opening = sketch(game.components, game.view(game.start(Setup(2, ""))[0], 0))
    network = untrained((len(features(opening)), *HIDDEN, MOST_PLAYERS), generator)
    kept = deque()
    for round_ in range(rounds):
        setups = [Setup(PLAYERS[n % len(PLAYERS)], f"fit {round_} {n}") for n in range(games)]
        rows, targets = map(
            np.concatenate, zip(*[lessons(game, network, each) for each in setups], strict=True)
        )
        error = np.nanmean((network(rows) - targets) ** 2) ** 0.5
        kept.append((rows, targets))
        # Early games were played badly, so they are soon forgotten.
        while len(kept) > min(ROUNDS_KEPT, 1 + round_ // 2):
            kept.popleft()
        rate = 0.003 * (1 - round_ / rounds) + 0.0005
        train(network, *map(np.concatenate, zip(*kept, strict=True)), (rate, rate / 5), 0.03, generator)
        network.save(out)
        click.echo(f"Round {round_ + 1}: off by {error:.3f} points on new games")


if __name__ == "__main__":
    main()
