"""How a game starts, and what each move does."""

from msgspec.structs import replace

from ...chance import Chance
from ...events import Event, Events
from ...game import IllegalMove, Setup
from ...tuples import put
from ...wording import count, counted
from .components import DICE, FACES, Components
from .event_kinds import EventKind
from .moves import Roll
from .scoring import Scorer
from .sheet import TITLES, VARIANTS
from .state import ROLLS, Position, State

MOST_TIES = 10

Result = tuple[State, Events]


def start(components: Components, setup: Setup) -> Result:
    first, events = _roll_for_start(components, setup) if setup.players > 1 else (0, ())
    sheet = (None,) * len(VARIANTS[setup.variant])
    return State(setup.seed, Position(setup.variant, (sheet,) * setup.players, first)), events


def _roll_for_start(components: Components, setup: Setup) -> tuple[int, Events]:
    chance = Chance(setup.seed)
    seats = list(range(setup.players))
    events: list[Event] = []
    for attempt in range(MOST_TIES):
        oranges: dict[int, int] = {}
        for seat in seats:
            faces = [chance.pick(die, "start", seat, attempt, n) for n, die in enumerate(components.dice)]
            oranges[seat] = sum(face in components.kits.oranges for face in faces)
            events.append(
                Event(EventKind.START, (seat, f" rolled {count(oranges[seat], 'orange')} to start."))
            )
        seats = [seat for seat in seats if oranges[seat] == max(oranges.values())]
        if len(seats) == 1:
            break
    first = chance.pick(seats, "first")
    return first, (*events, Event(EventKind.START, (first, " went first.")))


def objection(position: Position, move: Roll) -> str | None:
    """Say why these dice cannot be rolled, if they cannot."""
    if position.rolls == ROLLS:
        return "You have had three rolls. Choose a category to score."
    if move.keep and not position.rolls:
        return "Roll all six dice first."
    if len(move.keep) == DICE:
        return "All six dice are kept. Let one go, or score them."
    return None


def roll(components: Components, state: State, move: Roll) -> Result:
    position = state.position
    if reason := objection(position, move):
        raise IllegalMove(reason)
    seat, chance = position.turn, Chance(state.seed)
    thrown = {
        place: chance.below(FACES, "die", seat, position.round, position.rolls, place)
        for place in range(DICE)
        if place not in move.keep
    }
    dice = tuple(
        [die[thrown[n]] if n in thrown else position.dice[n] for n, die in enumerate(components.dice)]
    )
    words = f" rolled {', '.join([spoken(dice[place]) for place in thrown])}."
    if move.keep:
        words = f" kept {pictures([dice[place] for place in move.keep])};{words}"
    figures = tuple([place * FACES + face for place, face in thrown.items()])
    position = replace(position, dice=dice, kept=move.keep, rolls=position.rolls + 1)
    return State(state.seed, position), (Event(EventKind.ROLL, (seat, words), True, figures),)


def score(scorer: Scorer, state: State, category: str) -> Result:
    position = state.position
    seat = position.turn
    if not position.rolls:
        raise IllegalMove("Roll the dice first.")
    if category not in position.categories:
        raise IllegalMove(f"{TITLES[category]} is not on the sheet in this game.")
    if position.sheets[seat][row := position.categories.index(category)] is not None:
        raise IllegalMove(f"{TITLES[category]} is filled already.")
    points = scorer.score(category, position.dice)
    sheets = put(position.sheets, seat, put(position.sheets[seat], row, points))
    position = replace(position, sheets=sheets, turns_played=position.turns_played + 1, rolls=0, kept=())
    words = f" {f'scored {points}' if points else 'took a zero'} in {TITLES[category]}."
    return State(state.seed, position), (Event(EventKind.SCORE, (seat, words), figures=(seat, row)),)


def spoken(face: str) -> str:
    """A face's name in the log, where the syllable "and" would pass for the word."""
    return "&" if face == "and" else face


def pictures(faces: list[str]) -> str:
    """Name some dice briefly: "bird ×3 and egg"."""
    return counted(map(spoken, faces))
