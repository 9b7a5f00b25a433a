"""What there is to know about each card, city and player."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ....core.games.rails.components import ROLES, City, Components
from ....core.games.rails.rules.routes import progress
from ....core.games.rails.state import Cards, View
from ....core.games.rails.words.names import route_names
from ....core.wording import count, listed
from ...widgets.board import Fact

ROLE_CARDS = {
    "build": ("lay one track token, or build a city", "lay a token for each icon, or build a city"),
    "deliver": ("shift any cube one link, free", "spend movement on one cube, to a city that wants it"),
    "fund": ("take $1, or buy a city", "take $1 for each icon, or buy a city"),
    "upgrade": ("buy an Upgrade, or refresh the pool", "buy an Upgrade at $1 less for each icon"),
}


def _cards(cards: Cards) -> str:
    return listed(f"{role.title()} ×{copies}" for role, copies in sorted(Counter(cards).items()))


def _city(city: City, stations: Sequence[int]) -> list[str]:
    sides = ", ".join(
        f"{side} {number}" for side, number in zip(("north", "east", "south", "west"), stations, strict=True)
    )
    return [f"Wants {city.demand} cubes, and pays {city.bonus} for each.", f"Stations: {sides}."]


def facts(parts: Components, view: View, names: Sequence[str]) -> Iterator[Fact]:
    position = view.position
    for name in position.city_pool:
        city = parts.city[name]
        cubes = f"Cubes when placed: {listed(city.cubes)}."
        yield Fact(name, f"Pool: {name.title()}", [*_city(city, city.stations), cubes])
    techs = zip(names, (player.techs for player in position.players), strict=True)
    for holder, upgrades in (("Pool", position.upgrade_pool), *techs):
        for card in (parts.upgrade[name] for name in upgrades):
            yield Fact(
                card.name, f"{holder}: {card.name.title()}", [card.effects.text, f"Costs ${card.cost}."]
            )
    for index, name in route_names(parts, view).items():
        route = parts.routes[index]
        cities = progress(position.map, route, view.seat or 0).cities
        best = listed(position.map.cities[city].name.title() for city in cities)
        so_far = (
            f"Met by {best}." if len(cities) == len(route.chain) else f"The longest part so far is {best}."
        )
        paragraphs = [route.text, so_far, "It scores at the end, or costs nothing."]
        yield Fact(("route", index), name[0].upper() + name[1:], paragraphs)
    for role, left in zip(ROLES, position.stacks, strict=True):
        action, as_role = ROLE_CARDS[role]
        texts = [
            f"Action: {action}.",
            f"Role: {as_role}.",
            f"{left} are left in the stack. An empty stack brings on the end.",
        ]
        yield Fact(role, f"{role.title()} card", texts)
    for seat, player in enumerate(position.players):
        yield Fact(
            ("player", seat),
            f"Player: {names[seat]}",
            [
                f"{player.delivery_vp} VP from {count(player.deliveries, 'delivery', 'deliveries')}, "
                f"{player.payout_vp} VP from pay-outs, and ${player.money}.",
                f"Owns {count(position.map.owned_by(seat), 'city', 'cities')}, "
                f"and has {count(parts.track_tokens - len(player.tokens), 'track token')} to place.",
                f"All their cards: {_cards(player.cards)}.",
                f"Discards: {_cards(player.discards)}. Deck: {count(view.deck_size(seat), 'card')}.",
            ],
        )
    for index, placed in enumerate(position.map.cities):
        links = listed(
            f"{position.map.cities[city].name.title()} {cost}"
            for city, cost in position.map.links[index].items()
        )
        owner = "nobody" if placed.owner is None else names[placed.owner]
        here = [f"Owned by {owner}. Cubes here: {listed(position.cubes[index])}.", f"Link costs: {links}."]
        card = _city(parts.city[placed.name], placed.stations)
        yield Fact(placed.name, f"Map: {placed.name.title()}", [*card, *here])
