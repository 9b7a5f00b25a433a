"""Rules about track tokens and placing cities."""

from msgspec.structs import replace

from ....events import Event
from ....grid import Cell
from ....tuples import added, without
from ..components import COLOURS, City, Colour, Components
from ..event_kinds import EventKind
from ..railmap import Placed, turned
from ..state import Placing, Position, State, Working
from . import prices
from .cards import Result, told


def place_token(parts: Components, state: State, cell: Cell, work: Working) -> Result:
    mover = state.position.mover
    position = state.position.with_mover(replace(mover, tokens=(*mover.tokens, cell)))
    if work.done + 1 < prices.placements(parts, mover, work.icons):
        position = replace(position, task=Working("build", work.icons, work.done + 1))
    else:
        position = position.moved_on()
    words = (position.turn, f" laid track beside {neighbour_of(position, cell)}.")
    return state.at(position), (Event(EventKind.TRACK, words, figures=cell),)


def lift_token(state: State, cell: Cell, work: Working) -> Result:
    mover = state.position.mover
    position = state.position.with_mover(replace(mover, tokens=without(mover.tokens, cell)))
    position = replace(position, task=replace(work, lifted=cell))
    return state.at(position), (
        told(state, EventKind.LIFT, f"moved track from beside {neighbour_of(position, cell)}"),
    )


def place_city(parts: Components, state: State, name: str, turns: int, task: Placing) -> Result:
    position, seat = state.position, state.position.turn
    words = f" built {name.title()}."
    if task.buying:
        price = prices.station_price(parts, position, task.cell, name, turns)
        position, words = position.with_money(seat, -price), f" bought {name.title()} for ${price}."
    refill = state.city_stack[:1]
    events = [Event(EventKind.CITY, (seat, words), bool(refill), task.cell)]
    for other, player in enumerate(position.players):
        if tokens := player.tokens.count(task.cell):
            paid = 0 if other == seat else tokens
            kept = tuple([cell for cell in player.tokens if cell != task.cell])
            position = position.with_player(other, replace(player, tokens=kept, money=player.money + paid))
            if paid:
                events.append(Event(EventKind.REFUND, (other, f" got back {tokens} track and ${paid}.")))
    position = with_city(position, parts.city[name], task.cell, turns, seat)
    position = replace(position, city_pool=without(position.city_pool, name) + refill).moved_on()
    return replace(state, position=position, city_stack=state.city_stack[1:]), tuple(events)


def with_city(position: Position, city: City, cell: Cell, turns: int, owner: int | None) -> Position:
    """Put a city on the map, with its cubes as far as the supply lasts."""
    supply = position.supply
    cubes: list[Colour] = []
    for colour in city.cubes:
        if supply[COLOURS.index(colour)]:
            supply = added(supply, COLOURS.index(colour), -1)
            cubes.append(colour)
    rail_map = position.map.with_city(Placed(city.name, cell, turned(city, turns), city.demand, owner))
    return replace(position, map=rail_map, cubes=(*position.cubes, tuple(sorted(cubes))), supply=supply)


def neighbour_of(position: Position, cell: Cell) -> str:
    """The name of the oldest city beside an empty cell, by which people know the cell."""
    return position.map.cities[position.map.sites[cell][0].city].name.title()
