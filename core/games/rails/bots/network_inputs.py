"""What the network is told of a view: one row of numbers for each rival.

A row is about the viewer and that rival alone, so one network serves every size of table. The network
answers with three numbers, which `Reading.so_far` is added to: the viewer's final lead over that rival
apart from Routes, the viewer's VP from Routes, and the rival's.
"""

from functools import lru_cache
from typing import NamedTuple

from ....grid import Cell
from ..components import HAND, ROLES, Components, Effects
from ..railmap import RailMap
from ..state import View
from .city_values import route_gains, route_plan
from .hands import counts, next_hand
from .trips import LONGEST, OWN_LINK, SHARED_LINK, Survey, survey
from .valuations import a_round, rounds_left

Row = list[float]

LONG_GAME = 10  # turns. What pays in every turn is scaled by the share of these that is left,
TIME_TO_CASH_IN = 3  # and what must be turned into VP by the share of these
CHEAP_LINK = 2


class Reading(NamedTuple):
    rows: list[Row]
    so_far: list[tuple[int, int, int]]


class Powers(NamedTuple):
    """A player's Upgrades, added up."""

    effects: list[Effects]
    actions: tuple[bool, ...]  # by role
    icons: tuple[int, ...]  # by role
    movement: int
    discount: int  # on a city
    hand: int
    row: Row


def read(parts: Components, view: View) -> Reading:
    position, seat, players = view.position, view.seat or 0, len(view.hands)
    ground = survey(parts, position.map)
    turns = [turns_left(view, each) for each in range(players)]
    # What lies ready counts quite differently for whoever gets to it first, so each case has its columns.
    case = 0 if position.turn != seat else 1 if position.phase == "action" else 2
    met, routes = _routes(parts, view, turns[seat])
    own_vp, own_means, own_chances = _player(parts, view, ground, seat, turns[seat])
    stock, unused = sum(map(len, position.cubes)), [0.0] * len(own_chances)
    common = [
        *(case == 1, case == 2, players - 2, players > 2, position.last_round is None),
        *(view.cities_left / 10, min(view.cities_left, 3) / 2, min(position.stacks) / 10),
        *(min(*position.stacks, 3) / 2, len(position.city_pool) - 2, len(position.upgrade_pool) / 3),
        stock / 8,
        *routes,
        *own_means,
        *(unused * case + own_chances + unused * (2 - case)),
    ]
    reading = Reading([], [])
    for rival in rivals_of(seat, players):
        vp, means, chances = _player(parts, view, ground, rival, turns[rival])
        wait = (rival - position.turn) % players
        reading.rows.append([*common, wait / 2, *means, *(unused * case + chances + unused * (2 - case))])
        reading.so_far.append((own_vp - vp, met, 0))
    return reading


def rivals_of(seat: int, players: int) -> list[int]:
    return [other for other in range(players) if other != seat]


def turns_left(view: View, seat: int) -> float:
    """A guess at a seat's turns to come. One whose Action is over counts for half."""
    position, players = view.position, len(view.hands)
    if position.over:
        return 0
    this_round = (seat - position.first) % players >= position.turns_played % players
    half_over = seat == position.turn and position.phase != "action"
    return rounds_left(position, view.cities_left) + this_round - half_over / 2


def _player(parts: Components, view: View, ground: Survey, seat: int, turns: float) -> tuple[int, Row, Row]:
    """A seat's open VP, its lasting means, and what lies ready for its next turn."""
    position = view.position
    player, powers = position.players[seat], _powers(parts, position.players[seat].techs)
    cities, network = _network(ground, position.map, seat)
    vp = player.vp + _upgrade_vp(parts, player.techs, cities, player.deliveries)
    long, soon, money = turns / LONG_GAME, min(1.0, turns / TIME_TO_CASH_IN), player.money
    ready, track = _track(position.map, player.tokens, seat)
    size = len(player.cards) or 1
    lasting = [*network, *powers.row, *[4 * held / size for held in counts(player.cards)], size / 15]
    cash = [min(money, 2) / 2, min(money, 4) / 2, min(money, 7) / 3, min(money, 12) / 4, *track]
    worths = ground.best_cubes(position.cubes, seat)
    cash += [sum(worths[points]) / 8 for points in (1, 2, 4, LONGEST)]
    cash += _on_offer(parts, position.upgrade_pool, player.techs, min(money, 12), round(turns))
    means = [
        *(long, soon, min(turns, 1), min(turns, 2) / 2, min(turns, 6) / 6, cities / 8),
        *[long * each for each in lasting],
        *[soon * each for each in cash],
        *[soon * each for each in network[:4]],
    ]
    chances = _chances(parts, view, ground, seat, powers, ready)
    return vp, means, chances if turns else [0.0] * len(chances)


