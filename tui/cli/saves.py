"""Commands that list, export and import saved games."""

from datetime import UTC, datetime
from typing import BinaryIO

import click

from ...core.game import BadInput
from ...saves import transcript
from ...saves.database import COMMAND_PATIENCE
from ...saves.files import read_text
from ...saves.players import LOCAL
from ...saves.store import Store
from ..table.summaries import age, lineup, status
from .common import echo_json, home, json_option, open_table


@click.command()
@json_option
def saves(as_json: bool) -> None:
    """List the saved games, newest first."""
    games = _patient_store().games(LOCAL)
    if as_json:
        echo_json(
            [
                {
                    "id": saved.id,
                    "game": saved.game,
                    "seats": [str(seat) for seat in saved.seats],
                    "steps": saved.cursor,
                    "finished": saved.finished,
                    "assisted": saved.assisted,
                    "updated": datetime.fromtimestamp(saved.updated, UTC).isoformat(timespec="seconds"),
                }
                for saved in games
            ]
        )
        return
    for saved in games:
        click.echo(
            f"{saved.id:>4}  {saved.game:<9} {age(saved):<11} {lineup(saved)} ({status(saved, LOCAL)})"
        )
    if not games:
        click.echo("No saved games yet. Start one with 'tabletui'.")


@click.command()
@click.argument("game_id", metavar="ID")
def export(game_id: str) -> None:
    """Print a game as text."""
    table = open_table(_patient_store(), game_id)
    while not (table.saved.finished or table.saved.assisted):
        if table.assist():
            click.echo(
                "The export shows this unfinished game's seed, so it is now marked assisted.", err=True
            )
    click.echo(transcript.export(table.saved, table.box, table.timeline).encode(), nl=False)


@click.command("import")
@click.argument("file", type=click.File("rb"))
def import_(file: BinaryIO) -> None:
    """Check and store a game from 'export'. FILE may be -."""
    store = _patient_store()
    try:
        game = transcript.read(read_text(file), LOCAL, store.players.name(LOCAL))
    except BadInput as error:
        raise BadInput(f"{file.name}: {error}\nNothing was stored.") from None
    saved = store.create(*game)
    click.echo(f"Imported as game {saved.id}: {lineup(saved)} ({status(saved, LOCAL)}).")


def _patient_store() -> Store:
    """With no screen to freeze, a command waits for a lock to pass."""
    return Store(home().store, patience=COMMAND_PATIENCE)
