"""What the option under the cursor would do, and what it would open."""

from functools import lru_cache

from .....core.games.rails.choices.option import Option
from .....core.games.rails.components import ROLES, Components, Route
from .....core.games.rails.moves import (
    Buy,
    Choose,
    Done,
    Lift,
    Place,
    Shift,
    Take,
    Track,
    Use,
)
from .....core.games.rails.rules import prices
from .....core.games.rails.rules.routes import Stretch
from .....core.games.rails.state import Position, View, Working
from .....core.games.rails.words.notes import boost_note, card_notes, roles_after, track_notes
from .....core.games.rails.words.openings import opening
from .....core.grid import Cell
from .....core.wording import count, listed
from .....styles.inks import BOLD, DIM, GOOD, WARNING
from ....widgets.canvas import Line, Span
from ..cursor import Cursor
from ..marks import MONEY, chain_marks, cube_mark, cube_marks, demand_mark, gains, owner_mark, stations_text


def details(parts: Components, view: View, cursor: Cursor, pictures: bool) -> list[Line]:
    """The most useful line comes first, since a small window shows one or two."""
    option, position = cursor.option, view.position
    if cursor.cell is not None and option.place:
        return _city(parts, view, cursor.cell, option.place, pictures)
    if isinstance(position.task, Working) and isinstance(option.moves[0], Track | Lift):
        notes = track_notes(parts, position, position.task, option.moves[0].cell, option.moves)
        return [[(text, GOOD) if text == notes.ready else text] for text in notes if text]
    lines: list[Line] = [[option.objection]] if option.objection else []
    lines += [[note] for note in card_notes(parts, option.moves)]
    if option.is_delivery:
        lines.append(_way(parts, position, option))
    start = option.moves[0]
    if isinstance(start, Choose):
        lines.append([boost_note(parts, position, start)])
    elif position.phase == "action" and (
        position.task is None or isinstance(start, Shift | Take | Buy | Done)
    ):
        lines.append([("Role next: ", DIM), " · ".join(roles_after(parts, view, option.moves))])
    if isinstance(start, Use):
        lines.append([f"{start.upgrade.title()} gives this Action, with no card."])
    if position.task is None:
        stacks = zip(ROLES, position.stacks, strict=True)
        left = [(f" {role.title()} ×{cards}", DIM if cards > 3 else WARNING) for role, cards in stacks]
        lines.append([("Left in the stacks:", DIM), *left])
    return lines


@lru_cache(maxsize=256)
def city_line(parts: Components, view: View, cell: Cell, place: Place, buying: bool, pictures: bool) -> Line:
    """A city's row, with what it costs and opens side by side with the others'."""
    city, opened = parts.city[place.city], opening(parts, view, cell, place)
    cubes, demand = cube_marks(opened.position.cubes[-1], 3, pictures), demand_mark(city, pictures)
    line: list[Span | str] = [f"{city.name.title():<10}", demand, " " * (4 - len(demand[0])), *cubes]
    line.append(" " * (4 - len(cubes)))
    if buying:
        line.append(
            (f"${prices.station_price(parts, view.position, cell, city.name, place.turns):<3}", MONEY)
        )
    line += [("link ", DIM), f"{','.join(map(str, opened.position.map.links[-1].values())):<4}"]
    if haul := opened.haul:
        line += [(" then ", DIM), cube_mark(haul.colour, pictures), " ", *gains(haul.vp, 0)]
    if helped := sum(len(after.cities) > len(before.cities) for before, after in opened.routes):
        line.append((f"  {count(helped, 'Route')}", GOOD))
    return line


def route_line(route: Route, best: Stretch, pictures: bool) -> Line:
    chain = chain_marks(route, best, pictures, " ")
    owned, linked = len(best.cities) - best.foreign, len(best.cities)
    state = "It is met." if linked == len(route.chain) else f"It needs {route.own} of yours."
    return [
        (f"{route.vp} VP Route ", BOLD),
        *chain,
        f" {linked} of {len(chain)} linked, {owned} yours. {state}",
    ]


@lru_cache(maxsize=256)
def _city(parts: Components, view: View, cell: Cell, place: Place, pictures: bool) -> list[Line]:
    opened = opening(parts, view, cell, place)
    rail_map = opened.position.map
    changes = [
        (parts.routes[index], len(before.cities), len(after.cities))
        for index, (before, after) in zip(view.own_routes, opened.routes, strict=True)
        if len(after.cities) > len(before.cities)
    ]
    routes: list[Span | str] = []
    for route, was, now in changes:
        # Four or more would not fit on a line in full.
        vp, length = (f"{route.vp} VP", f"/{len(route.chain)}") if len(changes) < 4 else (f"{route.vp}VP", "")
        routes += ["  " if routes else "", f"{vp} ", (f"{was}→{now}{length}", GOOD)]
    when = "Then" if view.position.phase == "action" else "Next turn"
    then: Line = [f"{when}, no delivery with the cards that you hold."]
    if haul := opened.haul:
        source, goal = (rail_map.cities[haul.way.path[end]].name.title() for end in (0, -1))
        cube = cube_mark(haul.colour, pictures)
        then = [f"{when}, deliver ", cube, f" {source} → {goal} for ", *gains(haul.vp, haul.money), "."]
    placed = rail_map.cities[-1]
    links: list[str] = []
    for each in view.position.map.sites[cell]:
        cost, name = rail_map.links[-1][each.city], rail_map.cities[each.city].name.title()
        links.append(f"{cost} to {name} ({placed.stations[each.side]} faces {each.station})")
    return [
        then,
        [("Routes: ", DIM), *(routes or ["no change"])],
        [("Links: ", DIM), listed(links)],
        [("Stations: ", DIM), stations_text(placed.stations)],
    ]


def _way(parts: Components, position: Position, option: Option) -> Line:
    """What a delivery costs, and what it pays to the others."""
    assert option.way
    way = option.way
    source, links = position.map.cities[way.path[0]].name.title(), count(len(way.crossings), "link")
    line: list[Span | str] = [f"From {source}: {links}, cost {way.cost}."]
    for seat, player in enumerate(position.players):
        vp, money = way.vp_to.count(seat), way.money_to.count(seat) * prices.toll(parts, player)
        if seat != position.turn and (vp or money):
            line += [
                " ",
                owner_mark(seat),
                f" +{vp} VP" if vp else "",
                (f" +${money}" if money else "", MONEY),
            ]
    return line
