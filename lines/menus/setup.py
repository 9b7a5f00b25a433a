"""Choosing a game and who plays it."""

from collections.abc import Sequence

from msgspec.structs import replace

from ...core.game import BadInput
from ...core.registry import GAMES
from ...core.tuples import put
from ...core.wording import listed
from ...play.client import Client
from ...play.house_variants import ABOUT_A_HOUSE_VARIANT
from ...play.lessons import OFFER, should_offer, tutorial_game
from ...play.people.profiles import offer_for
from ...play.setups import ABOUT_SEATS, GameSetup, name_on_offer
from ...play.table.new_game import NewGame
from ...play.turn_times import TURN_TIMES
from ...play.values import HUMAN, YOU, Seat, name_for_seat, proper_name
from ..dialogue import Back, Dialogue, Option
from ..speech import duration


async def choose_a_game(
    talk: Dialogue, client: Client, question: str = "Which game?", among: Sequence[str] = ()
) -> str:
    ids = list(among or GAMES)
    options = [Option(id, f"{GAMES[id].about.title}. {GAMES[id].about.blurb}") for id in ids]
    return await talk.choose(question, options, ids.index(client.last_game) if client.last_game in ids else 0)


async def set_up(talk: Dialogue, client: Client, setup: GameSetup) -> NewGame:
    """Let the player change anything, and then start."""
    while True:
        options: list[Option[str | int]] = [Option("start", "Start")]
        if len(setup.about.players) > 1:
            options.append(Option("players", f"Players: {len(setup.seats)}"))
        options += [
            Option(index, f"Seat {index + 1}: {_who(client, seat)}")
            for index, seat in enumerate(setup.seats)
            if seat.kind != YOU
        ]
        if len(setup.variants(client)) > 1:
            options.append(Option("variant", f"Variant: {setup.variant_name}"))
        if setup.shared:
            options.append(Option("clock", f"Clock: {duration(setup.terms.turn_seconds)} a turn"))
            options.append(Option("table", f"Table: {'private' if setup.terms.private else 'public'}"))
        elif setup.about.has_secrets:
            options.append(Option("hands", f"Hands: {'open' if setup.open_hands else 'hidden'}"))
        row = await talk.choose(f"{setup.about.title}. Start, or change something?", options)
        if row == "start":
            return await start(talk, client, setup)
        try:
            setup = (await _changed(talk, client, setup, row)).made_legal()
        except Back:
            continue


async def start(talk: Dialogue, client: Client, setup: GameSetup) -> NewGame:
    """Ask any missing names, and once, whether to learn first."""
    setup = replace(setup, seats=await with_names(talk, client, setup))
    setup.remember(client)
    if setup.shared or not should_offer(client, setup.game):
        return setup.new_game()
    options = [Option(tutorial_game(setup.game), "Teach me"), Option(setup.new_game(), "Just play")]
    return await talk.choose(f"New to {setup.about.title}? {OFFER}", options)


async def with_names(talk: Dialogue, client: Client, setup: GameSetup) -> tuple[Seat, ...]:
    """Ask who shares the keyboard, and offer each a profile."""
    seats = setup.seats
    for index in setup.unnamed(client.name):
        usual = name_for_seat(index)
        name = await talk.text(f"Who is in seat {index + 1}?", proper_name, usual, f"for {usual}")
        seats = put(seats, index, replace(seats[index], name=name))
        if client.profiles.could_be_made_for(seats, index):
            options = [Option(True, "Make a profile"), Option(False, "Just play")]
            if await talk.choose(f"Keep records for {name}? {offer_for(name)}", options):
                client.profiles.make_for(seats, index)
    return seats


async def _changed(talk: Dialogue, client: Client, setup: GameSetup, row: str | int) -> GameSetup:
    about, terms = setup.about, setup.terms
    match row:
        case "players":

            def read(line: str) -> int:
                if line not in map(str, about.players):
                    raise BadInput(f"{about.title} is for {listed(about.players, 'or')} players")
                return int(line)

            question = f"How many players, from {about.players[0]} to {about.players[-1]}?"
            return setup.with_players(await talk.text(question, read))
        case "variant":
            variants = setup.variants(client)
            options = [
                Option(each, f"{name.title()}. {ABOUT_A_HOUSE_VARIANT}" if each.house else name.title())
                for name, each in variants.items()
            ]
            question = f"Which variant? {about.variants[0].title()} is the whole game."
            return await talk.choose(question, options, list(variants).index(setup.variant_name))
        case "clock":
            times = [Option(seconds, duration(seconds)) for seconds in TURN_TIMES]
            seconds = await talk.choose("How long for a turn?", times, TURN_TIMES.index(terms.turn_seconds))
            return replace(setup, terms=replace(terms, turn_seconds=seconds))
        case "table":
            return replace(setup, terms=replace(terms, private=not terms.private))
        case int(index):
            seats = setup.sitters(client.profiles.as_seats(), client.bots.seats())
            options = [Option(seat, f"{_who(client, seat)}. {ABOUT_SEATS[seat.kind]}") for seat in seats]
            now = seats.index(setup.seats[index]) if setup.seats[index] in seats else 0
            return replace(setup, seats=put(setup.seats, index, await talk.choose("Who?", options, now)))
        case _:
            return replace(setup, open_hands=not setup.open_hands)


def _who(client: Client, seat: Seat) -> str:
    if seat.kept_for:
        return f"Kept for {client.name_of(seat.kept_for)}"
    return seat.name or ("A person" if seat.kind == HUMAN else name_on_offer(seat))
