"""How a game starts and ends, and which rule each move goes to."""

from collections.abc import Iterable

from msgspec.structs import replace

from ....chance import Chance
from ....events import Event
from ....game import IllegalMove, Setup
from ..components import COLOURS, FIRST_COPIES, HAND, POOL, ROLES, ROUTES_DEALT, Components
from ..event_kinds import EventKind
from ..moves import (
    Accept,
    Act,
    Buy,
    Choose,
    Deliver,
    Discard,
    Done,
    Engine,
    Lift,
    Move,
    Place,
    Shift,
    Site,
    Take,
    Throw,
    Track,
    Use,
    Via,
)
from ..railmap import RailMap
from ..state import Hauling, Placing, Player, Position, State, Working
from . import building, cards, delivering, prices
from .cards import Result
from .legal import legal_moves, why_not


def start(parts: Components, setup: Setup) -> Result:
    chance, seats = Chance(setup.seed), range(setup.players)
    cities = stacked(parts, parts.city, chance)
    upgrades = chance.shuffled(parts.upgrade_deck(), "upgrades")
    learned = tuple(sorted(ROLES * FIRST_COPIES))
    decks = [chance.shuffled(learned, "first deck", seat) for seat in seats]
    first = chance.below(setup.players, "first")
    money = parts.starting_money.of(setup.players)
    position = Position(
        map=RailMap(()),
        cubes=(),
        supply=(parts.cubes_of_each_colour,) * len(COLOURS),
        city_pool=cities[1 : 1 + POOL],
        upgrade_pool=upgrades[:POOL],
        stacks=(parts.role_cards - FIRST_COPIES * setup.players,) * len(ROLES),
        players=tuple(Player(learned, money=money[(seat - first) % setup.players]) for seat in seats),
        first=first,
        turn=first,
    )
    state = State(
        seed=setup.seed,
        position=building.with_city(position, parts.city[cities[0]], (0, 0), 0, None),
        city_stack=cities[1 + POOL :],
        upgrade_deck=upgrades[POOL:],
        hands=tuple(tuple(sorted(deck[:HAND])) for deck in decks),
        decks=tuple(deck[HAND:] for deck in decks),
        routes=deal_routes(parts, range(len(parts.routes)), setup.players, chance),
    )
    return state, (
        Event(EventKind.START, (f"The line began at {cities[0].title()}. ", first, " went first.")),
    )


def stacked(parts: Components, cities: Iterable[str], chance: Chance) -> tuple[str, ...]:
    """Each Stage shuffled, with the earliest on top."""
    return tuple(sorted(chance.shuffled(cities, "cities"), key=lambda name: parts.city[name].stage))


def deal_routes(
    parts: Components, routes: Iterable[int], hands: int, chance: Chance
) -> tuple[tuple[int, ...], ...]:
    shuffled = chance.shuffled(routes, "routes")
    piles = {
        vp: iter([route for route in shuffled if parts.routes[route].vp == vp]) for vp in set(ROUTES_DEALT)
    }
    return tuple(tuple(next(piles[vp]) for vp in ROUTES_DEALT) for _ in range(hands))


def play(parts: Components, state: State, move: Move) -> Result:
    if state.position.over:
        raise IllegalMove("The game is over.")
    if move not in legal_moves(parts, state.position, state.hand):
        raise IllegalMove(why_not(parts, state.position, state.hand, move))
    return carry_out(parts, state, move)


def carry_out(parts: Components, state: State, move: Move) -> Result:
    """Make a move that is known to be legal."""
    state, events = _dispatch(parts, state, move)
    position = state.position
    if position.last_round is None and not (state.city_stack and all(position.stacks)):
        dry = "A role stack" if state.city_stack else "The city stack"
        notice = Event(EventKind.LAST, (f"{dry} ran dry, so round {position.round + 1} is the last.",))
        return state.at(replace(position, last_round=position.round + 1)), (*events, notice)
    return state, events


def _dispatch(parts: Components, state: State, move: Move) -> Result:
    position = state.position
    match move, position.task:
        case Done(), None if position.phase == "clean-up":
            return cards.end_turn(state, drop_hand=False, hand_size=prices.hand_size(parts, position.mover))
        case Done(), Working("upgrade", 0, thrown):
            return cards.turn_up(state, thrown + 1)
        case Done(), _:
            return state.at(position.moved_on()), ()
        case Act(role), _:
            return cards.act(state, role)
        case Engine(remove), _:
            return cards.engine(state, remove)
        case Use(name), _:
            return cards.use(parts, state, name)
        case Choose(role, boost), _:
            return cards.choose(parts, state, role, boost)
        case Discard(role), _ if role:
            return cards.discard(state, role)
        case Discard(), _:
            return cards.end_turn(state, drop_hand=True, hand_size=prices.hand_size(parts, position.mover))
        case Track(cell), Working() as work:
            return building.place_token(parts, state, cell, work)
        case Lift(cell), Working() as work:
            return building.lift_token(state, cell, work)
        case Site(cell), Working(role):
            return state.at(replace(position, task=Placing(cell, buying=role == "fund"))), ()
        case Place(city, turns), Placing() as task:
            return building.place_city(parts, state, city, turns, task)
        case Take(), Working(_, icons):
            return cards.take(state, icons)
        case Buy(name), Working(_, icons):
            return cards.buy(parts, state, name, icons)
        case Throw(name), Working() as work:
            return cards.throw(state, name, work)
        case Shift() as shift, _:
            return delivering.shift(parts, state, shift)
        case Deliver() as delivery, Working(_, icons):
            return delivering.set_out(parts, state, delivery, icons)
        case Via() as crossing, _:
            return delivering.cross(parts, state, crossing)
        case Accept(), Hauling() as task:
            return delivering.go_the_best_way(parts, state, task)
        case _:
            raise AssertionError(f"{move} is not legal here")
