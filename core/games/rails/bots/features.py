"""The features of a position from which a seat's final score is forecast."""

from collections import defaultdict
from functools import lru_cache

from ....bots.forecast import SeatFeatures
from ..components import ROLES, Components
from ..railmap import RailMap
from ..rules import hauls, prices
from ..state import State
from ..view import upgrade_vp
from .city_values import route_plan
from .valuations import rounds_left


def seat_features(parts: Components, state: State, seat: int) -> SeatFeatures:
    """A seat's score so far, and the figures that the forecast weighs. `forecast.json` holds their names."""
    position, rail_map = state.position, state.position.map
    player, players, hand = position.players[seat], len(position.players), state.hands[seat]
    routes = [parts.routes[index] for index in state.routes[seat]]
    plans = [route_plan(rail_map, route, seat) for route in routes]
    met = sum(route.vp for route, plan in zip(routes, plans, strict=True) if not plan.lacking)
    score = player.vp + met + upgrade_vp(parts, position, seat)
    to_move_this_round = (seat - position.first) % players >= position.turns_played % players
    turns = 0 if position.over else rounds_left(position, len(state.city_stack)) + to_move_this_round
    if not turns:
        return SeatFeatures(score, "", {})

    long = turns / 10
    tokens, techs = player.tokens, prices.effects(parts, player)
    ready = sum(tokens.count(cell) >= rail_map.needs[cell] for cell in set(tokens))
    actions = {*hand, *[tech.action for tech in techs]}
    cities = rail_map.owned_by(seat)
    upgrades_left = len(position.upgrade_pool) + len(state.upgrade_deck) + len(position.thrown)
    features: dict[str, float] = {
        f"{players} players": 1,
        f"turns of {players}": turns,
        "money to 3": min(player.money, 3),
        "money to 8": min(player.money, 8),
        "money to 14": min(player.money, 14),
        "tokens": len(tokens),
        "share of sites": sum(1 / max(rail_map.needs[cell], tokens.count(cell)) for cell in tokens),
        "a site ready": ready > 0,
        "two sites ready": ready > 1,
        "a site ready and a Build Action": ready > 0 and "build" in actions,
        "$3 and a Fund Action": player.money >= 3 and "fund" in actions,
        "cities": cities * long,
        "a rival's cities": (len(rail_map.cities) - 1 - cities) / (players - 1) * long,
        "cities left": (len(state.city_stack) + len(position.city_pool)) / players,
        "techs": len(techs) * long,
        "Upgrades left": upgrades_left / 10 * long,
        "cubes": sum(map(len, position.cubes)),
    }

    def add(name: str, amount: float) -> None:
        features[name] = features.get(name, 0) + amount

    pool = {parts.city[name].demand for name in position.city_pool}
    for route, plan in zip(routes, plans, strict=True):
        if plan.lacking:
            add(f"Route VP lacking {min(plan.lacking, 4)}", route.vp)
        if plan.lacking == 1:
            add("Route VP with a cell to finish in", route.vp * bool(plan.lacking_after))
            add(
                "Route VP with a city in the pool",
                route.vp * any(spot[1] in pool for spot in plan.lacking_after),
            )
    features["own links"], features["shared links"] = (long * ease for ease in _links(rail_map, seat))
    stocks = zip(rail_map.cities, position.cubes, strict=True)
    features["cubes at home"] = sum([len(cubes) for city, cubes in stocks if city.owner == seat])
    for role in ROLES:
        features[f"{role} share of deck"] = long * player.cards.count(role) / max(1, len(player.cards))
        features[f"{role} in hand"] = role in hand
    for name, amount in _techs(parts, player.techs).items():
        features[name] = long * amount
    features |= _openings(parts, state, seat, "deliver" in actions)

    stage = "last turn" if turns <= 1 else "late" if turns < 4 else "middle" if turns < 9 else "early"
    return SeatFeatures(score, f"{stage}, {'to move' if seat == position.turn else 'waiting'}", features)


@lru_cache(maxsize=64)
def _links(rail_map: RailMap, seat: int) -> tuple[float, float]:
    """The seat's links to its own cities and to others. A dear link counts for less."""
    own = shared = 0.0
    for city, links in zip(rail_map.cities, rail_map.links, strict=True):
        for other, cost in links.items() if city.owner == seat else ():
            if rail_map.cities[other].owner == seat:
                own += 1 / cost
            else:
                shared += 1 / cost
    return own, shared


@lru_cache(maxsize=64)
def _techs(parts: Components, names: tuple[str, ...]) -> dict[str, float]:
    features = defaultdict[str, float](float)
    for tech in [parts.upgrade[name].effects for name in names]:
        for effect in ("station_discount", "upgrade_discount", "toll", "extra_track", "movement", "hand"):
            features[effect] += getattr(tech, effect)
        for rate in ("cities_per_vp", "deliveries_per_vp", "upgrades_per_vp"):
            if per := getattr(tech, rate):
                features[rate] += 1 / per
        for role in tech.icons:
            if role == "deliver":
                features["movement"] += parts.movement_per_icon
            else:
                features[f"{role} icon"] += 1
        if tech.action:
            features[f"{tech.action} Action"] = 1
    return dict(features)


def _openings(parts: Components, state: State, seat: int, can_shift: bool) -> dict[str, float]:
    """The deliveries that lie ready for the seat's next turn."""
    position, cities = state.position, state.position.map.cities
    player, held = position.players[seat], state.hands[seat].count("deliver")
    points = prices.movement(parts, player, prices.icons(parts, player, "deliver", held))
    best: dict[object, float] = {}
    for colour, source, goal, _ in hauls.within(position, points):
        worth = parts.city[cities[goal].name].vp + sum([cities[end].owner == seat for end in (source, goal)])
        best[colour, source] = max(worth, best.get((colour, source), 0))
    next_door = max(
        [
            parts.city[cities[goal].name].vp
            for cubes, links in zip(position.cubes, position.map.links, strict=True)
            if cubes
            for goal in links
            if cities[goal].colour in cubes
        ],
        default=0,
    )
    first, second, *rest = [*sorted(best.values(), reverse=True), 0, 0]
    return {
        "movement in hand": points,
        "best delivery": first,
        "second delivery": second,
        "other deliveries": sum(rest),
        "delivery next door": next_door,
        "delivery by Action": next_door if can_shift else 0,
    }
