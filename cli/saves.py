"""Commands that list, export and import saved games."""

import sys
from datetime import UTC, datetime
from typing import BinaryIO

import click

from ..core.game import BadInput
from ..play.questions import before_export
from ..play.summaries import age, lineup, status
from ..saves.files import read_text
from ..saves.players import LOCAL
from ..saves.texts import transcript
from .common import (
    echo_json,
    json_option,
    local_client,
    open_table,
    player_option,
)


@click.command()
@json_option
@player_option
def saves(as_json: bool) -> None:
    """List the saved games, newest first."""
    client = local_client()
    games, player = client.games.listed(), client.player
    if as_json:
        echo_json(
            [
                {
                    "id": saved.id,
                    "game": saved.game,
                    "seats": [str(seat) for seat in saved.seats],
                    "steps": saved.cursor,
                    "finished": saved.finished,
                    "assisted": saved.assisted_for(player),
                    "updated": datetime.fromtimestamp(saved.updated, UTC).isoformat(timespec="seconds"),
                }
                for saved in games
            ]
        )
        return
    for saved in games:
        click.echo(
            f"{saved.id:>4}  {saved.game:<9} {age(saved):<11} {lineup(saved)} ({status(saved, player)})"
        )
    if not games:
        click.echo("No saved games yet. Start one with 'tabletui'.")


@click.command()
@click.argument("game_id", metavar="ID")
@player_option
def export(game_id: str) -> None:
    """Print a game as text.

    An unfinished game is marked assisted, and a rated one is settled as it stands.
    """
    table = open_table(local_client(), game_id)
    if question := before_export(table):
        click.echo(question.text, err=True)
        # A script has nobody to ask.
        if sys.stdin.isatty() and sys.stderr.isatty() and not click.confirm(question.heading, err=True):
            click.echo("Nothing was exported, and the game is as it was.", err=True)
            sys.exit(1)
    text = table.export()
    if question:
        click.echo("It is now marked assisted.", err=True)
    click.echo(text.encode(), nl=False)


@click.command("import")
@click.argument("file", type=click.File("rb"))
@player_option
def import_(file: BinaryIO) -> None:
    """Check and store a game from 'export'. FILE may be -."""
    try:
        # Before any profile is made for it.
        transcript.read(text := read_text(file), LOCAL, "")
    except BadInput as error:
        raise BadInput(f"{file.name}: {error}\nNothing was stored.") from None
    client = local_client(may_be_new=True)
    saved = client.store.create(*transcript.read(text, client.player, client.name))
    click.echo(f"Imported as game {saved.id}: {lineup(saved)} ({status(saved, client.player)}).")
