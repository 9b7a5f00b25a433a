"""The part of `tabletui check` that plays each game again, in processes that order their sets differently.

Run as a program, it is one of those: it reads a game's id and some setups, and prints their positions.
"""

import os
import subprocess
import sys
from collections.abc import Sequence

import click
import msgspec

from ...core.check.games import Failure
from ...core.check.replays import Position, compare, positions
from ...core.game import AnyGame, Setup
from ...core.registry import open_box

# A set of two has the same order in half of all processes, so one more is too few.
HASH_SEEDS = ("1", "2", "3", "4")


def check_elsewhere(game: AnyGame, setups: Sequence[Setup]) -> Failure | None:
    ours = [positions(game, setup) for setup in setups]
    for hash_seed in HASH_SEEDS:
        for setup, here, there in zip(setups, ours, _played_elsewhere(game, setups, hash_seed), strict=True):
            if failure := compare(game, setup, here, there):
                return failure
    return None


def _played_elsewhere(game: AnyGame, setups: Sequence[Setup], hash_seed: str) -> list[list[Position]]:
    done = subprocess.run(
        [sys.executable, "-P", "-m", __name__],
        input=msgspec.json.encode((game.about.id, setups)),
        env={**os.environ, "PYTHONHASHSEED": hash_seed},
        capture_output=True,
        check=False,
    )
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise click.ClickException(f"{game.about.title} could not be played in another process. {cause}")
    return msgspec.json.decode(done.stdout.splitlines()[-1], type=list[list[Position]])


def _answer() -> None:
    game_id, setups = msgspec.json.decode(sys.stdin.buffer.read(), type=tuple[str, list[Setup]])
    answer = msgspec.json.encode([positions(open_box(game_id).game, setup) for setup in setups])
    click.echo(b"\n" + answer)  # on a line of its own, after whatever the game has printed


if __name__ == "__main__":
    _answer()
