"""`tabletui stats`: a player's progress."""

from collections.abc import Iterator
from contextlib import suppress

import click
from msgspec import Struct

from ..core.bots.levels import Level
from ..core.game import BadInput
from ..core.registry import GAMES
from ..core.wording import count
from ..play.table.table import Table
from ..saves.database import StoreError
from ..saves.progress import daily
from ..saves.progress.puzzle_days import pile_of
from ..saves.progress.ratings import history, next_opponent, take_in_a_batch
from ..saves.progress.records import records
from ..saves.progress.reviews import form_of, unreviewed
from ..saves.store import Store
from .common import chosen_player, echo_json, json_option, patient_store, player_option
from .review import reviewed


class Progress(Struct, frozen=True):
    """In one of the games. A figure is None until some game has given it."""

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
    store = patient_store()
    player = chosen_player(store)
    _catch_up(store, player)
    games = [_progress(store, player, game) for game in GAMES]
    streak = daily.streak(store, player, daily.today())
    if as_json:
        echo_json({"games": games, "daily_streak": streak})
        return
    for each in games:
        click.echo("\n".join([*_lines(each), ""]))
    click.echo(f"Daily games: {count(streak, 'day')} running" if streak else "Daily games: no streak yet")


def _catch_up(store: Store, player: int) -> None:
    while take_in_a_batch(store.database):
        pass
    for game in GAMES:
        for game_id in unreviewed(store, player, game):
            with suppress(StoreError, BadInput):  # a damaged game has no accuracy
                reviewed(Table.open(store, player, game_id))


def _progress(store: Store, player: int, game: str) -> Progress:
    found, form = records(store, player, GAMES[game].about), form_of(store, player, game)
    rating = next(reversed(history(store, player, game).values()), None)
    return Progress(
        game=game,
        played=found.games,
        won=found.won,
        rating=rating.points if rating else None,
        accuracy=form.accuracy,
        provisional=rating is None or rating.provisional,
        commonest_mistake=form.commonest_mistake,
        next_opponent=next_opponent(game, rating),
        puzzles_due=pile_of(store, player, game, daily.today()).due,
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
