"""Time the slowest move, hint and preview with the heaviest components, each with every cache empty.

uv run python benchmarks/heavy.py
"""

import os
import sys
import time
from collections import deque
from pathlib import Path

import click

from tabletui.core.analysis.hints import hints
from tabletui.core.bots.levels import choose
from tabletui.core.bots.match import bot_of
from tabletui.core.chance import Chance
from tabletui.core.game import mover_view

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from support.heavy import CASES, afresh, turn_starts

# Laying hundreds of cards or tokens in one turn is the same small move again and again.
MOST_MOVES_A_TURN = 5
PREVIEWS_A_POSITION = 25
CHANCE = Chance("heavy")


def move(game, state, level):
    return game.play(state, choose(game, level, mover_view(game, state), CHANCE))[0]


def hint(game, state):
    deque(hints(game, mover_view(game, state), CHANCE), maxlen=0)


def seconds(work, game, state, *more):
    state = afresh(game, state)
    began = time.process_time()
    work(game, state, *more)
    return time.process_time() - began


def normal_seconds(game, states):
    """A move this short is at the mercy of the machine, so the slowest five get the best of three tries."""
    slowest = sorted(states, key=lambda state: seconds(move, game, state, "normal"))[-5:]
    return max(min(seconds(move, game, state, "normal") for _ in range(3)) for state in slowest)


def decisions(game, starts):
    """The positions that `normal` meets in these turns."""
    for state in starts:
        turn = game.view(state, None).turns_played
        for _ in range(MOST_MOVES_A_TURN):
            if game.view(state, None).turns_played != turn:
                break
            yield state
            state = move(game, state, "normal")


def preview_seconds(game, state):
    """The slowest of some moves' previews, one after another, as when a cursor runs down the list."""
    view, times = mover_view(game, afresh(game, state)), []
    for each in CHANCE.shuffled(game.moves(view), "previews")[:PREVIEWS_A_POSITION]:
        began = time.process_time()
        game.judges.explain(view, each)
        times.append(time.process_time() - began)
    return max(times)


@click.command(help=__doc__)
@click.option(
    "--turns", default=2, help="Turns of each game for the deep bots. `normal` gets four times as many."
)
@click.option("--only", default="", help="Run the cases whose name holds this.")
def main(turns, only):
    # As in the command. Otherwise numpy's idle threads would count as CPU time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for name, (make_game, hard_turns) in CASES.items():
        if only not in name:
            continue
        game = make_game()
        # The hardest come last, and a stride of five goes round all the seats.
        games = hard_turns(game)[::-5], turn_starts(game, bot_of(game, "normal"))[::-5]
        many = [state for starts in games for state in decisions(game, starts[: 4 * turns])]
        few = [state for starts in games for state in decisions(game, starts[:turns])]
        slowest = {
            "normal": normal_seconds(game, many),
            "expert": max(seconds(move, game, state, "expert") for state in few),
            "master": max(seconds(move, game, state, "master") for state in few),
            "a hint": max(seconds(hint, game, state) for state in few),
            "a preview": max(preview_seconds(game, state) for state in few),
        }
        click.echo(f"{name}: {', '.join(f'{what} {took:.2f} s' for what, took in slowest.items())}")


if __name__ == "__main__":
    main()
