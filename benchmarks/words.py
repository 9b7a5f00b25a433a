"""Count the words that a player in plain lines hears in a round: their own turn, and one rival's.

uv run python benchmarks/words.py
"""

import os
import re
import subprocess
import sys
from statistics import median
from tempfile import TemporaryDirectory

import click

from tabletui.core.registry import GAMES


def rounds(game, seed, home):
    """Each one's words and questions. Enter takes every default."""
    command = [sys.executable, "-m", "tabletui", "play", game, "--seed", str(seed), "--plain"]
    environ = {**os.environ, "TABLETUI_HOME": home}
    said = subprocess.run(command, input="\n" * 1000, env=environ, capture_output=True, text=True, check=True)
    _, *whole, _ = re.split(r"\n(?=Normal bot )", said.stdout.partition(" won")[0])
    return [(len(each.split()), each.count("Enter:")) for each in whole]


@click.command()
@click.option("--games", default=5, show_default=True)
def main(games):
    for game in GAMES:
        with TemporaryDirectory() as home:
            heard = [each for seed in range(games) for each in rounds(game, seed, home)]
        a_round = median(words for words, _ in heard)
        a_question = median(words / questions for words, questions in heard if questions)
        click.echo(
            f"{game}: {a_round:.0f} words a round, {a_question:.0f} a question, in {len(heard)} rounds"
        )


if __name__ == "__main__":
    main()
