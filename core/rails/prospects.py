"""The features of a position from which a seat's final score is forecast."""

from ..bots.forecast import Prospects
from . import hauls, prices
from .appraisal import rounds_left
from .components import ROLES, Components
from .planning import route_plan
from .state import State
from .view import upgrade_vp


def prospects(parts: Components, state: State, seat: int) -> Prospects:
    position, rail_map = state.position, state.position.map
    player, players, hand = position.players[seat], len(position.players), state.hands[seat]
    routes = [parts.routes[index] for index in state.routes[seat]]
    plans = [route_plan(rail_map, route, seat) for route in routes]
    met = sum(route.vp for route, plan in zip(routes, plans, strict=True) if not plan.lacking)
    score = player.vp + met + upgrade_vp(parts, position, seat)
    to_move_this_round = (seat - position.first) % players >= position.turns_played % players
    turns = 0 if position.over else rounds_left(position, len(state.city_stack)) + to_move_this_round
    if not turns:
        return Prospects(score, "", {})

    long = turns / 10
    ready = sum(player.tokens.count(cell) >= rail_map.tokens_needed(cell) for cell in set(player.tokens))
    features: dict[str, float] = {
        f"{players} players": 1,
        f"turns of {players}": turns,
        "money to 3": min(player.money, 3),
        "money to 8": min(player.money, 8),
        "tokens": len(player.tokens),
        "a site ready": ready > 0,
        "two sites ready": ready > 1,
        "a site ready and a Build card": ready > 0 and "build" in hand,
        "$3 and a Fund card": player.money >= 3 and "fund" in hand,
        "cities": rail_map.owned_by(seat) * long,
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
    for city, links in zip(rail_map.cities, rail_map.links, strict=True):
        if city.owner == seat:
            for other, cost in links.items():
                add("own links" if rail_map.cities[other].owner == seat else "shared links", long / cost)
    for role in ROLES:
        features[f"{role} share of deck"] = long * player.cards.count(role) / max(1, len(player.cards))
        features[f"{role} in hand"] = role in hand
    for tech in prices.effects(parts, player):
        for effect in ("station_discount", "upgrade_discount", "toll", "extra_track", "movement"):
            add(effect, long * getattr(tech, effect))
        for rate in ("cities_per_vp", "deliveries_per_vp", "upgrades_per_vp"):
            add(rate, long / getattr(tech, rate) if getattr(tech, rate) else 0)
        for role in tech.icons:
            add(f"{role} icon", long)
        if tech.action:
            add(f"{tech.action} Action", long)
    features |= _openings(parts, state, seat)

    stage = "last turn" if turns <= 1 else "late" if turns < 4 else "middle" if turns < 9 else "early"
    return Prospects(score, f"{stage}, {'to move' if seat == position.turn else 'waiting'}", features)


def _openings(parts: Components, state: State, seat: int) -> dict[str, float]:
    """The deliveries that lie ready for the seat's next turn."""
    position, cities = state.position, state.position.map.cities
    player, held = position.players[seat], state.hands[seat].count("deliver")
    can_shift = held or any(tech.action == "deliver" for tech in prices.effects(parts, player))
    points = prices.movement(parts, player, prices.icons(parts, player, "deliver", held))
    best: dict[object, float] = {}
    next_door = 0
    for colour, source, goal, cost in hauls.hauls(position):
        bonus = parts.city[cities[goal].name].vp
        if goal in position.map.links[source]:
            next_door = max(next_door, bonus)
        if cost <= points:
            worth = bonus + sum(cities[end].owner == seat for end in (source, goal))
            best[colour, source] = max(worth, best.get((colour, source), 0))
    first, second, *rest = [*sorted(best.values(), reverse=True), 0, 0]
    return {
        "best delivery": first,
        "second delivery": second,
        "other deliveries": sum(rest),
        "delivery next door": next_door,
        "delivery by Action": next_door if can_shift else 0,
    }
