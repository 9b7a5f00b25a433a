"""The moves that are legal in each step, and why the others are not."""

from ....wording import count
from ..components import ROLES, Components, Role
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
)
from ..state import Cards, Hauling, Placing, Position, Working
from . import hauls, prices


def legal_moves(parts: Components, position: Position, hand: Cards) -> list[Move]:
    held = dict.fromkeys(hand)
    match position.task:
        case Placing(cell, buying):
            budget = position.mover.money
            offers = prices.station_prices(parts, position, cell)
            return [Place(city, turns) for city, turns, price in offers if not buying or price <= budget]
        case Hauling(_, path, goal, points):
            return [Accept(), *hauls.crossings(position, path, goal, points)]
        case Working() as work:
            return _WORK[work.role](parts, position, work)
        case None if position.phase == "action":
            owned = dict.fromkeys(position.mover.techs)
            techs = [Use(name) for name in owned if parts.upgrade[name].effects.action]
            return [*map(Act, held), *techs, Engine(), *map(Engine, held), Done()]
        case None if position.phase == "role":
            roles: list[Role] = [role for role, left in zip(ROLES, position.stacks, strict=True) if left]
            return [Choose(role, boost) for role in roles for boost in range(hand.count(role) + 1)]
        case None:
            discards: list[Move] = [Discard(), *map(Discard, held)] if hand else []
            return discards if len(hand) > prices.hand_size(parts, position.mover) else [Done(), *discards]


def _build(parts: Components, position: Position, work: Working) -> list[Move]:
    tokens = position.mover.tokens
    if work.lifted:
        return [Track(cell) for cell in position.map.sites if cell != work.lifted]
    stations = [Site(cell) for cell in prices.buildable(position) if not work.done]
    if len(tokens) < parts.track_tokens:
        return [*stations, *map(Track, position.map.sites), Done()]
    return [*stations, *map(Lift, dict.fromkeys(tokens)), Done()]


def _deliver(parts: Components, position: Position, work: Working) -> list[Move]:
    if work.icons:
        return [*hauls.deliveries(position, prices.movement(parts, position.mover, work.icons)), Done()]
    return [*shifts(position), Done()]


def shifts(position: Position) -> list[Shift]:
    cities = position.map.cities
    return [
        Shift(colour, cities[source].name, cities[goal].name, complete)
        for source, cubes in enumerate(position.cubes)
        for colour in dict.fromkeys(cubes)
        for goal in position.map.links[source]
        for complete in ((True, False) if cities[goal].colour == colour else (False,))
    ]


def _fund(parts: Components, position: Position, work: Working) -> list[Move]:
    sites = prices.site_prices(parts, position)
    return [Take(), *[Site(cell) for cell, price in sites.items() if price <= position.mover.money], Done()]


def _upgrade(parts: Components, position: Position, work: Working) -> list[Move]:
    mover, pool = position.mover, dict.fromkeys(position.upgrade_pool)
    affordable = [
        name for name in pool if prices.upgrade_price(parts, mover, name, work.icons) <= mover.money
    ]
    return [*map(Buy, () if work.done else affordable), *map(Throw, () if work.icons else pool), Done()]


_WORK = {"build": _build, "deliver": _deliver, "fund": _fund, "upgrade": _upgrade}


def why_not(parts: Components, position: Position, hand: Cards, move: Move) -> str:
    """Explain a move that is not among the legal ones."""
    mover, rail_map = position.mover, position.map
    purse = f"and you have ${mover.money}"
    match move, position.task:
        case ((Act(role) | Engine(role) | Discard(role)), None) if role and role not in hand:
            return f"You hold no {role.title()} card."
        case Choose(role, _), None if position.phase == "role":
            if not position.stacks[ROLES.index(role)]:
                return f"The {role.title()} stack is empty."
            return f"You hold {count(hand.count(role), f'{role.title()} card')} to boost with."
        case Done(), None if position.phase == "clean-up":
            return f"Discard down to {prices.hand_size(parts, mover)} cards first."
        case ((Track(cell) | Site(cell)), Working("build" | "fund")) if cell not in rail_map.sites:
            return "That is not an empty cell beside a city."
        case Site(), Working("build" | "fund") if not position.city_pool:
            return "No cities are left to place."
        case Site(cell), Working("build", _, 0, None):
            needed = rail_map.tokens_needed(cell)
            return f"Building there takes {needed} track, and you have {mover.tokens.count(cell)} there."
        case Site(cell), Working("fund"):
            return f"The cheapest city there costs ${prices.site_prices(parts, position)[cell]}, {purse}."
        case Place(city, turns), Placing(cell) if city in position.city_pool:
            price = prices.station_price(parts, position, cell, city, turns)
            return f"Turned that way, {city.title()} costs ${price}, {purse}."
        case Buy(name), Working("upgrade", icons, 0) if name in position.upgrade_pool:
            return f"{name.title()} costs ${prices.upgrade_price(parts, mover, name, icons)}, {purse}."
        case (Place(name), Placing()) | ((Buy(name) | Throw(name)), Working("upgrade", _, 0)) if (
            name not in position.upgrade_pool
        ):
            return "That card is not on offer."
        case Deliver(colour, source, goal), Working("deliver", icons) if icons:
            points = prices.movement(parts, mover, icons)
            for cube, start, end, cost in hauls.hauls(position):
                if (cube, start, end) == (colour, rail_map.index.get(source), rail_map.index.get(goal)):
                    return f"That trip costs {cost} and you have {points} movement: {cost - points} short."
            return "A delivery takes a cube from its city to another that demands its colour."
        case _:
            example = legal_moves(parts, position, hand)[0]
            return f"Not at this point of the {position.phase} step. One legal move is: {example}."
