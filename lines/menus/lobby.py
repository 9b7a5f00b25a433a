"""On a server: its tables and its people, and the games that wait for this player."""

from collections.abc import Generator
from contextlib import contextmanager, suppress

from ...core.game import BadInput
from ...core.wording import listed
from ...play.client import Client
from ...play.setups import GameSetup
from ...play.shared.agenda import Call
from ...play.shared.lobby import Listing, Seating
from ...play.summaries import title
from ...play.table.new_game import NewGame
from ...play.table.table import Table
from ...play.values import StoreError
from ..dialogue import Back, Command, Dialogue, Option
from ..game.chat import chatting
from ..game.playing import play
from ..speech import duration, speakable
from .setup import choose_a_game, set_up

Game = Table | NewGame | Seating


class GoTo(Exception):
    """The player is leaving whatever they were doing, for another table."""

    def __init__(self, seating: Seating) -> None:
        self.seating = seating


@contextmanager
def hearing_of_turns(talk: Dialogue, client: Client) -> Generator[None]:
    """Meanwhile the player is told of each table that waits for them, and can go there."""

    read_at: int | None = None  # the lobby's revision, which chat leaves alone

    def watch() -> None:
        nonlocal read_at
        if (revision := client.server.lobby_revision) != read_at:
            with suppress(StoreError):
                for call in client.agenda.refresh():
                    talk.notify(speakable(f"{call.words} Type go."))
                read_at = revision

    async def go(_: str) -> None:
        if (call := client.agenda.take_next()) is None:
            raise BadInput("no other game waits for you")
        if await _accepts(talk, client, call):
            raise GoTo(client.lobby.join(call.table))

    async def wait(_: str) -> None:
        await talk.ask(["Waiting for news. Enter: stop waiting."], lambda _: True, listening=True)

    commands = (
        Command("go", "g", "goes to the next game that waits for you", go),
        Command("wait", "", "listens for talk, turns and invitations", wait),
    )
    with talk.offering(*commands, watcher=watch):
        yield


async def _accepts(talk: Dialogue, client: Client, call: Call) -> bool:
    options = [Option("join", "Take the seat"), Option("", "Not now"), Option("decline", "Decline")]
    with suppress(Back):
        answer = await talk.choose(call.words, options) if call.is_an_offer else "join"
        if answer == "decline":
            client.lobby.decline(call.table)
        return answer == "join"
    return False


async def shared_tables(talk: Dialogue, client: Client) -> None:
    async def choose_and_play() -> None:
        with chatting(talk, client.chat(), client.player):
            game = await _choose_a_table(talk, client)
        await play(talk, client, game)

    while True:
        await talk.take_a_step(choose_and_play())


async def _choose_a_table(talk: Dialogue, client: Client) -> Game | None:
    lobby = client.lobby
    others = [person.name for person in lobby.people() if person.note != "you"]
    options = [
        Option("again", "List the tables again"),
        Option("start", "Start a table"),
        Option("code", "Join by a code"),
        *([Option("invite", "Invite somebody")] if lobby.people_to_invite() else []),
        *(Option(each, _described(each)) for each in lobby.tables()),
    ]
    here = f"Here: {listed(others)}." if others else "Nobody else is here."
    wish = await talk.choose(f"Shared tables. {here}", options)
    with suppress(Back):
        if isinstance(wish, Listing):
            ways = [Option(True, "Take a seat"), Option(False, "Watch")]
            joins = wish.has_room and await talk.choose(f"{title(wish.saved)}.", ways)
            return lobby.join(wish.saved.id) if joins else client.table(wish.saved.id)
        if wish == "code":
            return await talk.text("What is the code?", lobby.join_by_code)
        if wish == "start":
            return await set_up(talk, client, await _last_setup(talk, client))
        if wish == "invite":
            people = [Option(each.player, each.label) for each in lobby.people_to_invite()]
            player = await talk.choose("Whom?", [*people, Option(0, "Somebody else, by name")])
            player = player or await talk.text("What is their name?", lobby.member_named)
            talk.say(*lobby.record_against(player))
            return await set_up(talk, client, (await _last_setup(talk, client)).inviting(player))
    return None


async def _last_setup(talk: Dialogue, client: Client) -> GameSetup:
    return GameSetup.last_shared(client.memory, await choose_a_game(talk, client))


def _described(listing: Listing) -> str:
    saved = listing.saved
    return f"{title(saved)}. {listing.status}. {listing.lineup}. {duration(saved.turn_seconds)} a turn"
