"""Teach the Rail Game's network by self-play.

    uv run python training/fit_rails.py

`easy` plays the first round of games, and the network the rest. It learns from every seat's view at the start
of each turn, and from the mover's after each choice. Its target is a TD(λ) blend of its own later opinions.
It often tries a choice that it thinks a little worse, and what it expects that to cost is given back.
"""

from pathlib import Path
from typing import NamedTuple

import click
import numpy as np
from gradient_descent import averaged, train, untrained

from tabletui.core.bots.levels import choose
from tabletui.core.budget import Budget
from tabletui.core.chance import Chance
from tabletui.core.game import Setup, mover_view
from tabletui.core.games.rails.bots.appraiser import NETWORK_FILE, Appraiser
from tabletui.core.games.rails.bots.network_inputs import read, rivals_of
from tabletui.core.games.rails.bots.quick_judge import Style
from tabletui.core.registry import first_box, open_box

HIDDEN = (64, 32)
LAMBDA = 0.7
DECAY = 0.1
WIDTH = 1
EXPLORING = 0.25  # VP of noise in each choice
PLAYERS = (2, 2, 2, 2, 2, 2, 2, 2, 2, 3, 4)
# One game in so many is played with the first release's components, as people's old games still are.
FIRST_BOX_EVERY = 20
SHARE_KEPT = 0.8  # of the games so far. The earliest were played badly
EASY_GAMES = 200
ROUND_RATES = (0.002, 0.0005, 0.0001)
# In the end, so many more networks learn from the same games. Their errors differ, so their mean is better.
MORE_NETWORKS = 2
FINAL_RATES = (0.003, 0.002, 0.002, 0.002, 0.0015, 0.001, 0.001, 0.0005, 0.0002, 0.0001)


class Lesson(NamedTuple):
    """One game. Its views are every seat's at the start of each turn and at the end, and then the movers'."""

    rows: np.ndarray  # by view and rival
    so_far: np.ndarray
    movers: list[int]  # by turn
    regrets: np.ndarray  # by turn: what exploring cost in the Action, and after it
    acted: list[int]  # the turns that have a view after the Action. All have one at their end


def easy_line(game, state, chance):
    line, phase = [], state.position.phase
    while state.position.phase == phase:
        line.append(choose(game, "easy", mover_view(game, state), chance.fork(len(line))))
        state = game.play(state, line[-1])[0]
    return tuple(line), 0.0


def explored_line(appraiser, state, generator):
    lines = appraiser.lines(state, WIDTH, Budget())
    leads = appraiser.weigh(state, lines, Budget()).mean(axis=1)
    chosen = (leads + generator.gumbel(0, EXPLORING, len(lines))).argmax()
    return lines[chosen], leads.max() - leads[chosen]


def lesson(game, network, setup, by_easy, generator):
    appraiser, state = Appraiser(game.components, Style(), network), game.start(setup)[0]
    starts, middles, ends, movers, regrets, acted = [], [], [], [], [], []
    blind = state

    def seen(state, seat):
        return read(game.components, game.view(state, seat))

    while not state.position.over:
        turn, seat, phase = state.position.turns_played, state.position.turn, state.position.phase
        if phase == "action":
            starts += [seen(state, viewer) for viewer in range(setup.players)]
            movers.append(seat)
            regrets.append([0.0, 0.0])
        if by_easy:
            line, regret = easy_line(game, state, Chance(setup.seed).fork(turn, phase))
        else:
            line, regret = explored_line(appraiser, state, generator)
        regrets[-1][phase != "action"] += regret
        # The network is asked about positions before anything is turned up, so it learns from those.
        if phase == "clean-up":
            ends.append(read(game.components, appraiser.outcome(blind.with_hand(state.hand), line, Budget())))
        else:
            blind = appraiser.foreseen(state, line, Budget())
            if blind.position.phase == "role":
                middles.append(read(game.components, appraiser.outcome(state, line, Budget())))
                acted.append(turn)
        state = appraiser.after(state, line, Budget())
    readings = [*starts, *[seen(state, viewer) for viewer in range(setup.players)], *middles, *ends]
    rows = np.array([each.rows for each in readings], np.float16)
    return Lesson(
        rows, np.array([each.so_far for each in readings], np.float32), movers, np.array(regrets), acted
    )


def targets(network, lesson):
    """What the network should have answered to each row."""
    turns, players = len(lesson.movers), lesson.rows.shape[1] + 1
    starts = (turns + 1) * players
    rivals = np.array([rivals_of(seat, players) for seat in range(players)])
    shape = turns + 1, players, players - 1, 3
    so_far = lesson.so_far[:starts].reshape(shape)
    opinions = network(lesson.rows[:starts].reshape(-1, lesson.rows.shape[2])).reshape(shape) + so_far
    opinions[-1] = so_far[-1]
    # A rival knows their own Routes, so theirs is the better opinion of them.
    opinions[..., 2] = opinions[..., 1].mean(axis=2)[:, rivals]
    movers = np.array(lesson.movers)[:, None, None]
    gains = (np.arange(players)[:, None] == movers).astype(float) - (rivals == movers)
    before, after = opinions.copy(), opinions[:-1].copy()
    for turn in reversed(range(turns)):
        before[turn] = after[turn] = LAMBDA * before[turn + 1] + (1 - LAMBDA) * opinions[turn + 1]
        before[turn, :, :, 0] += lesson.regrets[turn].sum() * gains[turn]
    ends = after[np.arange(turns), lesson.movers]
    middles = ends[lesson.acted]
    middles[:, :, 0] += lesson.regrets[lesson.acted, 1:]
    wanted = np.concatenate([before.reshape(starts, players - 1, 3), middles, ends])
    return (wanted - lesson.so_far).reshape(-1, 3)


def examples(network, lessons):
    rows = np.concatenate([each.rows.reshape(-1, each.rows.shape[2]) for each in lessons])
    return rows, np.concatenate([targets(network, each) for each in lessons])


def finished(network, lessons, generator):
    rows, wanted = examples(network, lessons)
    others = [untrained((rows.shape[1], *HIDDEN, 3), generator) for _ in range(MORE_NETWORKS)]
    for other in others:
        train(other, rows, wanted, FINAL_RATES, DECAY, generator)
    return averaged([network, *others])


@click.command(help=__doc__)
@click.option("--rounds", default=18)
@click.option("--games", default=100, help="Games in each round after the first.")
@click.option("--out", default=NETWORK_FILE, type=Path)
def main(rounds, games, out):
    generator, lessons, kept = np.random.default_rng(0), [], []
    game, old_game = open_box("rails").game, first_box("rails").game
    opening = read(game.components, game.view(game.start(Setup(2, ""))[0], 0))
    network = untrained((len(opening.rows[0]), *HIDDEN, 3), generator)
    for round_ in range(rounds):
        for number in range(len(lessons), EASY_GAMES + round_ * games):
            setup = Setup(PLAYERS[number % len(PLAYERS)], f"fit {number}")
            box = game if number % FIRST_BOX_EVERY else old_game
            lessons.append(lesson(box, network, setup, round_ == 0, generator))
        kept = lessons[-round(SHARE_KEPT * len(lessons)) :]
        for rate in ROUND_RATES * (1 if round_ else 3):
            train(network, *examples(network, kept), [rate], DECAY, generator)
        click.echo(f"Round {round_ + 1} of {rounds}")
    finished(network, kept, generator).save(out)


if __name__ == "__main__":
    main()
