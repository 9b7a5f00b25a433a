"""What to do next: in a line, as keys, and as the heading in the rules that covers it."""

from ....core.games.rails.state import Hauling, Placing, Position, Working
from ...keys.bindings import FooterKey
from .clean_up import CleanUp
from .cursor import Cursor

PHASES = {
    "action": "Take one Action, by its number or the cursor. A Role comes next.",
    "role": "Choose a Role. Matching cards in your hand boost it.",
    "clean-up": "Mark any cards to drop, and end the turn.",
}
WORK = {
    "build": "Lay track. A cell shows your tokens, and how many it needs.",
    "deliver": "Choose a cube, and where it goes.",
    "fund": "Take money, or pay for a city beside any other.",
    "upgrade": "Upgrades work at once, and for the rest of the game.",
}


def prompt(position: Position, cursor: Cursor | CleanUp | None) -> str:
    match position.task:
        case Placing() | Working() if isinstance(cursor, Cursor) and cursor.rows[0].city:
            return "Choose a cell and a city. Like numbers facing make a cheap link."
        case Hauling(_, _, _, points):
            return f"Go the best way, or pick each link and its pay-outs. Movement left: {points}."
        case Working(role):
            return WORK[role]
        case _:
            step = PHASES[position.phase]
            return f"Last round! {step}" if position.round == position.last_round else step


def keys(cursor: Cursor | CleanUp) -> list[FooterKey]:
    arrows, select = "left up down right", ("select", "Do it")
    if isinstance(cursor, CleanUp):
        return [
            (number_keys(len(cursor.hand)), "Keep or drop"),
            ("select", "End turn"),
            ("rails.drop", "Drop all"),
        ]
    if cursor.option.place:
        return [(arrows, "Cell"), ("next", "City"), ("rails.turn", "Turn"), select]
    if cursor.on_the_map:
        return [(arrows, "Cell"), ("next", "How many"), select]
    if cursor.option.is_delivery:
        return [(arrows, "Choose"), select, ("rails.way", "Pick way")]
    return [(arrows, "Choose"), select]


def number_keys(last: int) -> str:
    return " ".join(f"rails.pick{number}" for number in range(1, last + 1))


def topic(position: Position) -> str:
    match position.task:
        case Placing():
            return "The map"
        case Hauling():
            return "Deliver"
        case Working(role):
            return role.title()
        case None:
            return "A turn"
