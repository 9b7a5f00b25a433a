"""The shape of a step's choices: a few rows, each with the places where it can be done, and the ways."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from msgspec import Struct

from ....description import Phrase
from ....grid import Cell
from ..components import ROLES, Components, Role
from ..moves import Act, Choose, Move, Use
from ..rules import prices
from ..rules.hauls import Way
from ..state import View, Working

CITIES, UPGRADES = "Cities on offer", "Upgrades on offer"


class Option(Struct, frozen=True):
    """One whole choice. It is several moves when the rules ask for them one at a time."""

    label: Phrase
    moves: tuple[Move, ...] = ()  # none if it cannot be taken
    short: Phrase = ()  # its label in a narrow list, if the whole is too long
    figure: Phrase = ()  # what it costs or earns, for the end of that list's line
    subject: Hashable = None  # the id of the item that it concerns
    objection: str = ""  # why it cannot be taken
    cell: Cell | None = None  # the empty cell that it fills, or lays track in
    way: Way | None = None  # that its cube takes


class Row(Struct, frozen=True):
    """One thing to do. The first way of its first place is the sensible one."""

    places: Sequence[Sequence[Option]]
    name: str = ""  # for all of its options together
    others: str = ""  # for all but the first
    question: str = "Where?"
    ways_differ_in: str = ""  # such as "turning"
    heading: str = ""  # shared by the rows that are one kind of offer
    folded: bool = False  # its options are of several kinds, so its name stands for them

    @property
    def first(self) -> Option:
        return self.places[0][0]


class Menu(NamedTuple):
    rows: Sequence[Row]  # in the same order on every turn
    default: int = 0  # the place among them of the sensible one


class Means(NamedTuple):
    """A way to begin an Action or a Role. It has no moves if that has already begun."""

    moves: tuple[Move, ...]
    icons: int


def only(option: Option, heading: str = "") -> Row:
    return Row([[option]], heading=heading)


def refused(label: str, objection: str) -> Row:
    return only(Option((label,), objection=objection))


def means(parts: Components, view: View, role: Role) -> list[Means]:
    """Each way to do this role's work now, from the one that plays the fewest cards."""
    position, held = view.position, view.hand.count(role)
    if position.task:
        work = position.task
        return [Means((), work.icons)] if isinstance(work, Working) and work.role == role else []
    if position.phase == "action":
        owned = dict.fromkeys(position.mover.techs)
        free = [Means((Use(name),), 0) for name in owned if parts.upgrade[name].effects.action == role]
        return [*free, Means((Act(role),), 0)] if held else free
    boosts = range(held + 1) if position.stacks[ROLES.index(role)] else ()
    return [Means((Choose(role, n),), prices.icons(parts, position.mover, role, n)) for n in boosts]


def why_no_means(view: View, role: Role) -> str:
    if view.position.phase == "action":
        return f"You hold no {role.title()} card."
    return f"The {role.title()} stack is empty."
