"""What the mover is asked at each step, and the heading in the rules that covers it."""

from ..components import Components
from ..rules import prices
from ..state import Hauling, Placing, Position, View, Working
from .names import cards
from .previews import whereabouts


def question(parts: Components, view: View) -> str:
    """The question, after the little that must be known to answer it."""
    position, mover = view.position, view.position.mover
    match position.task:
        case None if position.phase == "action":
            news = "Last round!" if position.round == position.last_round else f"You have ${mover.money}."
            return f"{news} Which Action?"
        case None if position.phase == "role":
            return "Which Role?"
        case None:
            return f"You hold {cards(view.hand)}. Keep which?"
        case Placing(cell):
            return f"Which city goes {whereabouts(position, cell)}?"
        case Hauling(colour, path, goal, points):
            here, there = (position.map.cities[city].name.title() for city in (path[-1], goal))
            return f"{colour.title()} is in {here}, with {points} movement left. Which way to {there}?"
        case Working("build", icons, done):
            left = prices.placements(parts, mover, icons) - done
            if supply := parts.track_tokens - len(mover.tokens):
                return f"{min(left, supply)} track to lay. Where?"
            return f"All {parts.track_tokens} of your track is laid. Move up to {left}?"
        case Working("deliver", 0):
            return "Which cube?"
        case Working("deliver", icons):
            return f"You have {prices.movement(parts, mover, icons)} movement. Which delivery?"
        case Working("fund"):
            return "Money, or a city?"
        case Working(_, icons):
            return "Which Upgrade?" if icons else "Throw out any first?"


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
