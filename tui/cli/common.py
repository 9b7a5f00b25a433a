"""Options and chores that several commands share."""

import os
import sys
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import BinaryIO

import click
import msgspec

from ...core.game import BadInput
from ...core.registry import GAMES, Box, open_box
from ...saves.files import read_text
from ...saves.home import Home
from ...saves.players import LOCAL
from ...saves.store import NoSuchGame, Store
from ..table.table import Table

BAR_STEPS = 1000
IDS_SHOWN = 10


def _note_ascii(context: click.Context, _: click.Parameter, given: bool) -> None:
    context.meta["ascii"] = given or context.meta.get("ascii", False)


game_argument = click.argument("game", type=click.Choice(list(GAMES), case_sensitive=False))
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
variant_option = click.option(
    "--variant", default="full", type=str.lower, metavar="V", help="A variant, if the game has any."
)
components_option = click.option(
    "--components", type=click.File("rb"), metavar="FILE", help="Use your own cards or dice."
)
ascii_option = click.option(
    "--ascii", is_flag=True, expose_value=False, callback=_note_ascii, help="Draw with plain ASCII."
)


def home() -> Home:
    return Home.find(os.environ)


def box_from(game: str, components: BinaryIO | None) -> Box:
    if components is None:
        return open_box(game)
    try:
        return open_box(game, read_text(components))
    except BadInput as error:
        raise BadInput(f"{components.name}: {error}") from None


def open_table(store: Store, game_id: str) -> Table:
    try:
        return Table.open(store, LOCAL, int(game_id) if game_id.isdecimal() and len(game_id) < 20 else 0)
    except NoSuchGame:
        ids = ", ".join(str(saved.id) for saved in store.games(LOCAL, limit=IDS_SHOWN))
        valid = f"the newest are {ids} (see 'tabletui saves')" if ids else "there are none yet"
        raise BadInput(f"there is no saved game {game_id!r}; {valid}") from None


def echo_json(value: object) -> None:
    click.echo(msgspec.json.encode(value))


def with_a_bar(label: str, progress: Iterable[float]) -> None:
    """Run some work to its end. On a terminal, show its progress, if it reports any."""
    work: Iterator[float] = iter(progress)
    if (first := next(work, None)) is None:
        return
    with click.progressbar(
        length=BAR_STEPS, label=label, file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as bar:
        for done in chain([first], work):
            bar.update(int(done * BAR_STEPS) - bar.pos)
