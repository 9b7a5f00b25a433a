"""The kinds of mistake, by where the choice that was made first parts from the better one."""

from enum import StrEnum

from ....judges import Line
from ..components import Components, Role
from ..moves import Act, Choose, Deliver, Done, Move, Place, Site, Use
from ..state import Hauling, Position, Working


class Habit(StrEnum):
    ACTION = "choosing the wrong Action"
    ROLE = "choosing the wrong Role"
    WASTE = "leaving an Action or a Role unused"
    TRACK = "laying track or building in the wrong place"
    FUNDS = "buying the wrong city, or at the wrong time"
    CITY = "placing the wrong city, or turning it badly"
    CUBE = "moving the wrong cube"
    WAY = "paying rivals on the way"
    UPGRADE = "picking the wrong Upgrade"
    HAND = "keeping the wrong cards"


WORKING_HABITS = {"build": Habit.TRACK, "deliver": Habit.CUBE, "fund": Habit.FUNDS, "upgrade": Habit.UPGRADE}


def habit(parts: Components, position: Position, played: Line, better: Line) -> Habit:
    if position.phase == "clean-up":
        return Habit.HAND
    made, best = _deed(played), _deed(better)
    if made is None and played[-1] == Done():
        return Habit.WASTE
    if isinstance(position.task, Hauling) or (isinstance(made, Deliver) and made == best):
        return Habit.WAY
    if isinstance(made, Place) or (isinstance(made, Site) and made == best):
        return Habit.CITY
    role = _role(parts, position, played[0])
    if role and role == _role(parts, position, better[0]):
        return WORKING_HABITS[role]
    return Habit.ACTION if position.phase == "action" else Habit.ROLE


def _deed(line: Line) -> Move | None:
    """The first move that does more than begin or end an Action or a Role."""
    return next((move for move in line if not isinstance(move, Act | Use | Choose | Done)), None)


def _role(parts: Components, position: Position, first: Move) -> Role | None:
    match position.task, first:
        case (Working(role), _) | (_, Act(role) | Choose(role)):
            return role
        case _, Use(name):
            return parts.upgrade[name].effects.action
        case _:
            return None
