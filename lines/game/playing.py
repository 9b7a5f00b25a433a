"""Going from a game's start to its result, and on to any rematch."""

from ...play.client import Client
from ...play.people.account import ABOUT_A_PASS
from ...play.shared.lobby import Seating
from ...play.table.new_game import NewGame
from ...play.table.table import Table
from ...play.values import CannotWrite
from ..dialogue import Dialogue, Option
from .result import tell_the_result
from .sitting import Sitting


async def play(talk: Dialogue, client: Client, game: Table | NewGame | Seating | None) -> None:
    while game:
        if isinstance(game, Seating):
            talk.say(game.why_watching)
            game = game.table
        table = await _begin(talk, client, game) if isinstance(game, NewGame) else game
        tell_a_new_pass(talk, client)
        if not table.saved.finished and not await Sitting(talk, client, table).play():
            return
        game = await tell_the_result(talk, client, table)


def tell_a_new_pass(talk: Dialogue, client: Client) -> None:
    if client.link and (words := client.account.pass_to_show()):
        tell_the_pass(talk, words)


def tell_the_pass(talk: Dialogue, words: str) -> None:
    talk.say(f"Your pass is: {words}.", ABOUT_A_PASS)


async def _begin(talk: Dialogue, client: Client, new: NewGame) -> Table:
    while True:
        try:
            return client.games.begin(new)
        except CannotWrite as error:
            options = [
                Option(False, "Try again"),
                *([] if new.shared else [Option(True, "Play without saving")]),
            ]
            if await talk.choose(talk.words_for(error), options):
                return client.games.begin_unsaved(new)
