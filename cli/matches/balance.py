"""`tabletui balance`: a designer's report, from games between bots."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import BinaryIO

import click
from msgspec import Struct

from ...core.balance.report import Comparison, differences, report
from ...core.balance.restricted import options_named, options_of
from ...core.balance.samples import Sample, Trial, sample, sample_with
from ...core.balance.totals import PairedTotals
from ...core.game import Setup
from ...core.registry import Box, open_box
from ...play.outside.match import Player, play_round
from ...saves.texts.settings import SettingsFile
from ..common import (
    ascii_option,
    box_from,
    components_option,
    echo_json,
    game_argument,
    home,
    json_option,
    variant_option,
    with_a_bar,
)
from ..launch import local_terminal
from . import balance_json, balance_text
from .players import ANY_BOT, checked_bot, failing_on_a_fault, is_a_path, player, prepare_for
from .pool import GAMES, jobs_option, on_all_cores, seed_option, seed_or_any


class Job(Struct, frozen=True):
    """All that another process needs to play one game with each set of components."""

    game: str
    components: list[str]
    trial: Trial
    cache: Path


@click.command()
@game_argument
@click.option("--players", default=2, metavar="N", show_default=True, help="How many bots sit at the table.")
@click.option("--bot", default="normal", metavar="BOT", show_default=True, help=f"{ANY_BOT}.")
@click.option("--games", default=1000, type=GAMES, metavar="N", show_default=True, help="How many to play.")
@seed_option
@jobs_option
@variant_option
@components_option
@click.option(
    "--against",
    type=click.File("rb"),
    metavar="FILE",
    help="Compare this file with --components, or with the default.",
)
@click.option(
    "--without", multiple=True, metavar="NAME", help="Bar one bot from a card, category or role. Repeatable."
)
@json_option
@ascii_option
def balance(
    game: str,
    players: int,
    bot: str,
    games: int,
    seed: int | None,
    jobs: int | None,
    variant: str,
    components: BinaryIO | None,
    against: BinaryIO | None,
    without: tuple[str, ...],
    as_json: bool,
) -> None:
    """Report on a game's balance, from games between bots."""
    boxes = [box_from(game, components)]
    if against:
        boxes.append(box_from(game, against))
    names = _names_of(components, against)
    if against and not components and not as_json:
        # The designer's own file is what they want to read about. In JSON, it is always under "against".
        boxes.reverse()
        names.reverse()
    boxes[0].check(Setup(players, "", variant))
    barred = {option: None for box in boxes for option in options_named(box.game, variant, without)}
    trial = Trial(players, checked_bot(bot), seed_or_any(seed), variant, tuple(barred))
    for box in boxes:
        with_a_bar("Solving", prepare_for([trial.bot], box, variant, home().cache))
    totals = PairedTotals()
    with_a_bar(
        "Playing", _play_all(Job(game, [box.text for box in boxes], trial, home().cache), games, jobs, totals)
    )

    ours = report(trial, options_of(boxes[0].game, variant), totals.ours)
    comparison = None
    if against:
        theirs = report(trial, options_of(boxes[1].game, variant), totals.theirs)
        comparison = Comparison(names[0], names[1], theirs, differences(totals))
    if as_json:
        echo_json(balance_json.document(ours, comparison))
    else:
        click.echo(balance_text.page(boxes[0].game.about, ours, comparison, _in_ascii()))


def _names_of(*files: BinaryIO | None) -> list[str]:
    """What to call each set of components: its file's name, with the folder only if that is needed."""
    paths = [file.name if file else "default" for file in files]
    names = [Path(path).name for path in paths]
    return names if len(set(names)) == len(names) else paths


def _in_ascii() -> bool:
    terminal = local_terminal(click.get_current_context().meta["ascii"])
    return terminal.shows_ascii(SettingsFile(home().settings).values.glyphs)


def _play_all(job: Job, games: int, jobs: int | None, totals: PairedTotals) -> Iterator[float]:
    yield 0.0
    for samples in on_all_cores(partial(_play_one, job), games, jobs):
        totals.add(*samples)
        yield totals.ours.games / games


def _play_one(job: Job, number: int) -> list[Sample]:
    boxes = [open_box(job.game, text) for text in job.components]
    for box in boxes:
        list(prepare_for([job.trial.bot], box, job.trial.variant, job.cache))
    return [_sample(box, job.trial, number) for box in boxes]


def _sample(box: Box, trial: Trial, number: int) -> Sample:
    if not is_a_path(trial.bot):
        return sample(box.game, trial, number)
    with failing_on_a_fault(f"in game {number} of --seed {trial.seed}"):
        players: list[Player] = [player(trial.bot, place) for place in range(trial.players)]
        return sample_with(
            box.game, trial, partial(play_round, box, players, trial.seed, trial.variant, number)
        )
