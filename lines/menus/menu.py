"""The first question."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from functools import partial

from ...core.registry import GAMES
from ...play import summaries
from ...play.client import Client
from ...play.lessons import games_with_lessons, take_up
from ...play.setups import GameSetup
from ...play.values import StoreError
from ..dialogue import Back, Dialogue, Option
from ..game.playing import play, tell_a_new_pass
from ..game.rules import read_rules
from . import account, lobby, progress
from .setup import choose_a_game, set_up, start

Errand = Callable[[Dialogue, Client], Awaitable[None]]


async def menu(talk: Dialogue, client: Client) -> None:
    """Ask what to do, and do it."""
    try:
        errand = await talk.choose("Menu.", [*_entries(client)])
    except Back:
        talk.say("This is the first menu. Type quit to quit.")
        return
    with suppress(Back):
        await errand(talk, client)
    tell_a_new_pass(talk, client)


def _entries(client: Client) -> Iterator[Option[Errand]]:
    """The menu's choices. Only the first changes, so a number that has been learnt keeps its meaning."""
    latest, daily, puzzles = None, "", ""
    with suppress(StoreError):
        latest = client.games.latest_unfinished()
        daily, puzzles = f": {client.daily.summary()}", f": {client.puzzles.summary()[1]}"
    if latest:
        where = f"{summaries.title(latest)}, {summaries.status(latest, client.player)}"
        yield Option(partial(_continue, latest.id), f"Continue {where}")
    else:
        yield Option(_learn, "Learn to play")
    for id, game in GAMES.items():
        setup = GameSetup.last_used(client.memory, id)
        yield Option(partial(_play_as_before, setup), f"{game.about.title}: {setup.summary()}")
    yield Option(_new_game, "New game")
    if client.link:
        yield Option(lobby.shared_tables, f"Shared tables: {client.lobby.summary()}")
    yield Option(progress.daily_games, f"Daily games{daily}")
    yield Option(progress.solve_puzzles, f"Puzzles{puzzles}")
    last = "rules, settings, your pass and the club" if client.link else "rules, settings and profiles"
    yield Option(_more, f"More: saved games, records, lessons, {last}")


async def _more(talk: Dialogue, client: Client) -> None:
    errands: list[Option[Errand]] = [
        Option(progress.saved_games, "Saved games"),
        Option(progress.records, "Records"),
        Option(_learn, "Learn to play"),
        Option(_rules, "Rules"),
        Option(account.settings, "Settings"),
    ]
    if client.link:
        errands += [Option(account.pass_and_keys, "Pass and keys"), Option(progress.the_club, "The club")]
        if client.account.notices.are_offered:
            errands.append(Option(account.notices, "Notices: Hear of your turn"))
    else:
        errands.append(Option(account.profiles, "Profiles"))
    await (await talk.choose("More.", errands))(talk, client)


async def _continue(game_id: int, talk: Dialogue, client: Client) -> None:
    await play(talk, client, client.table(game_id))


async def _play_as_before(setup: GameSetup, talk: Dialogue, client: Client) -> None:
    await play(talk, client, await start(talk, client, setup))


async def _new_game(talk: Dialogue, client: Client) -> None:
    setup = GameSetup.last_used(client.memory, await choose_a_game(talk, client))
    await play(talk, client, await set_up(talk, client, setup))


async def _learn(talk: Dialogue, client: Client) -> None:
    game_id = await choose_a_game(talk, client, "Learn which game?", games_with_lessons())
    await play(talk, client, take_up(client, game_id))


async def _rules(talk: Dialogue, client: Client) -> None:
    await read_rules(talk, await choose_a_game(talk, client))
