"""The pages around a game: a player's tables, the lobby, setting a game up, and the rules."""

from aiohttp import web
from msgspec.structs import replace

from ...core.game import BadInput
from ...core.registry import GAMES
from ...play.setups import ABOUT_SEATS, GameSetup, name_on_offer
from ...play.turn_times import TURN_TIMES
from ...play.values import OPEN, YOU, Seat
from .guards import Refusal
from .templating import address_of
from .visitor import Visitor

FINISHED = 10  # games that are listed


async def home(visitor: Visitor) -> web.Response:
    client = visitor.client
    client.agenda.refresh()
    calls = client.agenda.waiting
    called = {call.table for call in calls}
    listed = client.games.in_play_and_latest(FINISHED)
    in_play = [saved for saved in listed if not saved.finished and saved.id not in called]
    finished = [saved for saved in listed if saved.finished]
    return visitor.page("home", calls=calls, in_play=in_play, finished=finished)


async def lobby(visitor: Visitor) -> web.Response:
    await visitor.carry_out(_in_the_lobby)
    return visitor.page("lobby", lobby=visitor.client.lobby, messages=visitor.client.chat().messages())


async def _in_the_lobby(visitor: Visitor) -> str:
    if "code" in visitor.form:
        return visitor.go_to(visitor.client.lobby.join_by_code(visitor.form["code"]))
    visitor.client.chat().say(visitor.form.get("say", ""))
    return "/lobby"


async def new_game(visitor: Visitor) -> web.Response:
    await visitor.carry_out(_begin)
    setup = _usual_setup(visitor)
    return visitor.page(
        "new",
        setup=setup,
        sitters=_sitters(visitor, setup),
        variants=setup.variants(visitor.client),
        about_seats=ABOUT_SEATS,
        name_on_offer=name_on_offer,
        turn_times=TURN_TIMES,
    )


def _usual_setup(visitor: Visitor) -> GameSetup:
    """As it was last time, but with nobody else at this keyboard."""
    game_id, memory = _game_id(visitor), visitor.client.memory
    if "friends" in visitor.request.query:
        return GameSetup.last_shared(memory, game_id)
    setup = GameSetup.last_used(memory, game_id)
    bots = [seat for seat in setup.seats if not seat.is_person]
    return replace(setup, seats=(Seat(YOU), *bots), open_hands=False).made_legal()


def _sitters(visitor: Visitor, setup: GameSetup) -> dict[str, Seat]:
    seats = setup.sitters((), visitor.client.bots.seats())
    return {seat.program or seat.kind: seat for seat in seats if seat.kind == OPEN or not seat.is_person}


async def _begin(visitor: Visitor) -> str:
    client, form, setup = visitor.client, visitor.form, _usual_setup(visitor)
    sitters, clocks = _sitters(visitor, setup), {str(seconds): seconds for seconds in TURN_TIMES}
    try:
        rivals = [sitters[name] for name in form.getall("seat", ()) if name]
        setup = setup.variants(client)[form.get("variant", setup.variant_name)]
        seconds = clocks[form.get("clock", str(setup.terms.turn_seconds))]
    except KeyError:
        raise BadInput("that is not on offer; choose again") from None
    terms = replace(setup.terms, turn_seconds=seconds, private="private" in form)
    setup = replace(setup, seats=(Seat(YOU), *rivals), terms=terms)
    table = client.games.begin(setup.new_game())
    setup.remember(client)
    return address_of(table.saved)


async def rules(visitor: Visitor) -> web.Response:
    return visitor.page("rules", about=GAMES[_game_id(visitor)].about)


def _game_id(visitor: Visitor) -> str:
    if (game_id := visitor.request.match_info["game"]) not in GAMES:
        raise Refusal(404, "There is no such game here.")
    return game_id