def _chances(
    parts: Components, view: View, ground: Survey, seat: int, powers: Powers, ready: set[Cell]
) -> Row:
    position, player = view.position, view.position.players[seat]
    known = view.hand if seat == view.seat else ()
    acted = seat == position.turn and position.phase != "action"
    hand = next_hand(player, known, view.hand_sizes[seat] if acted else powers.hand)
    build, deliver, fund, upgrade = map(max, powers.actions, hand.any_of)
    worths, purse = ground.best_cubes(position.cubes, seat), player.money + powers.discount
    shift, second_shift, *_ = ground.next_door(position.cubes)
    best = second = reach = 0.0
    for cards, chance in hand.delivers:
        points = min(
            LONGEST, powers.movement + (1 + cards) * parts.role_icons.deliver * parts.movement_per_icon
        )
        best += chance * worths[points][0]
        second += chance * worths[points][1]
        reach += chance * points
    # A city that is placed by the Action, and then a delivery over its link by the Role.
    built = bought = 0.0
    for cell, price, vp, cost, owner in ground.openings(position.cubes, position.city_pool):
        if cost <= reach + 0.5:
            worth = vp + (OWN_LINK if owner == seat else SHARED_LINK)
            if price <= purse and worth > bought:
                bought = worth
            if cell in ready and worth > built:
                built = worth
    opened = max(build * built, fund * bought)
    can_build = bool(ready and position.city_pool)
    can_buy = purse >= _cheapest_site(parts, position.map, position.city_pool)
    return [
        *(best / 3, second / 3, worths[LONGEST][0] / 4, worths[1][0] / 3, reach / 3),
        *(deliver * shift / 2, deliver * second_shift / 2, shift / 2, opened / 3, max(opened, best) / 3),
        *(can_build, can_buy, build * can_build, fund * can_buy, deliver, upgrade * min(player.money, 8) / 6),
        *[(cards + icons) / 2 for cards, icons in zip(hand.expected, powers.icons, strict=True)],
        2 * hand.later,
    ]


@lru_cache(maxsize=512)
def _powers(parts: Components, names: tuple[str, ...]) -> Powers:
    effects = [parts.upgrade[name].effects for name in names]

    def total(effect: str) -> int:
        return sum([getattr(tech, effect) for tech in effects])

    def rate(effect: str) -> float:
        return sum([2 / per for tech in effects if (per := getattr(tech, effect))])

    actions = tuple([any(tech.action == role for tech in effects) for role in ROLES])
    build, deliver, fund, upgrade = icons = tuple(
        [sum([tech.icons.count(role) for tech in effects]) for role in ROLES]
    )
    movement = total("movement") + deliver * parts.movement_per_icon
    row = [
        *actions[:3],
        *(movement, (build + total("extra_track")) / 2, fund / 3, upgrade + total("upgrade_discount")),
        *map(total, ("station_discount", "toll", "hand")),
        *map(rate, ("cities_per_vp", "deliveries_per_vp", "upgrades_per_vp")),
        len(names) / 3,
    ]
    return Powers(effects, actions, icons, movement, total("station_discount"), HAND + total("hand"), row)


@lru_cache(maxsize=512)
def _upgrade_vp(parts: Components, names: tuple[str, ...], cities: int, deliveries: int) -> int:
    return sum([tech.end_vp(cities, deliveries, len(names)) for tech in _powers(parts, names).effects])


@lru_cache(maxsize=256)
def _network(ground: Survey, rail_map: RailMap, seat: int) -> tuple[int, Row]:
    """How many cities a seat owns, and how well they are linked, and placed to grow."""
    own = [city for city, owner in enumerate(ground.owners) if owner == seat]
    inner = outer = cheapest = through = 0.0
    for city in own:
        cheap = 0
        for other, cost in rail_map.links[city].items():
            cheap += cost <= CHEAP_LINK
            cheapest += cost == 1
            if ground.owners[other] == seat:
                inner += 1 / cost
            else:
                outer += 1 / cost
        through += cheap > 1
    free = [station for city in own for _, station in ground.free_sides[city]]
    colours = len({rail_map.cities[city].colour for city in own})
    low = sum([station <= 2 for station in free])
    return len(own), [
        len(own) / 4,
        inner / 4,
        outer / 3,
        through / 3,
        cheapest / 6,
        low / 3,
        len(free) / 6,
        colours / 3,
    ]


