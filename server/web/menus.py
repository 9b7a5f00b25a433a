"""The pages around a game: a player's tables, the lobby, setting a game up, and the rules."""

from functools import cache

from aiohttp import web
from markdown_it import MarkdownIt
from markupsafe import Markup
from msgspec.structs import replace

from ...core.game import BadInput
from ...core.registry import GAMES
from ...core.rule_book import ABOUT_THE_BOARD, sections
from ...play.setups import ABOUT_SEATS, GameSetup
from ...play.turn_times import TURN_TIMES
from ...play.values import OPEN, YOU, Seat
from .guards import Refusal
from .templating import address_of
from .visitor import Visitor

MOST_LISTED = 30  # of a player's games, latest first


async def home(visitor: Visitor) -> web.Response:
    client = visitor.client
    client.agenda.refresh()
    calls, games = client.agenda.waiting, client.games.listed(MOST_LISTED)
    called = {call.table for call in calls}
    others = [saved for saved in games if saved.id not in called and saved.game in GAMES]
    return visitor.page("home", calls=calls, saves=others)


async def events(visitor: Visitor) -> web.StreamResponse:
    return await visitor.site.stream(visitor.tab, visitor.request, visitor.address)


async def lobby_events(visitor: Visitor) -> web.StreamResponse:
    return await visitor.site.stream(visitor.tab_at("lobby"), visitor.request, visitor.address)


async def lobby(visitor: Visitor) -> web.Response:
    visitor.tab = visitor.tab_at("lobby")
    await visitor.carry_out(_in_the_lobby)
    return visitor.page("lobby", lobby=visitor.client.lobby, messages=visitor.client.chat().messages())


async def _in_the_lobby(visitor: Visitor) -> str:
    if "code" in visitor.form:
        return address_of(visitor.client.lobby.join_by_code(visitor.form["code"]).table.saved)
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
    game_id = _game_id(visitor)
    return visitor.page("rules", about=GAMES[game_id].about, book=_rule_book(game_id))


@cache
def _rule_book(game_id: str) -> Markup:
    text = "".join(text for title, text in sections(game_id).items() if title != ABOUT_THE_BOARD)
    html = MarkdownIt("js-default").render(text)
    # A diagram may be wider than a phone, and what scrolls must be within the keyboard's reach.
    return Markup(html.replace("<pre>", '<pre tabindex="0">'))


def _game_id(visitor: Visitor) -> str:
    if (game_id := visitor.request.match_info["game"]) not in GAMES:
        raise Refusal(404, "There is no such game here.")
    return game_id
