"""The Rail Game's table in words: how the game stands, and all there is to know of each thing on it."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from functools import lru_cache

from ...description import Cards, Description, Facts, Grid, Item, Link, Phrase, Token, sentences
from ...grid import Cell
from ...wording import count, listed
from .bots.city_values import route_plan
from .components import ROLES, City, Colour, Components, Role, Upgrade
from .railmap import Placed
from .rules import prices
from .rules.routes import Stretch, is_met, progress
from .state import Position, View
from .view import standing
from .words import names
from .words.previews import whereabouts
from .words.prompts import question
from .words.terms import TERMS

MOST_CELLS_NAMED = 3
FEW_LEFT = 4  # cities, or cards in a role stack: with so few, each turn says that the end is near
ROLE_CARDS = {
    "build": ("lay 1 track, or build a city", "lay 1 track for each icon, or build a city"),
    "deliver": ("shift any cube one link, free", "spend movement on one cube, to a city that wants it"),
    "fund": ("take $1, or buy a city", "take $1 for each icon, or buy a city"),
    "upgrade": ("buy an Upgrade, or refresh those on offer", "buy an Upgrade at $1 less for each icon"),
}


def describe(parts: Components, view: View) -> Description:
    position, rail_map = view.position, view.position.map
    totals = [score.total for score in standing(parts, view).scores]
    links = tuple(
        Link((rail_map.cities[city].name, rail_map.cities[other].name), (f"costs {cost}",))
        for city, costs in enumerate(rail_map.links)
        for other, cost in costs.items()
        if city < other
    )
    panels = (
        Cards("cities", "Cities on offer", tuple(_on_offer(parts.city[name]) for name in position.city_pool)),
        Cards("upgrades", "Upgrades", tuple(_upgrades(parts, position))),
        Cards("routes", "Your Routes", tuple(_routes(parts, view))),
        Cards("hand", "Role cards", tuple(_role_card(parts, view, role) for role in ROLES)),
        Facts("players", "Players", tuple(_player(parts, view, seat, vp) for seat, vp in enumerate(totals))),
        Grid(
            "map",
            "The map",
            tuple(_on_map(parts, position)),
            tuple(city.cell for city in rail_map.cities),
            links,
        ),
        Facts("cells", "Empty cells", tuple(_cells(parts, view))),
    )
    is_mover = view.turn is not None and view.turn == view.seat
    asked = sentences(*_warnings(view), question(parts, view)) if is_mover else ()
    return Description(_summary(parts, view, totals), asked, panels, TERMS)


@lru_cache(maxsize=4)
def items(parts: Components, view: View) -> dict[Hashable, Item]:
    return {item.id: item for panel in describe(parts, view).panels for item in panel.items}


def nearest_routes(parts: Components, view: View) -> list[tuple[int, Stretch]]:
    """The seat's Routes and their longest parts. Those that lack least come first, and met ones last."""
    found = [
        (index, progress(view.position.map, parts.routes[index], view.seat or 0)) for index in view.own_routes
    ]

    def rank(each: tuple[int, Stretch]) -> tuple[bool, int, int]:
        route = parts.routes[each[0]]
        lacking = len(route.chain) - len(each[1].cities)
        return not lacking, lacking, -route.vp

    return sorted(found, key=rank)


def _summary(parts: Components, view: View, totals: list[int]) -> Phrase:
    scores = [
        (seat, ": ", names.points(vp), " and ", names.money(player.money), ".")
        for seat, (player, vp) in enumerate(zip(view.position.players, totals, strict=True))
    ]
    if view.turn is None:
        return sentences("The game is over.", *scores)
    own = () if view.seat is None else _holdings(parts, view, view.seat)
    return sentences(_time_left(view), *scores, *own)


def _time_left(view: View) -> str:
    position = view.position
    if position.last_round:
        return f"Round {position.round} of {position.last_round}."
    fewest, role = min(zip(position.stacks, ROLES, strict=True))
    left = count(view.cities_left, "more city", "more cities"), count(fewest, f"more {role.title()} Role")
    return f"Round {position.round}. The last round follows {listed(left, 'or')}."


def _warnings(view: View) -> Iterator[str]:
    """As a turn begins, whichever stack is about to bring on the end."""
    position = view.position
    if position.phase != "action" or position.task or position.last_round:
        return
    if view.cities_left <= FEW_LEFT:
        yield f"Only {count(view.cities_left, 'city', 'cities')} to come."
    for left, role in zip(position.stacks, ROLES, strict=True):
        if left <= FEW_LEFT:
            yield f"Only {count(left, f'{role.title()} Role')} left."


