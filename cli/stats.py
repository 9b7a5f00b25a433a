"""`tabletui stats`: a player's progress."""

import sys
from collections.abc import Iterator

import click
from msgspec import Struct

from ..core.bots.levels import Level
from ..core.registry import GAMES
from ..core.wording import count
from ..play.client import Client
from ..saves.progress import daily
from ..saves.progress.puzzle_days import pile_of
from .common import echo_json, json_option, local_client, player_option, wait_for


class Progress(Struct, frozen=True):
    """A player's progress in one of the games. A figure is None until some game has given it."""

    game: str
    played: int
    won: int
    rating: int | None
    accuracy: float | None
    provisional: bool
    commonest_mistake: str | None
    next_opponent: Level
    puzzles_due: int


@click.command()
@json_option
@player_option
def stats(as_json: bool) -> None:
    """Show a player's ratings, accuracy and daily streak."""
    client = local_client()
    wait_for(client.reviews.catch_up(list(GAMES), _show_on_a_terminal))
    games, streak = [_progress(client, game) for game in GAMES], client.daily.streak()
    if as_json:
        echo_json({"games": games, "daily_streak": streak})
        return
    for each in games:
        click.echo("\n".join([*_lines(each), ""]))
    click.echo(f"Daily games: {count(streak, 'day')} running" if streak else "Daily games: no streak yet")


def _show_on_a_terminal(words: str) -> None:
    if sys.stderr.isatty():
        click.echo(words, err=True)


def _progress(client: Client, game: str) -> Progress:
    found = client.records.progress(game)
    rating = found.ratings[-1] if found.ratings else None
    return Progress(
        game=game,
        played=found.totals.games,
        won=found.totals.won,
        rating=rating.points if rating else None,
        accuracy=found.form.accuracy,
        provisional=rating is None or rating.provisional,
        commonest_mistake=found.form.commonest_mistake,
        next_opponent=found.next_opponent,
        puzzles_due=pile_of(client.store, client.player, game, daily.today()).due,
    )


def _lines(progress: Progress) -> Iterator[str]:
    title = GAMES[progress.game].about.title
    yield f"{title}: {progress.played} played, {progress.won} won"
    if progress.rating is not None:
        yield f"  Rating             {progress.rating}{' (provisional)' if progress.provisional else ''}"
    if progress.accuracy is not None:
        yield f"  Accuracy           {progress.accuracy:.0f}"
    if progress.commonest_mistake:
        yield f"  Commonest mistake  {progress.commonest_mistake}"
    if progress.puzzles_due:
        yield f"  Puzzles due        {progress.puzzles_due}"
    yield f"  Next opponent      the {progress.next_opponent} bot"
