"""`tabletui check GAME --bot PATH`: find an outside bot's faults before it is given a seat."""

from collections.abc import Iterator
from contextlib import closing

import click

from ...core.registry import Box
from ...core.wording import count, listed
from ...play.outside.bot import OutsideBot
from ...play.outside.match import Player, play_round
from ..common import with_a_bar
from .players import failing_on_a_fault, program_at


def check_the_bot(box: Box, path: str, games: int, seed: str) -> None:
    """Play it against `random` in every variant, at every size of table, and from every seat."""
    about, program = box.game.about, program_at(path)
    rounds = [
        (variant, size, number)
        for variant in about.variants
        for size in about.players
        for number in range(max(games, size))
    ]

    def play_all(bot: OutsideBot) -> Iterator[float]:
        for done, (variant, size, number) in enumerate(rounds):
            yield done / len(rounds)
            players: list[Player] = ["random"] * size
            players[0] = bot
            with failing_on_a_fault(
                f"in game {done + 1}, with {count(size, 'player')} and the variant {variant}"
            ):
                play_round(box, players, seed, variant, number)

    with failing_on_a_fault(), closing(OutsideBot(path, program)) as bot:
        with_a_bar("Checking", play_all(bot))
        bot.check_its_exit()
    played = f"{count(len(rounds), 'game')} of {about.title}, for {listed(about.players)} players"
    click.echo(f"The bot {path} made no fault in {played}.")
