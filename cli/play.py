"""Commands that open the app."""

from typing import BinaryIO

import click

from ..core.bots.levels import uses_deep_judge
from ..core.game import BadInput, Setup
from ..core.registry import GAMES
from ..play.client import Client
from ..play.opening import Puzzles
from ..play.outside.folder import BotFolder
from ..play.setups import GameSetup
from ..play.table.new_game import NewGame
from ..play.table.table import Table
from ..saves.database import CannotWrite
from ..saves.players import LOCAL
from ..saves.seats import seated
from ..saves.solutions import prepare
from .common import (
    ascii_option,
    box_from,
    components_option,
    flags_given,
    game_argument,
    home,
    open_table,
    plain_option,
    player_option,
    variant_option,
    with_a_bar,
)
from .launch import console, launch

SEED_DIGITS = 40


@click.command()
@game_argument
@click.option(
    "--seats",
    default="you,normal",
    show_default=True,
    metavar="A,B",
    help="Each is you, human, human:NAME, random, easy, normal, expert, master or bot:FILE.",
)
@click.option("--seed", type=int, metavar="N", help="Deal and roll from this seed.")
@click.option("--open-hands", is_flag=True, help="Show every hand to everyone. It does not count in records.")
@variant_option
@components_option
@ascii_option
@plain_option
@player_option
def play(
    game: str, seats: str, seed: int | None, open_hands: bool, variant: str, components: BinaryIO | None
) -> None:
    """Start a game at once."""
    if seed and abs(seed) > 10**SEED_DIGITS:
        raise BadInput(f"--seed: {seed} has over {SEED_DIGITS} digits")
    box = box_from(game, components)
    box.check(Setup(seats.count(",") + 1, "", variant))
    chosen = tuple(map(BotFolder.at_home(home()).seat_named, seats.split(",")))
    seated(chosen, LOCAL, "")  # which refuses a second `you`
    if any(uses_deep_judge(seat.bot) for seat in chosen):
        with_a_bar("Solving", prepare(box, variant, home().cache))

    setup, seeded = GameSetup(game, seats=chosen), None if seed is None else str(seed)

    def new_game(client: Client) -> NewGame:
        named = chosen
        if setup.unnamed(client.name):
            from ..lines.run import ask_for_names

            named = ask_for_names(console(), client, setup)
        return NewGame(box, named, variant, seeded, open_hands=open_hands)

    launch(new_game, flags_given(), may_be_new=True)


@click.command()
@click.argument("game_id", metavar="[ID]", required=False)
@ascii_option
@plain_option
@player_option
def resume(game_id: str | None) -> None:
    """Open a saved game, or the last unfinished one."""

    def table(client: Client) -> Table:
        if client.unsaved_because:
            raise CannotWrite(client.unsaved_because)
        if game_id is not None:
            return open_table(client, game_id)
        if (latest := client.games.latest_unfinished()) is None:
            raise BadInput("there is no unfinished game; start one with 'tabletui'")
        return client.table(latest.id)

    launch(table, flags_given())


@click.command()
@click.argument("game", type=click.Choice(list(GAMES), case_sensitive=False), required=False)
@ascii_option
@plain_option
@player_option
def daily(game: str | None) -> None:
    """Open today's game, which is the same for everyone."""
    launch(lambda client: client.daily.todays_game(game) if game else "daily", flags_given(), may_be_new=True)


@click.command()
@click.argument("game", type=click.Choice(list(GAMES), case_sensitive=False), required=False)
@ascii_option
@plain_option
@player_option
def puzzles(game: str | None) -> None:
    """Open the puzzles that are due, made from your own mistakes."""
    launch(lambda client: Puzzles(game), flags_given())