def _holdings(parts: Components, view: View, seat: int) -> Iterator[str]:
    position = view.position
    yield f"You hold {names.cards(view.hand)}."
    if tokens := Counter(position.players[seat].tokens):
        needs = position.map.needs
        track = (f"{laid} of {needs[cell]} {whereabouts(position, cell)}" for cell, laid in tokens.items())
        yield f"Your track is {listed(track)}."
    routes = [parts.routes[index] for index in view.own_routes]
    if met := sum(route.vp for route in routes if is_met(position.map, route, seat)):
        yield f"Your Routes will add {met} VP."


def _details(*texts: str) -> tuple[Phrase, ...]:
    return tuple((text,) for text in texts)


def _card(city: City, stations: tuple[int, ...]) -> tuple[Phrase, ...]:
    return _details(
        f"Wants {city.demand} cubes, and pays {city.bonus} for each.",
        f"Stations: {names.stations(stations)}.",
    )


@lru_cache(maxsize=64)
def _on_offer(city: City) -> Item:
    cubes = names.counted(city.cubes) or "none"
    brief = ("wants ", names.cube(city.demand), f" for {city.bonus}; cubes: {cubes}")
    details = (*_card(city, city.stations), (f"It is on offer. Cubes when placed: {cubes}.",))
    brings = ("brings ", *map(names.cube, city.cubes)) if city.cubes else ()
    caption = (city.name.title(),), _wants(city), brings
    return Item(city.name, (city.name.title(),), brief, details, _sprite(city), caption=caption)


def _wants(city: City) -> Phrase:
    bonus = f"{city.vp}VP ${city.money}" if city.money else f"{city.vp} VP"
    return "wants ", names.cube(city.demand), " ", Token("points", bonus)


def _sprite(city: City) -> str:
    return f"stage {city.stage} {'west' if city.faces_west else 'east'}"


def _on_map(parts: Components, position: Position) -> Iterator[Item]:
    rail_map = position.map
    for placed, cubes, links in zip(rail_map.cities, position.cubes, rail_map.links, strict=True):
        costs = tuple([(rail_map.cities[other].name, cost) for other, cost in links.items()])
        yield _placed(parts.city[placed.name], placed, cubes, costs)


@lru_cache(maxsize=2048)
def _placed(
    city: City, placed: Placed, cubes: tuple[Colour, ...], links: tuple[tuple[str, int], ...]
) -> Item:
    """A city seldom changes from one position to the next."""
    owner = "nobody" if placed.owner is None else placed.owner
    holds = f"; holds {names.counted(cubes)}" if cubes else ""
    costs = listed(f"{cost} to {name.title()}" for name, cost in links)
    details = (
        *_card(city, placed.stations),
        ("Owned by ", owner, f". Cubes here: {names.counted(cubes) or 'none'}."),
        (f"Links cost {costs}." if links else "It has no links yet.",),
    )
    brief = ("wants ", names.cube(city.demand), f" for {city.bonus}{holds}; owned by ", owner)
    caption = _wants(city), tuple(map(names.cube, cubes))
    return Item(city.name, (city.name.title(),), brief, details, _sprite(city), placed.owner, caption)


def _cells(parts: Components, view: View) -> Iterator[Item]:
    """The empty cells beside a city, with those first where the seat has track."""
    position, rail_map = view.position, view.position.map
    own = () if view.seat is None else position.players[view.seat].tokens
    cheapest = prices.site_prices(parts, position) if view.turn == view.seat else {}
    for cell in sorted(rail_map.sites, key=lambda cell: cell not in own):
        where, needed, laid = whereabouts(position, cell), rail_map.needs[cell], own.count(cell)
        brief = f"you have {laid} of {needed} track" if laid else f"needs {needed} track"
        beside = listed(
            f"{rail_map.cities[each.city].name.title()}'s station {each.station}"
            for each in rail_map.sites[cell]
        )
        details = [*_details(f"A city here would link to {beside}.", f"Building here takes {needed} track.")]
        if cell in cheapest:
            details.append((f"Buying here costs you ${cheapest[cell]} or more.",))
        caption: list[Phrase] = []
        for seat, player in enumerate(position.players):
            if cell in player.tokens:
                details.append((seat, f": {player.tokens.count(cell)} track here."))
                caption.append((seat, f" {player.tokens.count(cell)}/{needed}"))
        name = (where[0].upper() + where[1:],)
        yield Item(cell, name, (brief,), tuple(details), caption=tuple(caption), cell=cell)


def _upgrades(parts: Components, position: Position) -> Iterator[Item]:
    """Those on offer, and then those that are only owned."""
    owned = [name for player in position.players for name in player.techs]
    for name in dict.fromkeys([*position.upgrade_pool, *owned]):
        copies = tuple([player.techs.count(name) for player in position.players])
        yield _upgrade(parts.upgrade[name], copies, is_on_offer=name in position.upgrade_pool)


