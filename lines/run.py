"""Runs the face of plain lines, at home or for a server's visitor."""

import asyncio
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

from ..core.game import BadInput
from ..core.wording import sentence
from ..play import crash
from ..play.client import Client
from ..play.opening import Invitation, Opening, Puzzles
from ..play.setups import GameSetup
from ..play.shared.lobby import Seating
from ..play.values import Seat, StoreError
from .console import Console
from .dialogue import Back, Dialogue, Quit
from .game.playing import play
from .menus.lobby import GoTo, hearing_of_turns
from .menus.menu import menu
from .menus.progress import daily_games, solve_puzzles
from .menus.setup import with_names


def run(client: Client, first: Opening, console: Console, crash_log: Path) -> int:
    """Return the exit status when the player quits, or their input ends. Their game is saved."""
    talk = Dialogue(console, lambda error: crash.in_words(error, client, crash_log))
    try:
        with suppress(KeyboardInterrupt, BrokenPipeError):
            asyncio.run(_converse(talk, client, first))
    except BadInput:
        raise
    except Exception as error:
        print(crash.report(error, client, crash_log), file=sys.stderr)
        return 1
    return 0


def ask_for_a_pass(console: Console, look_up: Callable[[str], int]) -> int | None:
    """Return the player whose it is, or None for a newcomer. `Quit` if they leave."""
    question = "Welcome to tabletui. If you have played here before, type your pass."
    return asyncio.run(Dialogue(console).text(question, look_up, 0, "if you are new")) or None


def ask_for_names(console: Console, client: Client, setup: GameSetup) -> tuple[Seat, ...]:
    try:
        return asyncio.run(with_names(Dialogue(console), client, setup))
    except (Back, Quit):
        raise SystemExit from None


async def _converse(talk: Dialogue, client: Client, first: Opening | Seating) -> None:
    this_task, farewell = asyncio.current_task(), list[str]()

    def take_news(last_words: str | None, _: bool) -> None:
        if last_words is None:
            talk.take_news()
        elif this_task:
            farewell.append(last_words)
            this_task.cancel()

    with ExitStack() as stack, suppress(Quit):
        _greet(talk, client, at_the_menu=first is None)
        if link := client.link:
            link.listen(take_news)
            link.update(pace="instant")
            stack.enter_context(hearing_of_turns(talk, client))
        try:
            await _follow_wishes(talk, client, first)
        except asyncio.CancelledError:
            if not farewell:
                raise
            talk.say(farewell[0])


async def _follow_wishes(talk: Dialogue, client: Client, wish: Opening | Seating) -> None:
    """At home, a command that opens one thing ends with it. Otherwise there is the menu."""
    has_a_menu = wish is None or client.link is not None
    while wish or has_a_menu:
        now, wish = wish, None
        try:
            with suppress(Back):
                await _open(talk, client, now)
        except GoTo as elsewhere:
            wish = elsewhere.seating
        except (BadInput, StoreError) as error:
            if not has_a_menu:
                raise
            talk.report(error)


async def _open(talk: Dialogue, client: Client, wish: Opening | Seating) -> None:
    if wish is None:
        await menu(talk, client)
    elif isinstance(wish, Puzzles):
        await solve_puzzles(talk, client, wish.game)
    elif isinstance(wish, Invitation):
        await play(talk, client, client.lobby.join_by_code(wish.code))
    elif isinstance(wish, str):
        await daily_games(talk, client)
    else:
        await play(talk, client, wish)


def _greet(talk: Dialogue, client: Client, *, at_the_menu: bool) -> None:
    talk.say(*(f"A mistake in settings.toml: {problem}" for problem in client.settings.problems))
    with suppress(StoreError):
        client.profiles.store_own_name()
    if at_the_menu:
        talk.say("Welcome to tabletui. Type a choice's number, back to go back, or help.")
    if client.link:
        taken = client.link.arrival.taken_name
        talk.say(f"{f'Somebody here is called {taken} already. ' if taken else ''}Playing as {client.name}.")
        with suppress(StoreError):
            if why := client.account.why_no_place():
                talk.say(sentence(why))
