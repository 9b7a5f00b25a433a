"""`tabletui sim`: bots against bots, on every core."""

import time
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import BinaryIO

import click
import msgspec
from msgspec import Struct

from ...core.bots.match import Outcome, different_games, showings
from ...core.game import BadInput, Setup
from ...core.registry import open_box
from ...core.wording import count
from ...play.outside.match import Player, play_round
from ..common import (
    box_from,
    components_option,
    echo_json,
    game_argument,
    home,
    json_option,
    variant_option,
    with_a_bar,
)
from .players import ANY_BOT, checked_bot, failing_on_a_fault, is_a_path, player, prepare_for, program_at
from .pool import GAMES, about_repeats, jobs_option, on_all_cores, seed_option, seed_or_any


class Match(Struct, frozen=True):
    """All that another process needs to play one game of it."""

    game: str
    components: str
    variant: str
    bots: list[str]
    seed: str
    cache: Path
    traced: bool


@click.command()
@game_argument
@click.option("--seats", required=True, metavar="A,B", help=f"Each is {ANY_BOT}.")
@click.option("--games", required=True, type=GAMES, metavar="N", help="How many to play.")
@seed_option
@jobs_option
@variant_option
@components_option
@click.option(
    "--trace", type=click.Path(dir_okay=False, path_type=Path), help="Write every step as JSON Lines."
)
@json_option
def sim(
    game: str,
    seats: str,
    games: int,
    seed: int | None,
    jobs: int | None,
    variant: str,
    components: BinaryIO | None,
    trace: Path | None,
    as_json: bool,
) -> None:
    """Play bots against bots, with the seats rotated."""
    box = box_from(game, components)
    bots = [checked_bot(bot) for bot in seats.split(",")]
    box.check(Setup(len(bots), "", variant))
    if trace and trace.exists():
        inputs = [program_at(bot) for bot in bots if is_a_path(bot)]
        inputs += [Path(components.name)] if components else []
        if any(each.is_file() and each.samefile(trace) for each in inputs):
            raise BadInput(f"the trace would overwrite {trace}, which this match reads; give it another name")
    with_a_bar("Solving", prepare_for(bots, box, variant, home().cache))
    match = Match(game, box.text, variant, bots, seed_or_any(seed), home().cache, trace is not None)
    outcomes: list[Outcome] = []
    started = time.perf_counter()
    with_a_bar("Playing", _play_all(match, games, jobs, trace, outcomes))
    seconds, moves = time.perf_counter() - started, sum(outcome.moves for outcome in outcomes)
    results, different = showings(bots, outcomes), different_games(outcomes)
    if as_json:
        echo_json(
            {
                "games": games,
                "different_games": different,
                "moves": moves,
                "seconds": seconds,
                "seats": results,
            }
        )
        return
    click.echo(f"{count(games, 'game')}, {moves:,} moves, {seconds:.1f} s")
    if different < games:
        click.echo(about_repeats(different))
    width = max(7, *map(len, bots))
    click.echo(f"{'bot':<{width}}   wins    95% interval  mean score")
    for each in results:
        interval = "{:.1%} to {:.1%}".format(*each.win_interval)
        click.echo(f"{each.bot:<{width}}{each.win_share:>7.1%} {interval:>15} {each.mean_score:>11.1f}")


def _play_all(
    match: Match, games: int, jobs: int | None, trace: Path | None, outcomes: list[Outcome]
) -> Iterator[float]:
    with ExitStack() as stack:
        try:
            file = stack.enter_context(trace.open("wb")) if trace else None
        except OSError as error:
            raise BadInput(f"cannot write the trace to {trace}: {error.strerror}") from None
        yield 0.0
        for outcome, lines in on_all_cores(partial(_play_one, match), games, jobs):
            outcomes.append(outcome)
            if file:
                file.write(lines)
            yield len(outcomes) / games


def _play_one(match: Match, number: int) -> tuple[Outcome, bytes]:
    box = open_box(match.game, match.components)
    list(prepare_for(match.bots, box, match.variant, match.cache))
    with failing_on_a_fault(f"in game {number} of --seed {match.seed}"):
        players: list[Player] = [player(bot, place) for place, bot in enumerate(match.bots)]
        outcome, steps = play_round(box, players, match.seed, match.variant, number)
    lines = [
        {"game": number, "step": index, **msgspec.structs.asdict(step), "move": step.move or None}
        for index, step in enumerate(steps if match.traced else ())
    ]
    return outcome, msgspec.json.Encoder().encode_lines(lines)