@lru_cache(maxsize=512)
def _upgrade(card: Upgrade, copies: tuple[int, ...], *, is_on_offer: bool) -> Item:
    """`copies` is how many each seat owns."""
    owners: Phrase = ()
    for seat, owned in enumerate(copies):
        if owned:
            owners += (" and " if owners else "", seat, " twice" if owned == 2 else "")
    details = _details(card.effects.text, f"Costs ${card.cost}.")
    if is_on_offer:
        details += _details("It is on offer.")
    if owners:
        details += (("Owned by ", *owners, "."),)
    state = ("on offer for ", names.money(card.cost)) if is_on_offer else ("owned by ", *owners)
    return Item(card.name, (card.name.title(),), (*state, f". {card.effects.text.rstrip('.')}"), details)


def _routes(parts: Components, view: View) -> Iterator[Item]:
    position, seat = view.position, view.seat or 0
    route_names = names.route_names(parts, view)
    for index, best in nearest_routes(parts, view):
        route, name = parts.routes[index], route_names[index]
        chain = ", ".join(route.chain)
        linked, yours = len(best.cities), len(best.cities) - best.foreign
        cities = listed(position.map.cities[city].name.title() for city in best.cities)
        if linked == len(route.chain):
            brief, so_far = "met", [f"Met by {cities}."]
        elif not linked:
            brief, so_far = f"{chain}; not begun", ["None of it is on the map yet."]
        else:
            spots = route_plan(position.map, route, seat).lacking_after
            colours = listed(sorted({colour for _, colour in spots}), "or")
            brief = f"{chain}; {linked} linked; {f'add {colours}' if spots else 'blocked'}"
            growth = [*_next_cities(position, spots)] or ["No city would lengthen it just now."]
            so_far = [*growth, f"So far: {cities}, with {yours} of yours."]
        details = _details(route.text, *so_far, "It scores at the end, or costs nothing.")
        caption = tuple(map(names.cube, route.chain)), (brief.removeprefix(f"{chain}; "),)
        yield Item(("route", index), (name[0].upper() + name[1:],), (brief,), details, caption=caption)


def _next_cities(position: Position, spots: dict[tuple[Cell, Colour], int]) -> Iterator[str]:
    """Where a city of the seat's own would lengthen a Route."""
    cells = defaultdict[Colour, list[Cell]](list)
    for cell, colour in sorted(spots):
        cells[colour].append(cell)
    for colour, places in cells.items():
        if len(places) <= MOST_CELLS_NAMED:
            where = listed((whereabouts(position, cell) for cell in places), "or")
        else:
            where = f"in {len(places)} cells, such as {whereabouts(position, places[0])}"
        yield f"A {colour} city of yours would lengthen it {where}."


def _role_card(parts: Components, view: View, role: Role) -> Item:
    (action, as_role), left = ROLE_CARDS[role], view.position.stacks[ROLES.index(role)]
    brief = f"{left} left in the stack"
    if view.seat is not None:
        brief = (
            f"{view.hand.count(role)} in hand, of your {view.position.players[view.seat].cards.count(role)}"
        )
    details = _details(
        f"Action: {action}.",
        f"Role: {as_role}. Each card shows {count(parts.role_icons.of(role), 'icon')}.",
        f"{left} left in the stack. An empty stack brings on the end.",
    )
    caption = (role.title(),), () if view.seat is None else (f"{view.hand.count(role)} in hand",)
    return Item(role, (f"{role.title()} card",), (brief,), details, role, caption=caption)


def _player(parts: Components, view: View, seat: int, vp: int) -> Item:
    player, rail_map = view.position.players[seat], view.position.map
    cities = [city.name.title() for city in rail_map.cities if city.owner == seat]
    owned = count(len(cities), "city", "cities")
    details = _details(
        f"{player.delivery_vp} VP from {count(player.deliveries, 'delivery', 'deliveries')}, "
        f"{player.payout_vp} VP from pay-outs, and ${player.money}.",
        f"Owns {listed(cities) if cities else 'no city'}, "
        f"and has {parts.track_tokens - len(player.tokens)} track left.",
        f"Upgrades: {names.counted(name.title() for name in player.techs) or 'none'}.",
        f"All their cards: {names.cards(player.cards)}.",
        f"Discards: {names.cards(player.discards)}. Deck: {count(view.deck_size(seat), 'card')}.",
    )
    brief = (names.points(vp), ", ", names.money(player.money), f" and {owned}")
    caption: tuple[Phrase, ...] = ((names.money(player.money), f", {owned}"),)
    if seat == view.seat:
        caption += ((f"Hand: {names.cards(view.hand)}",),)
    return Item(("player", seat), (seat,), brief, details, owner=seat, caption=caption)
