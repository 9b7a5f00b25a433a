"""Commands that print what is in a game's box."""

import click

from ..core.registry import default_components
from ..core.rule_book import rules_text
from .common import game_argument


@click.command()
@game_argument
def rules(game: str) -> None:
    """Print a game's rules."""
    click.echo(rules_text(game), nl=False)


@click.command()
@game_argument
def components(game: str) -> None:
    """Print a game's default components file."""
    click.echo(default_components(game), nl=False)
