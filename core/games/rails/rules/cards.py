"""Rules about cards: the Action, the Role, clean-up, and Upgrades."""

from msgspec.structs import replace

from ....chance import Chance
from ....events import Event, Events
from ....tuples import added, put, without
from ....wording import count
from ..components import POOL, ROLES, Components, Role
from ..event_kinds import EventKind
from ..state import Cards, State, Working, in_order
from . import prices

Result = tuple[State, Events]


def told(state: State, kind: EventKind, words: str, reveals: bool = False) -> Event:
    """An event about the mover."""
    return Event(kind, (state.position.turn, f" {words}."), reveals)


def act(state: State, role: Role) -> Result:
    state = _play_cards(state, role, 1)
    position = replace(state.position, task=Working(role, 0))
    return state.at(position), (told(state, EventKind.ACTION, f"played {role.title()} for its Action"),)


def use(parts: Components, state: State, name: str) -> Result:
    role = parts.upgrade[name].effects.action
    assert role is not None
    position = replace(state.position, task=Working(role, 0))
    return state.at(position), (
        told(state, EventKind.ACTION, f"used {name.title()} for the {role.title()} Action"),
    )


def engine(state: State, remove: Role | None) -> Result:
    words = "ran the Engine"
    if remove:
        mover = state.position.mover
        mover = replace(mover, cards=without(mover.cards, remove), removed=(*mover.removed, remove))
        state = state.with_hand(without(state.hand, remove)).at(state.position.with_mover(mover))
        words += f", removing {remove.title()} from the game"
    state, drew = draw(state, 1)
    return state.at(state.position.moved_on()), (told(state, EventKind.ACTION, words), *drew)


def choose(parts: Components, state: State, role: Role, boost: int) -> Result:
    state = _play_cards(state, role, boost)
    position, mover = state.position, state.position.mover
    icons = prices.icons(parts, mover, role, boost)
    mover = replace(mover, cards=in_order((*mover.cards, role)), played=(*mover.played, role))
    stacks = added(position.stacks, ROLES.index(role), -1)
    position = replace(position.with_mover(mover), stacks=stacks, task=Working(role, icons))
    return state.at(position), (
        told(state, EventKind.ROLE, f"chose {role.title()}, with {count(icons, 'icon')}"),
    )


def take(state: State, icons: int) -> Result:
    amount = max(1, icons)
    position = state.position.with_money(state.position.turn, amount).moved_on()
    return state.at(position), (told(state, EventKind.MONEY, f"took ${amount}"),)


def discard(state: State, role: Role) -> Result:
    mover = state.position.mover
    position = state.position.with_mover(replace(mover, discards=(*mover.discards, role)))
    state = state.with_hand(without(state.hand, role)).at(position)
    return state, (told(state, EventKind.DISCARD, f"discarded {role.title()}"),)


def end_turn(state: State, drop_hand: bool, hand_size: int) -> Result:
    mover, events = state.position.mover, ()
    dropped = state.hand if drop_hand else ()
    if dropped:
        state, events = (
            state.with_hand(()),
            (told(state, EventKind.DISCARD, f"discarded {count(len(dropped), 'card')}"),),
        )
    mover = replace(mover, played=(), discards=mover.discards + mover.played + dropped)
    lacking = hand_size - len(state.hand)
    state, drew = draw(state.at(state.position.with_mover(mover)), lacking)
    position = state.position
    following = (position.turn + 1) % len(position.players)
    position = replace(position, turn=following, turns_played=position.turns_played + 1, phase="action")
    ending = (Event(EventKind.END, ("Routes are turned up. Game over.",), True),) if position.over else ()
    return state.at(position), (*events, *drew, *ending)


def draw(state: State, cards: int) -> Result:
    position, seat = state.position, state.position.turn
    deck: Cards = state.decks[seat]
    mover = position.mover
    if len(deck) < cards:
        what = ("deck", seat, position.turns_played, position.phase)
        deck += Chance(state.seed).shuffled(in_order(mover.discards), *what)
        position = position.with_mover(replace(mover, discards=()))
    drawn: Cards = deck[:cards]
    if not drawn:
        return state, ()
    state = state.with_hand(in_order((*state.hand, *drawn)))
    words = (seat, f" drew {', '.join([card.title() for card in drawn])}.")
    event = Event(EventKind.DRAW, words, True, (), seat, (seat, f" drew {count(len(drawn), 'card')}."))
    return replace(state, position=position, decks=put(state.decks, seat, deck[cards:])), (event,)


def buy(parts: Components, state: State, name: str, icons: int) -> Result:
    position, mover = state.position, state.position.mover
    price = prices.upgrade_price(parts, mover, name, icons)
    position = position.with_mover(replace(mover, money=mover.money - price, techs=(*mover.techs, name)))
    state = state.at(replace(position, upgrade_pool=without(position.upgrade_pool, name)))
    bought = told(state, EventKind.UPGRADE, f"bought {name.title()} for ${price}")
    state, turned_up = turn_up(state, POOL - len(state.position.upgrade_pool))
    return state, (bought, *turned_up)


def throw(state: State, name: str, work: Working) -> Result:
    position = state.position
    position = replace(
        position,
        upgrade_pool=without(position.upgrade_pool, name),
        thrown=(*position.thrown, name),
        task=replace(work, done=work.done + 1),
    )
    return state.at(position), (told(state, EventKind.THROW, f"threw out {name.title()}"),)


def turn_up(state: State, cards: int) -> Result:
    """Add Upgrades to the pool, as many of `cards` as exist, and end the Action or Role."""
    position, deck, cards = state.position, state.upgrade_deck, max(0, cards)
    if len(deck) < cards:
        deck += Chance(state.seed).shuffled(
            sorted(position.thrown), "thrown", position.turns_played, position.phase
        )
        position = replace(position, thrown=())
    position = replace(position, upgrade_pool=position.upgrade_pool + deck[:cards]).moved_on()
    events = tuple(
        Event(EventKind.POOL, (f"{name.title()} is now on offer.",), True) for name in deck[:cards]
    )
    return replace(state, position=position, upgrade_deck=deck[cards:]), events


def _play_cards(state: State, role: Role, copies: int) -> State:
    mover, first = state.position.mover, state.hand.index(role) if copies else 0
    hand = state.hand[:first] + state.hand[first + copies :]  # a hand is kept in order
    mover = replace(mover, played=mover.played + (role,) * copies)
    return state.with_hand(hand).at(state.position.with_mover(mover))
