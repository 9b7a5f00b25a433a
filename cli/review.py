"""`tabletui review`: why a finished game went as it did."""

import click

from ..play.progress.review_text import review_as_json, review_lines
from .common import echo_json, json_option, local_client, open_table, player_option, progress_bars, wait_for

MISTAKES_SHOWN = 5


@click.command()
@click.argument("game_id", metavar="ID")
@json_option
@player_option
def review(game_id: str, as_json: bool) -> None:
    """Split a finished game into luck, errors and gifts."""
    table = open_table(client := local_client(), game_id)
    with progress_bars() as report:
        found = client.reviews.kept(table) or wait_for(client.reviews.make(table, report))
    if as_json:
        echo_json(review_as_json(table, found))
        return
    for depth, words in review_lines(table, found, MISTAKES_SHOWN):
        if depth < 2:
            click.echo("  " * depth + words)
        else:
            click.echo(click.wrap_text(words, initial_indent="    ", subsequent_indent="      "))
    if any(len(seat.mistakes) > MISTAKES_SHOWN for seat in found.seats):
        click.echo("\n--json lists every mistake.")
