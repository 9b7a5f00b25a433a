"""Options and chores that several commands share."""

import asyncio
import os
import sys
from collections.abc import Callable, Coroutine, Generator, Iterable
from contextlib import ExitStack, closing, contextmanager
from typing import Any, BinaryIO, TypeVar

import click
import msgspec

from ..core.game import BadInput
from ..core.registry import GAMES, Box, open_box
from ..play.client import Client
from ..play.table.table import Table
from ..saves.database import COMMAND_PATIENCE
from ..saves.files import read_text
from ..saves.home import Home
from ..saves.names import checked_name
from ..saves.players import LOCAL
from ..saves.store import NoSuchGame, Store
from ..saves.texts.settings import SettingsFile
from .launch import Flags, choose_player

T = TypeVar("T")

BAR_STEPS = 1000
IDS_SHOWN = 10


def _note_flag(context: click.Context, flag: click.Parameter, given: bool) -> None:
    """Note a flag, which may come before the command or after it."""
    context.meta[flag.name or ""] = given or context.meta.get(flag.name or "", False)


def _note_player(context: click.Context, _: click.Parameter, name: str | None) -> None:
    if name is not None:
        try:
            context.meta["player"] = checked_name(name)
        except BadInput as error:
            raise BadInput(f"--player: {error}") from None


def _or_the_first_variant(context: click.Context, _: click.Parameter, variant: str | None) -> str:
    """Click comes to an option that was left out only after the arguments, so the game is known."""
    return GAMES.lid(context.params["game"]).about.variants[0] if variant is None else variant


game_argument = click.argument("game", type=click.Choice(list(GAMES), case_sensitive=False))
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
variant_option = click.option(
    "--variant",
    type=str.lower,
    callback=_or_the_first_variant,
    metavar="V",
    help="A variant, if the game has any.",
)
components_option = click.option(
    "--components", type=click.File("rb"), metavar="FILE", help="Use your own cards or dice."
)
ascii_option = click.option(
    "--ascii", is_flag=True, expose_value=False, callback=_note_flag, help="Draw with plain ASCII."
)
plain_option = click.option(
    "--plain", is_flag=True, expose_value=False, callback=_note_flag, help="Play in plain lines of text."
)
player_option = click.option(
    "--player",
    metavar="NAME",
    expose_value=False,
    callback=_note_player,
    help="Choose a profile on this machine.",
)


def flags_given() -> Flags:
    noted = click.get_current_context().meta
    return Flags(noted.get("ascii", False), noted.get("plain", False), noted.get("player"))


def home() -> Home:
    return Home.find(os.environ)


def local_client(*, may_be_new: bool = False) -> Client:
    """The client of a command that only prints. With no screen to freeze, it waits for a lock to pass."""
    files = home()
    store = Store(files.store, patience=COMMAND_PATIENCE)
    client = Client(LOCAL, store, SettingsFile(files.settings), files.cache)
    choose_player(client, flags_given().player, may_be_new=may_be_new)
    return client


def box_from(game: str, components: BinaryIO | None) -> Box:
    if components is None:
        return open_box(game)
    try:
        return open_box(game, read_text(components))
    except BadInput as error:
        raise BadInput(f"{components.name}: {error}") from None


def open_table(client: Client, game_id: str) -> Table:
    try:
        return client.table(int(game_id) if game_id.isdecimal() and len(game_id) < 20 else 0)
    except NoSuchGame:
        ids = ", ".join(str(saved.id) for saved in client.games.listed(IDS_SHOWN))
        valid = f"the newest are {ids} (see 'tabletui saves')" if ids else "there are none yet"
        raise BadInput(f"there is no saved game {game_id!r}; {valid}") from None


def wait_for(work: Coroutine[None, None, T]) -> T:
    """Run a coroutine. `asyncio.run` would put off Ctrl+C until the work next waits."""
    with closing(asyncio.new_event_loop()) as loop:
        return loop.run_until_complete(work)


def echo_json(value: object) -> None:
    click.echo(msgspec.json.encode(value))


def with_a_bar(label: str, progress: Iterable[float]) -> None:
    """Run some work to its end. On a terminal, show its progress, if it reports any."""
    with progress_bars() as report:
        for done in progress:
            report(label, done)


@contextmanager
def progress_bars() -> Generator[Callable[[str, float], None]]:
    """Give a function that shows how far some work has got. Each label that it is given has a bar."""
    with ExitStack() as stack:
        bars: dict[str, Any] = {}

        def report(label: str, done: float) -> None:
            if label not in bars:
                stack.close()
                bar = click.progressbar(
                    length=BAR_STEPS, label=label, file=sys.stderr, hidden=not sys.stderr.isatty()
                )
                bars[label] = stack.enter_context(bar)
            bars[label].update(int(done * BAR_STEPS) - bars[label].pos)

        yield report
