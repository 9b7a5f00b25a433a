"""`tabletui review`: why a finished game went as it did."""

from collections.abc import Iterator, Sequence

import click
from msgspec.structs import asdict

from ..core.analysis.review import GameReview, SeatReview, TurningPoint
from ..core.game import BadInput
from ..core.wording import count
from ..play.reviews import ESTIMATE, amount, keep, reviewing, swing
from ..play.table.table import Table
from ..saves.progress.reviews import kept_review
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
    found, names = reviewed(table), table.saved.names
    if as_json:
        seats = [{"name": name} | asdict(seat) for name, seat in zip(names, found.seats, strict=True)]
        echo_json(asdict(found) | {"seats": seats})
        return
    click.echo(f"{table.game.about.title}, game {table.saved.id}")
    if found.estimate:
        click.echo(ESTIMATE)
    if found.turning_point:
        click.echo(_turning_point(found, found.turning_point, names))
    for name, seat in zip(names, found.seats, strict=True):
        click.echo("\n".join(["", *_seat_lines(found, name, seat)]))


def reviewed(table: Table) -> GameReview:
    """The kept review, or else a new one, made under a progress bar."""
    if kept := kept_review(table.store, table.saved.id):
        return kept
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


def _figure(found: GameReview, value: float) -> str:
    return amount(value, in_points=found.in_points)


def _turning_point(found: GameReview, point: TurningPoint, names: Sequence[str]) -> str:
    before, after = found.seats[point.favoured].win_chances[point.turn - 1 : point.turn + 1]
    cause = "an error" if point.by_error else "luck"
    mover = "" if found.in_points else f" ({names[point.mover]})"
    effect = swing(names[point.favoured], before, after, in_points=found.in_points)
    return f"Turning point: in turn {point.turn}{mover}, {cause} {effect}."


def _seat_lines(found: GameReview, name: str, seat: SeatReview) -> Iterator[str]:
    yield f"{name}: accuracy {seat.accuracy:.0f} over {count(seat.decisions, 'decision')}"
    luck = f"{'+' if seat.luck >= 0 else '-'} luck {_figure(found, abs(seat.luck))}"
    gifts = "" if found.in_points else f" + gifts {_figure(found, seat.gifts)}"
    first, last = _figure(found, seat.win_chances[0]), _figure(found, seat.win_chances[-1])
    yield f"  Start {first} {luck} - errors {_figure(found, seat.errors)}{gifts} = {last}"
    for mistake in seat.mistakes[:MISTAKES_SHOWN]:
        yield f"  Turn {mistake.turn} cost {_figure(found, mistake.cost)}: {mistake.kind}"
        for words in (f"Played: {mistake.did}.", mistake.why):
            yield click.wrap_text(words, initial_indent="    ", subsequent_indent="      ")
    if not seat.mistakes:
        yield "  No mistake stands above the judge's noise."
    if (more := len(seat.mistakes) - MISTAKES_SHOWN) > 0:
        yield f"  And {count(more, 'smaller mistake')}, which --json lists."