@lru_cache(maxsize=256)
def _track(rail_map: RailMap, tokens: tuple[Cell, ...], seat: int) -> tuple[set[Cell], Row]:
    """The cells where a seat can build, and how its tokens are spread."""
    ready = set[Cell]()
    progress = saved = at_home = corners = near = 0.0
    for cell in dict.fromkeys(tokens):
        laid, needed, facings = tokens.count(cell), rail_map.needs[cell], rail_map.sites[cell]
        share = min(1.0, laid / needed) ** 2
        if laid >= needed:
            ready.add(cell)
        near += laid == needed - 1
        progress += share
        saved += share * needed
        at_home += share * sum([rail_map.cities[facing.city].owner == seat for facing in facings])
        corners += share * (len(facings) - 1)
    sites = [len(ready) > 0, len(ready) > 1, len(ready) > 2]
    return ready, [len(tokens) / 5, progress / 2, saved / 5, at_home / 2, corners, near, *sites]


@lru_cache(maxsize=2048)
def _on_offer(
    parts: Components, pool: tuple[str, ...], owned: tuple[str, ...], money: int, turns: int
) -> Row:
    """Roughly, the best Upgrade that a player could soon buy, and the best that they could save for."""
    effects, soon, later = _powers(parts, owned).effects, 0.0, 0.0
    for card in [parts.upgrade[name] for name in pool]:
        worth = card.effects.end_vp(10, 10, len(owned) + 2) + turns * a_round(parts, card.effects, effects)
        if card.cost <= money + 2:
            soon = max(soon, worth)
        if card.cost <= money + 5:
            later = max(later, worth)
    return [soon / 4, later / 4]


@lru_cache(maxsize=256)
def _cheapest_site(parts: Components, rail_map: RailMap, pool: tuple[str, ...]) -> float:
    new = {station for name in pool for station in parts.city[name].stations}
    old = {facing.station for facings in rail_map.sites.values() for facing in facings}
    return min([one + abs(one - other) for one in old for other in new], default=float("inf"))


def _routes(parts: Components, view: View, turns: float) -> tuple[int, Row]:
    """The VP of the viewer's Routes that are met, and how near the others are."""
    position, seat = view.position, view.seat or 0
    player, pool = position.players[seat], position.city_pool
    met, lacking, _ = _route_progress(parts, position.map.layout, view.own_routes, seat)
    anywhere, in_pool, cheap, tracked = _route_cities(
        parts, position.map, view.own_routes, seat, pool, player.tokens, min(player.money, 9)
    )
    placing = min(turns, (view.cities_left + len(pool)) / len(position.players) * 2)
    long, soon, now = placing / LONG_GAME, min(1.0, placing / TIME_TO_CASH_IN), min(1.0, 2 * placing)
    return met, [
        met / 5,
        *[long * vp / 4 for vp in lacking],
        *[soon * vp / 4 for vp in lacking],
        *(soon * anywhere, now * in_pool, now * cheap, soon * tracked),
    ]


@lru_cache(maxsize=256)
def _route_cities(
    parts: Components,
    rail_map: RailMap,
    own: tuple[int, ...],
    seat: int,
    pool: tuple[str, ...],
    tokens: tuple[Cell, ...],
    money: int,
) -> tuple[float, float, float, float]:
    """The most that one city would add: any at all, one of the pool, one within reach, and one on track."""
    colours, needs = {parts.city[name].demand for name in pool}, rail_map.needs
    anywhere = in_pool = cheap = tracked = 0.0
    for (cell, colour), gain in _route_progress(parts, rail_map.layout, own, seat)[2]:
        laid, anywhere = tokens.count(cell), anywhere or gain
        if laid:
            tracked = max(tracked, gain * min(1.0, laid / needs[cell]))
        if colour in colours:
            in_pool = in_pool or gain
            if needs[cell] <= max(money, laid):
                cheap = cheap or gain
    return anywhere, in_pool, cheap, tracked


@lru_cache(maxsize=256)
def _route_progress(
    parts: Components, layout: RailMap, own: tuple[int, ...], seat: int
) -> tuple[int, list[int], list[tuple[tuple[Cell, str], float]]]:
    """The VP met, the VP by how many cities are lacking, and the cities that would help most."""
    routes, lacking, stuck = [parts.routes[index] for index in own], [0] * 5, 0
    for route in routes:
        plan = route_plan(layout, route, seat)
        if plan.lacking and not plan.lacking_after:
            stuck += route.vp
        else:
            lacking[min(plan.lacking, 4)] += route.vp
    gains = sorted(route_gains(layout, routes, seat, 1.0).items(), key=lambda spot: -spot[1])
    return lacking[0], [*lacking[1:], stuck], [*gains[:10]]
