"""What the mover is asked at each step, and the heading in the rules that covers it."""

from ....wording import count
from ..components import Components
from ..rules import prices
from ..state import Hauling, Placing, Position, View, Working
from .names import cards
from .previews import whereabouts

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
PLACING = "Choose a cell and a city. Like numbers facing make a cheap link."


def question(parts: Components, view: View) -> str:
    """The question, after the little that must be known to answer it. It is heard at every step."""
    position, mover = view.position, view.position.mover
    match position.task:
        case None if position.phase == "action":
            last = "Last round! " if position.round == position.last_round else ""
            return f"{last}You have ${mover.money}. Which Action?"
        case None if position.phase == "role":
            return "Which Role?"
        case None:
            limit = prices.hand_size(parts, mover)
            excess = f", and may keep {limit}" if len(view.hand) > limit else ""
            return f"You hold {cards(view.hand)}{excess}. Discard?"
        case Placing(cell):
            return f"Which city goes {whereabouts(position, cell)}?"
        case Hauling(colour, path, goal, points):
            here, there = (position.map.cities[city].name.title() for city in (path[-1], goal))
            return f"{colour.title()} is in {here}, with {points} movement left. Which way to {there}?"
        case Working("build", icons, done, lifted):
            left, unlaid = (
                prices.placements(parts, mover, icons) - done,
                parts.track_tokens - len(mover.tokens),
            )
            tokens = f"{count(left, 'token')} to move"
            if unlaid and not lifted:
                tokens = f"{count(min(left, unlaid), 'token')} to lay"
            if prices.buildable(position) and not (done or lifted):
                return f"A city to build, or {tokens}. Where?"
            return f"{tokens}. Where?"
        case Working("deliver", 0):
            return "Which cube?"
        case Working("deliver", icons):
            return f"You have {prices.movement(parts, mover, icons)} movement. Which delivery?"
        case Working("fund"):
            return f"You have ${mover.money}. Where?"
        case Working(_, icons):
            return "Which Upgrade?" if icons else "Throw out any first?"


def instruction(position: Position) -> str:
    """What to do, for a player who sees the options and has a cursor."""
    match position.task:
        case Placing():
            return PLACING
        case Hauling(_, _, _, points):
            return f"Go the best way, or pick each link and its pay-outs. Movement left: {points}."
        case Working(role):
            return WORK[role]
        case None:
            step = PHASES[position.phase]
            return f"Last round! {step}" if position.round == position.last_round else step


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
