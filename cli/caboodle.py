"""The commands that only Kit & Caboodle has: `score` and `solve`."""

from typing import BinaryIO

import click

from ..core.chance import Chance
from ..core.game import BadInput, Setup
from ..core.games.caboodle.components import DICE
from ..core.games.caboodle.game import Caboodle
from ..core.games.caboodle.sheet import TITLES
from ..core.wording import listed
from ..saves import solutions
from .common import box_from, components_option, echo_json, home, json_option, variant_option, with_a_bar

only_caboodle = click.argument("game", type=click.Choice([Caboodle.about.id], case_sensitive=False))


@click.command()
@only_caboodle
@click.argument("faces", nargs=-1, metavar="FACE...")
@components_option
@json_option
def score(game: str, faces: tuple[str, ...], components: BinaryIO | None, as_json: bool) -> None:
    """Show what six picture dice are worth."""
    caboodle = box_from(game, components).game
    assert isinstance(caboodle, Caboodle)
    pictures = caboodle.components.pictures()
    dice = ["and" if face == "&" else face.lower() for face in faces]
    if unknown := [face for face in dice if face not in pictures]:
        raise BadInput(f"there is no face {unknown[0]!r}; choose {listed(pictures, 'or')}")
    if len(dice) != DICE:
        raise BadInput(f"give {DICE} faces, not {len(dice)}; choose {listed(pictures, 'or')}")
    scores = caboodle.scorer.scores(dice)
    if as_json:
        echo_json(scores)
    else:
        click.echo("\n".join(f"{TITLES[category]:<16}{points:>3}" for category, points in scores.items()))


@click.command()
@only_caboodle
@variant_option
@components_option
@json_option
def solve(game: str, variant: str, components: BinaryIO | None, as_json: bool) -> None:
    """Work out the expected score of perfect solo play."""
    box, setup = box_from(game, components), Setup(1, "", variant)
    box.check(setup)
    caboodle = box.game
    with_a_bar("Solving", solutions.solve(box, variant, home().cache))
    expected = caboodle.judges.outlook(caboodle.view(caboodle.start(setup)[0], 0), Chance(""))
    if as_json:
        echo_json({"expected_score": expected})
    else:
        click.echo(f"Perfect solo play expects {expected:.4f} points.")
