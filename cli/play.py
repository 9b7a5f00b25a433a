"""Commands that open the app."""

import gc
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, BinaryIO

import click

from ..core.bots.levels import uses_deep_judge
from ..core.game import BadInput, Setup
from ..core.registry import GAMES
from ..play.client import Client
from ..play.opening import Opening, Puzzles
from ..play.outside.folder import BotFolder
from ..play.setups import GameSetup
from ..play.table.new_game import NewGame
from ..play.table.table import Table
from ..saves.database import CannotWrite, Locked
from ..saves.home import Home
from ..saves.players import LOCAL
from ..saves.seats import seated
from ..saves.settings import SettingsFile
from ..saves.solutions import prepare
from ..saves.store import Store
from ..tui.session import Session
from .common import (
    ascii_option,
    box_from,
    choose_player,
    components_option,
    game_argument,
    home,
    local_terminal,
    open_table,
    plain_option,
    player_option,
    variant_option,
    with_a_bar,
)

if TYPE_CHECKING:
    from ..lines.console import Console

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

            named = ask_for_names(_console(), client, setup)
        return NewGame(box, named, variant, seeded, open_hands=open_hands)

    launch(new_game, may_be_new=True)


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

    launch(table)


@click.command()
@click.argument("game", type=click.Choice(list(GAMES), case_sensitive=False), required=False)
@ascii_option
@plain_option
@player_option
def daily(game: str | None) -> None:
    """Open today's game, which is the same for everyone."""
    launch(lambda client: client.daily.todays_game(game) if game else "daily", may_be_new=True)


@click.command()
@click.argument("game", type=click.Choice(list(GAMES), case_sensitive=False), required=False)
@ascii_option
@plain_option
@player_option
def puzzles(game: str | None) -> None:
    """Open the puzzles that are due, made from your own mistakes."""
    launch(lambda client: Puzzles(game))


def launch(opening: Callable[[Client], Opening], *, may_be_new: bool = False) -> None:
    """`may_be_new` lets `--player` make a profile."""
    files, flags = home(), click.get_current_context().meta
    client = _impatient_client(files)
    in_lines = flags["plain"] or client.wants_lines(os.environ.get("TERM", ""))

    def check_terminal() -> None:
        if not (in_lines or (sys.stdin.isatty() and sys.stdout and sys.stdout.isatty())):
            raise BadInput("playing needs a terminal; over SSH, use 'ssh -t'. --plain needs none")

    def as_the_player() -> Opening:
        choose_player(client, may_be_new=may_be_new)
        return opening(client)

    if may_be_new:
        check_terminal()  # first, so that a refused command makes no profile
    first = _once_unlocked(as_the_player, check_terminal)
    check_terminal()
    if not in_lines:
        # Importing makes no garbage, and looking for some would take a tenth of the start.
        gc.disable()
        from ..tui.run import run

        outcome = run(Session(client, files.crash_log, local_terminal(flags["ascii"])), first)
        if isinstance(outcome, int):
            sys.exit(outcome)
        first = outcome.opening
    from ..lines import run as lines

    sys.exit(lines.run(client, first, _console(), files.crash_log))


@cache
def _console() -> "Console":
    """There is one, since it reads ahead."""
    from ..lines.console import Console

    return Console()


def _once_unlocked(opening: Callable[[], Opening], check_terminal: Callable[[], None]) -> Opening:
    with suppress(Locked):
        return opening()
    check_terminal()
    click.echo("Another program has locked the saved games. Waiting for it; Ctrl+C gives up.")
    while True:
        with suppress(Locked):
            return opening()
        time.sleep(0.2)


def _impatient_client(files: Home) -> Client:
    """A face must not freeze under a lock, and can play in memory if nothing can be saved."""
    try:
        store, unsaved_because = Store(files.store), ""
    except CannotWrite as error:
        store, unsaved_because = Store(None), str(error)
    settings, bots = SettingsFile(files.settings), BotFolder.at_home(files)
    return Client(LOCAL, store, settings, files.cache, unsaved_because=unsaved_because, bots=bots)
