"""Rules about moving cubes, pay-outs and delivery bonuses."""

from msgspec.structs import replace

from ....events import Event, Events, Words
from ....tuples import put, without
from ..components import COLOURS, Colour, Components
from ..event_kinds import EventKind
from ..moves import Deliver, Shift, Via
from ..state import Hauling, Position, State
from . import hauls, prices
from .cards import Result, told


def shift(parts: Components, state: State, move: Shift) -> Result:
    position = state.position
    source, goal = position.map.index[move.source], position.map.index[move.goal]
    position = _carried(position, move.colour, source, goal)
    words = (position.turn, f" shifted {move.colour} from {move.source.title()} to {move.goal.title()}.")
    events = (Event(EventKind.SHIFT, words, figures=_figures(position, move.colour, source, goal)),)
    if move.complete:
        position, delivered = _complete(parts, position, move.colour, goal)
        return state.at(position), (*events, delivered)
    return state.at(position.moved_on()), events


def set_out(parts: Components, state: State, move: Deliver, icons: int) -> Result:
    position, index = state.position, state.position.map.index
    points = prices.movement(parts, position.mover, icons)
    task = Hauling(move.colour, (index[move.source],), index[move.goal], points)
    words = f"sent {move.colour} from {move.source.title()} toward {move.goal.title()}"
    return state.at(replace(position, task=task)), (told(state, EventKind.HAUL, words),)


def cross(parts: Components, state: State, move: Via) -> Result:
    position, task = state.position, state.position.task
    assert isinstance(task, Hauling)
    behind, ahead = task.path[-1], position.map.index[move.city]
    owners = position.map.cities[behind].owner, position.map.cities[ahead].owner
    money_to, vp_to = owners if move.vp_ahead else reversed(owners)
    words: Words = (f"The link to {move.city.title()} paid ",)
    if vp_to is not None:
        player = position.players[vp_to]
        position = position.with_player(vp_to, replace(player, payout_vp=player.payout_vp + 1))
        words += (vp_to, " 1 VP", " and " * (money_to is not None))
    if money_to is not None:
        toll = prices.toll(parts, position.players[money_to])
        position = position.with_money(money_to, toll)
        words += (f"${toll}",) if money_to == vp_to else (money_to, f" ${toll}")
    figures = (*_figures(position, task.colour, behind, ahead), int(move.vp_ahead))
    paid = Event(EventKind.PAYOUT, (*words, "."), figures=figures)
    position = _carried(position, task.colour, behind, ahead)
    if ahead == task.goal:
        position, delivered = _complete(parts, position, task.colour, ahead)
        return state.at(position), (paid, delivered)
    task = replace(task, path=(*task.path, ahead), points=task.points - position.map.links[behind][ahead])
    return state.at(replace(position, task=task)), (paid,)


def go_the_best_way(parts: Components, state: State, task: Hauling) -> Result:
    events: Events = ()
    for crossing in hauls.best_way(state.position, task.path, task.goal, task.points).crossings:
        state, crossed = cross(parts, state, crossing)
        events += crossed
    return state, events


def _figures(position: Position, colour: Colour, behind: int, ahead: int) -> tuple[int, ...]:
    """What a board needs to show a cube cross a link: the cell ahead, the cell behind, and its colour."""
    cities = position.map.cities
    return (*cities[ahead].cell, *cities[behind].cell, COLOURS.index(colour))


def _carried(position: Position, colour: Colour, source: int, goal: int) -> Position:
    cubes = put(position.cubes, source, without(position.cubes[source], colour))
    return replace(position, cubes=put(cubes, goal, tuple(sorted((*cubes[goal], colour)))))


def _complete(parts: Components, position: Position, colour: Colour, goal: int) -> tuple[Position, Event]:
    placed, mover = position.map.cities[goal], position.mover
    city = parts.city[placed.name]
    mover = replace(
        mover,
        deliveries=mover.deliveries + 1,
        delivery_vp=mover.delivery_vp + city.vp,
        money=mover.money + city.money,
    )
    cubes = put(position.cubes, goal, without(position.cubes[goal], colour))
    words = (position.turn, f" delivered {colour} to {city.name.title()} for {city.bonus}.")
    return replace(position.with_mover(mover), cubes=cubes).moved_on(), Event(
        EventKind.DELIVER, words, figures=placed.cell
    )
