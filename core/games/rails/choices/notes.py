"""What an option would do, beyond what its label says: in a few words, and in full."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from ....description import Phrase
from ....grid import Cell
from ....wording import count, listed
from ..components import ROLES, Components, Role
from ..moves import (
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
    Throw,
    Track,
    Use,
)
from ..railmap import turned
from ..rules import prices
from ..rules.hauls import Way
from ..state import Position, View, Working
from ..words import names
from ..words.names import cube, joined, money, points
from ..words.openings import full_icons, hauls_within, opening
from ..words.plans import foreseen
from ..words.previews import drawn, promise, whereabouts
from .rows import Option

FEW_CARDS = 3


def effect(parts: Components, view: View, option: Option) -> Phrase:
    """The least that a player must know to choose, to be heard after the label."""
    position = view.position
    match option.moves[-1], option.cell:
        case Place() as place, cell if cell is not None:
            opened = opening(parts, view, cell, place)
            told = [_link_costs(opened.position), *_route_news(parts, view, cell, place, by_name=False)]
            if opened.haul and position.phase == "action":
                told.append(f"then deliver for {opened.haul.vp} VP")
            return ("; ".join(told),)
        case Track(cell), _:
            short = _lacking_after(position, cell, option.moves)
            return (f"{short} short of a city",) if short > 0 else ()
        case Buy(name) | Throw(name), _:
            return (parts.upgrade[name].effects.text.rstrip("."),)
        case Engine(role), _ if role:
            return ("for good, and draw a card",)
        case Choose(role, boost), _:
            return (promise(parts, position, role, prices.icons(parts, position.mover, role, boost)),)
        case _ if option.way and (shares := _rivals_shares(parts, position, option.way)):
            return "pays ", *shares
        case _:
            return ()


def turning_effect(parts: Components, view: View, cell: Cell, place: Place) -> Phrase:
    placed = opening(parts, view, cell, place).position
    return (f"{_link_costs(placed)}; stations {names.stations(placed.map.cities[-1].stations)}",)


@lru_cache(maxsize=64)
def notes(parts: Components, view: View, option: Option) -> list[Phrase]:
    """Whole sentences, from the one that matters most."""
    position, moves, told = view.position, option.moves, list[Phrase]()
    if option.subject in position.city_pool:
        told.append(names.city_card(parts.city[str(option.subject)]))
    if not moves:
        if option.subject in position.upgrade_pool:
            told.append((parts.upgrade[str(option.subject)].effects.text,))
        return [*told, (option.objection,)]
    if position.phase == "clean-up":
        return list(_clean_up(parts, view, moves))
    told += _outcome(parts, view, option)
    if position.phase == "action" and (roles := _roles_after(parts, view, moves)):
        told.append((f"Role next: {listed(roles, 'or')}.",))
    if isinstance(place := moves[-1], Place):
        told.append((f"Stations: {names.stations(turned(parts.city[place.city], place.turns))}.",))
    match moves[0]:
        case Choose(role, boost):
            icons = count(prices.icons(parts, position.mover, role, boost), "icon")
            played = f", playing {count(boost, 'card')} from your hand" if boost else ""
            told.append((f"The {role.title()} Role, with {icons}{played}.",))
            left = position.stacks[ROLES.index(role)] - 1
            if left <= FEW_CARDS and not position.last_round:
                told.insert(
                    0, (f"It leaves {left} in the {role.title()} stack: an empty one brings on the end.",)
                )
        case Act(role):
            told.append((f"It plays one {role.title()} card.",))
        case Use(name):
            told.append((f"{name.title()} gives this Action, with no card.",))
        case _:
            pass
    return told


def _outcome(parts: Components, view: View, option: Option) -> Iterator[Phrase]:
    position = view.position
    match option.moves[-1], option.cell:
        case Place() as place, cell if cell is not None:
            yield from _city(parts, view, cell, place)
        case Track(cell), _:
            yield from _track(position, cell, option.moves)
        case Buy(name) | Throw(name), _:
            yield (parts.upgrade[name].effects.text,)
        case Engine(role), _:
            removal = f"takes one {role.title()} card out of the game, and " if role else ""
            yield (f"The Engine {removal}draws a card.",)
        case Shift(colour, _, goal, False), _:
            rail_map = position.map
            for city, cost in rail_map.distances(rail_map.index[goal]).items():
                if cost and rail_map.cities[city].colour == colour:
                    yield (f"It is then {cost} movement from {rail_map.cities[city].name.title()}.",)
                    break
        case Deliver(), _:
            yield ("You then choose each link, and which of its two owners gets the VP.",)
        case Act("upgrade"), _:
            yield ("Throw out any Upgrades on offer, and turn up one more than that.",)
        case Done(), _ if position.task:
            yield (f"That ends your {position.phase.capitalize()}.",)
        case Act() | Use(), _:
            yield ("You choose what to do with it afterwards.",)
        case Choose(), _:
            yield "You take the card, and choose afterwards: ", *effect(parts, view, option), "."
        case _ if way := option.way:
            shares = _rivals_shares(parts, position, way) or ("no rival",)
            yield f"{count(len(way.crossings), 'link')} for {way.cost} movement. It pays ", *shares, "."
        case _:
            pass


def _city(parts: Components, view: View, cell: Cell, place: Place) -> Iterator[Phrase]:
    position, opened = view.position, opening(parts, view, cell, place)
    yield (f"Its {_link_costs(opened.position)}.",)
    if haul := opened.haul:
        when = "Then" if position.phase == "action" else "Next round,"
        yield f"{when} deliver ", cube(haul.colour), " for ", points(haul.vp), "."
    if news := _route_news(parts, view, cell, place, by_name=True):
        yield (f"It {listed(news)}.",)
    refunds = [
        (seat, " ", money(player.tokens.count(cell)))
        for seat, player in enumerate(position.players)
        if seat != position.turn and cell in player.tokens
    ]
    if refunds:
        yield "For their track here, the bank pays ", *joined(refunds), "."


def _link_costs(position: Position) -> str:
    """Those of the newest city."""
    costs = position.map.links[-1].values()
    return f"{'links cost' if len(costs) > 1 else 'link costs'} {listed(costs)}"


def _route_news(parts: Components, view: View, cell: Cell, place: Place, *, by_name: bool) -> list[str]:
    route_names, met, longer = names.route_names(parts, view), list[int](), 0
    for index, (before, after) in zip(view.own_routes, opening(parts, view, cell, place).routes, strict=True):
        if len(before.cities) < len(after.cities) == len(parts.routes[index].chain):
            met.append(index)
        elif len(before.cities) < len(after.cities):
            longer += 1
    told = [f"meets your {route_names[index]}" for index in met]
    if met and not by_name:
        told = [f"meets {count(len(met), 'Route')} for {sum(parts.routes[index].vp for index in met)} VP"]
    return [*told, f"lengthens {count(longer, 'Route')}"] if longer else told


def _lacking_after(position: Position, cell: Cell, moves: tuple[Move, ...]) -> int:
    return position.map.tokens_needed(cell) - position.mover.tokens.count(cell) - moves.count(Track(cell))


def _track(position: Position, cell: Cell, moves: tuple[Move, ...]) -> Iterator[Phrase]:
    needed, short = position.map.tokens_needed(cell), _lacking_after(position, cell, moves)
    ready = ", so a later Build can place a city there for no money" if short <= 0 else ""
    if short < 0:
        yield (f"That is {-short} more than the {needed} that the cell needs.",)
    else:
        yield (f"That makes {needed - short} of the {needed} that the cell needs{ready}.",)
    if lifted := [move.cell for move in moves if isinstance(move, Lift)]:
        left = f"{position.mover.tokens.count(lifted[0]) - 1} of {position.map.tokens_needed(lifted[0])}"
        yield (f"All your track is on the map, so this leaves {left} {whereabouts(position, lifted[0])}.",)
    cities = [position.map.cities[facing.city].name.title() for facing in position.map.sites[cell]]
    if cities[1:]:
        yield (f"A city there would link to {listed(cities)}.",)


def _rivals_shares(parts: Components, position: Position, way: Way) -> Phrase:
    shares: list[Phrase] = []
    for seat, player in enumerate(position.players):
        sums = names.sums(way.vp_to.count(seat), way.money_to.count(seat) * prices.toll(parts, player))
        if sums and seat != position.turn:
            shares.append((seat, " ", *joined(sums, " and ")))
    return joined(shares)


def _clean_up(parts: Components, view: View, moves: tuple[Move, ...]) -> Iterator[Phrase]:
    mover = view.position.mover
    singly: list[Role] = [move.role for move in moves if isinstance(move, Discard) and move.role]
    discarded = view.hand if Discard() in moves else tuple(singly)
    draws = count(drawn(parts, view, len(view.hand) - len(discarded)), "card")
    yield (f"You discard {names.cards(discarded)}, draw {draws}, and end the turn.",)
    deck = Counter(mover.cards) - Counter(mover.played + mover.discards + view.hand)
    if deck:
        yield (f"Your deck holds {names.cards(tuple(deck.elements()))}.",)
    else:
        yield ("Your deck is empty, so your discards will be shuffled.",)


def _roles_after(parts: Components, view: View, moves: tuple[Move, ...]) -> list[str]:
    """The most that each Role could do after an Action, so that the whole turn can be planned."""
    after = foreseen(parts, view, moves)
    if isinstance(after.position.task, Working):
        return []
    roles: list[Role] = [role for role, left in zip(ROLES, after.position.stacks, strict=True) if left]
    return [most for role in roles if (most := _at_most(parts, after, role))]


def _at_most(parts: Components, view: View, role: Role) -> str:
    position, mover = view.position, view.position.mover
    icons = prices.icons(parts, mover, role, view.hand.count(role))
    match role:
        case "build":
            track = min(prices.placements(parts, mover, icons), parts.track_tokens - len(mover.tokens))
            return "a city" if prices.buildable(position) else f"{track} track" if track else ""
        case "deliver":
            within = hauls_within(parts, position, full_icons(parts, view))
            return f"deliver for {within[0].vp} VP" if within else ""
        case "fund":
            return f"${icons}"
        case "upgrade":
            costs = [prices.upgrade_price(parts, mover, name, icons) for name in position.upgrade_pool]
            return "an Upgrade" if any(cost <= mover.money for cost in costs) else ""
