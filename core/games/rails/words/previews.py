"""What each move would do for the mover now, in words made from the real figures."""

from ....grid import Cell
from ....wording import count, listed
from ..components import Components, Role
from ..moves import (
    Accept,
    Act,
    Buy,
    Choose,
    Deliver,
    Discard,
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
from ..rules import hauls, prices
from ..rules.best_deliveries import best_deliveries
from ..rules.building import neighbour_of, with_city
from ..rules.legal import shifts
from ..rules.routes import progress
from ..state import Hauling, Placing, Position, View, Working


def preview(parts: Components, view: View, move: Move) -> str:
    position, mover, index = view.position, view.position.mover, view.position.map.index
    match move, position.task:
        case Act(role), _:
            return f"{role.title()} Action: {promise(parts, position, role, 0)}"
        case Use(name), _:
            return (
                f"{name.title()}: {promise(parts, position, parts.upgrade[name].effects.action or 'fund', 0)}"
            )
        case Engine(remove), _:
            return f"Engine: {f'remove {remove.title()} for good, then ' if remove else ''}draw a card"
        case Choose(role, boost), _:
            icons = prices.icons(parts, mover, role, boost)
            return f"{role.title()} Role, {count(icons, 'icon')}: {promise(parts, position, role, icons)}"
        case Track(cell), _:
            tokens = (
                f"{mover.tokens.count(cell) + 1} of the {position.map.tokens_needed(cell)} needed to build"
            )
            return f"Lay track {whereabouts(position, cell)}: {tokens}"
        case Lift(cell), _:
            return f"Move 1 track from {whereabouts(position, cell)}"
        case Site(cell), Working("build"):
            return f"Build a city {whereabouts(position, cell)}, for no money"
        case Site(cell), _:
            price = prices.site_prices(parts, position)[cell]
            return f"Buy a city {whereabouts(position, cell)}, from ${price}"
        case Place() as place, Placing() as task:
            return _placement(parts, view, place, task)
        case Take(), Working(_, icons):
            return f"Take ${max(1, icons)}, to have ${mover.money + max(1, icons)}"
        case Buy(name), Working(_, icons):
            price = prices.upgrade_price(parts, mover, name, icons)
            return f"Buy {name.title()} for ${price}: {parts.upgrade[name].effects.text.rstrip('.')}"
        case Throw(name), _:
            return f"Throw out {name.title()}, for a new card"
        case Shift(colour, source, goal, complete), _:
            ending = f" and deliver it: {parts.city[goal].bonus}" if complete else ""
            return f"Shift {colour} from {source.title()} to {goal.title()}{ending}"
        case Deliver(_, source, goal) as delivery, Working(_, icons):
            points = prices.movement(parts, mover, icons)
            found = best_deliveries(parts, position, points)
            trip = _trip(parts, position, found.way(position, index[source], index[goal]), points)
            doubt = "; there may be a better way" if (index[source], index[goal]) in found.unsure else ""
            return f"{journey(delivery)} {trip}{doubt}"
        case Accept(), Hauling(_, path, goal, points):
            way = hauls.best_way(position, path, goal, points)
            return f"The best way {_trip(parts, position, way, points)}"
        case Via(city, vp_ahead), Hauling(_, path):
            cost = position.map.links[path[-1]][index[city]]
            vp_to, money_to = (index[city], path[-1]) if vp_ahead else (path[-1], index[city])
            owner = position.map.cities[money_to].owner
            toll = 1 if owner is None else prices.toll(parts, position.players[owner])
            paid = f"1 VP to {_payee(position, vp_to)}, ${toll} to {_payee(position, money_to)}"
            return f"Cross to {city.title()} for {cost}: {paid}"
        case Discard(role), _:
            if role:
                return f"Discard {role.title()}"
            return f"Discard your hand, and draw {drawn(parts, view, kept=0)}"
        case _, Working("upgrade", 0, thrown):
            return f"Refresh the Upgrades: turn up {count(thrown + 1, 'Upgrade')}"
        case _, None if position.phase == "clean-up":
            return f"Keep {count(len(view.hand), 'card')}, and draw {drawn(parts, view, len(view.hand))}"
        case _, None:
            return "Skip the Action, and keep your cards to boost"
        case _:
            return "Stop here"


def promise(parts: Components, position: Position, role: Role, icons: int) -> str:
    """What an Action (no icons) or a Role would let the mover do, in a few words."""
    mover = position.mover
    match role:
        case "build":
            most, supply = prices.placements(parts, mover, icons), parts.track_tokens - len(mover.tokens)
            track = f"lay {min(most, supply)} track" if supply else f"move {most} track"
            return f"a city, or {track}" if prices.buildable(position) else track
        case "fund":
            money = f"take ${max(1, icons)}"
            if (cheapest := min(prices.site_prices(parts, position).values(), default=None)) is None:
                return money
            return (
                f"{money}, or a ${cheapest} city"
                if cheapest <= mover.money
                else f"{money}; cities need ${cheapest}"
            )
        case "upgrade":
            costs = [prices.upgrade_price(parts, mover, name, icons) for name in position.upgrade_pool]
            if affordable := sum(cost <= mover.money for cost in costs):
                return f"can buy {affordable} of {len(costs)}, from ${min(costs)}"
            lacking = f"${min(costs) - mover.money} short of a card" if costs else "none is on offer"
            return lacking if icons else f"refresh; {lacking}"
        case "deliver" if icons:
            points = prices.movement(parts, mover, icons)
            if best := best_takings(parts, position, points):
                if best_deliveries(parts, position, points).unsure:
                    return f"move {points}: {best[0]} VP or more"
                return f"move {points}: up to {best[0]} VP"
            misses = hauls.misses(position, points)
            return f"move {points}: {misses[0][1]} short" if misses else "nothing to deliver"
        case "deliver":
            possible = shifts(position)
            if bonuses := [parts.city[shift.goal].vp for shift in possible if shift.complete]:
                return f"deliver next door: {max(bonuses)} VP"
            return "shift a cube one link" if possible else "no cube can move yet"


def takings(parts: Components, position: Position, way: hauls.Way) -> tuple[int, int]:
    """The VP and the money that the mover gets from a delivery: its bonus and their pay-outs."""
    city, seat = parts.city[position.map.cities[way.path[-1]].name], position.turn
    return city.vp + way.vp_to.count(seat), city.money + way.money_to.count(seat) * prices.toll(
        parts, position.mover
    )


def best_takings(parts: Components, position: Position, points: int) -> tuple[int, int] | None:
    ways = best_deliveries(parts, position, points).ways.values()
    return max((takings(parts, position, way) for way in ways), default=None)


def journey(move: Deliver) -> str:
    return f"{move.colour.title()} from {move.source.title()} to {move.goal.title()}"


def whereabouts(position: Position, cell: Cell) -> str:
    side = position.map.sites[cell][0].side
    return f"{('south', 'west', 'north', 'east')[side]} of {neighbour_of(position, cell)}"


def drawn(parts: Components, view: View, kept: int) -> int:
    """How many cards the mover would draw at the end of the turn. A thin deck may not fill a hand."""
    mover = view.position.mover
    return max(0, min(prices.hand_size(parts, mover), len(mover.cards)) - kept)


def _payee(position: Position, city: int) -> str:
    placed = position.map.cities[city]
    return {None: "nobody", position.turn: "you"}.get(placed.owner, f"{placed.name.title()}'s owner")


def _placement(parts: Components, view: View, move: Place, task: Placing) -> str:
    position, seat = view.position, view.position.turn
    after = with_city(position, parts.city[move.city], task.cell, move.turns, seat).map
    cost = prices.station_price(parts, position, task.cell, move.city, move.turns)
    price = f" for ${cost}" if task.buying else ""
    links = listed(f"{cost} to {after.cities[city].name.title()}" for city, cost in after.links[-1].items())
    # Turning a city changes no Route, so its four turnings share one search.
    unturned = with_city(position, parts.city[move.city], task.cell, 0, seat).map
    gains = [
        (len(cities) == len(route.chain), route.vp)
        for route in [parts.routes[index] for index in view.own_routes]
        if len(cities := progress(unturned, route, seat).cities)
        > max(1, len(progress(position.map, route, seat).cities))
    ]
    routes = f"; {'meets' if max(gains)[0] else 'helps'} a {max(gains)[1]} VP Route" if gains else ""
    return f"{move.city.title()}{price}: link cost {links}{routes}"


def _trip(parts: Components, position: Position, way: hauls.Way, points: int) -> str:
    vp, money = takings(parts, position, way)
    return f"costs {way.cost} of {points}: you get {vp} VP" + f" and ${money}" * bool(money)
