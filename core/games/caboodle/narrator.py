"""How Kit & Caboodle is told."""

from collections import Counter

from ...events import Event, Events
from ...game import Die
from ...wording import count, counted, listed
from .components import FACES, Components
from .event_kinds import EventKind
from .rules import spoken
from .sheet import TITLES
from .state import View

BEST_FEW = 3


def retell(components: Components, turn: Events) -> Events:
    """Fold a turn's rolls into one event, which names the dice that it ended on."""
    rolls = [event for event in turn if event.kind == EventKind.ROLL]
    if not rolls:
        return turn
    faces = dict(divmod(figure, FACES) for roll in rolls for figure in roll.figures)
    dice = counted(spoken(components.dice[die][face]) for die, face in faces.items())
    ended_on = Event(EventKind.ROLL, (rolls[0].words[0], f" got {dice} in {count(len(rolls), 'roll')}."))
    return ended_on, *(event for event in turn if event.kind != EventKind.ROLL)


def what_scored(view: View, seat: int) -> str:
    sheet = zip(view.position.categories, view.position.sheets[seat], strict=True)
    scored = sorted(((points, TITLES[name]) for name, points in sheet if points), reverse=True)
    if not scored:
        return "nothing"
    best = listed(f"{points} in {title}" for points, title in scored[:BEST_FEW])
    zeros = view.position.sheets[seat].count(0)
    return f"chiefly {best}, with {count(zeros, 'zero') if zeros else 'no zeros'}"


def dice_thrown(components: Components, events: Events) -> Counter[Die]:
    rolls = (event for event in events if event.kind == EventKind.ROLL)
    return Counter(components.dice[figure // FACES] for roll in rolls for figure in roll.figures)
