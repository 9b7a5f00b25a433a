"""`tabletui review`: why a finished game went as it did."""

from collections.abc import Iterator

import click

from ..core.analysis.review import GameReview
from ..core.game import BadInput
from ..play.progress.review_text import review_as_json, review_lines
from ..play.progress.reviews import keep, kept, reviewing
from ..play.table.table import Table
from ..saves.solutions import prepare
from .common import echo_json, home, json_option, open_table, patient_store, player_option, with_a_bar

MISTAKES_SHOWN = 5


@click.command()
@click.argument("game_id", metavar="ID")
@json_option
@player_option
def review(game_id: str, as_json: bool) -> None:
    """Split a finished game into luck, errors and gifts."""
    table = open_table(patient_store(), game_id)
    if not table.saved.finished:
        raise BadInput(
            f"game {table.saved.id} is not finished; play on with 'tabletui resume {table.saved.id}'"
        )
    found = reviewed(table)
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


def reviewed(table: Table) -> GameReview:
    """The kept review, or else a new one, made under a progress bar."""
    if earlier := kept(table):
        return earlier
    found: list[GameReview] = []

    def progress() -> Iterator[float]:
        for done in reviewing(table):
            if isinstance(done, GameReview):
                found.append(done)
            else:
                yield done

    with_a_bar("Solving", prepare(table.box, table.saved.variant, home().cache))
    with_a_bar(f"Reviewing game {table.saved.id}", progress())
    keep(table, found[0])
    return found[0]
