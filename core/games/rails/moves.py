"""The moves, and their text."""

import re
from collections.abc import Callable
from typing import Any

from ... import base, game
from ...grid import Cell
from .components import COLOURS, ROLES, Colour, Role


class Done(base.Move, frozen=True):
    """Skip the Action, or finish whatever is being done."""

    def __str__(self) -> str:
        return "done"


class Act(base.Move, frozen=True):
    role: Role

    def __str__(self) -> str:
        return f"action {self.role}"


class Engine(base.Move, frozen=True):
    remove: Role | None = None

    def __str__(self) -> str:
        return f"engine removing {self.remove}" if self.remove else "engine"


class Use(base.Move, frozen=True):
    """Take the Action that an Upgrade gives."""

    upgrade: str

    def __str__(self) -> str:
        return f"use {self.upgrade}"


class Choose(base.Move, frozen=True):
    role: Role
    boost: int = 0

    def __str__(self) -> str:
        return f"role {self.role} +{self.boost}".removesuffix(" +0")


class Track(base.Move, frozen=True):
    cell: Cell

    def __str__(self) -> str:
        return f"track {self.cell[0]},{self.cell[1]}"


class Lift(base.Move, frozen=True):
    cell: Cell

    def __str__(self) -> str:
        return f"lift {self.cell[0]},{self.cell[1]}"


class Site(base.Move, frozen=True):
    cell: Cell

    def __str__(self) -> str:
        return f"station {self.cell[0]},{self.cell[1]}"


class Place(base.Move, frozen=True):
    city: str
    turns: int = 0

    def __str__(self) -> str:
        return f"place {self.city} turned {self.turns}".removesuffix(" turned 0")


class Take(base.Move, frozen=True):
    def __str__(self) -> str:
        return "take money"


class Shift(base.Move, frozen=True):
    colour: Colour
    source: str
    goal: str
    complete: bool = False

    def __str__(self) -> str:
        return f"shift {self.colour} from {self.source} to {self.goal}{' and deliver' * self.complete}"


class Deliver(base.Move, frozen=True):
    colour: Colour
    source: str
    goal: str

    def __str__(self) -> str:
        return f"deliver {self.colour} from {self.source} to {self.goal}"


class Via(base.Move, frozen=True):
    """Cross one link. The VP goes to the station ahead or the one behind, and the $1 to the other."""

    city: str
    vp_ahead: bool = True

    def __str__(self) -> str:
        return f"via {self.city} vp {'ahead' if self.vp_ahead else 'behind'}"


class Accept(base.Move, frozen=True):
    """Go the rest of the way by the path and pay-outs that are best for the mover."""

    def __str__(self) -> str:
        return "best way"


class Buy(base.Move, frozen=True):
    upgrade: str

    def __str__(self) -> str:
        return f"buy {self.upgrade}"


class Throw(base.Move, frozen=True):
    upgrade: str

    def __str__(self) -> str:
        return f"throw {self.upgrade}"


class Discard(base.Move, frozen=True):
    role: Role | None = None  # None discards the whole hand, and ends the turn

    def __str__(self) -> str:
        return f"discard {self.role or 'all'}"


Move = (
    Done | Act | Engine | Use | Choose | Track | Lift | Site | Place | Take
    | Shift | Deliver | Via | Accept | Buy | Throw | Discard
)  # fmt: skip

_ROLE = f"({'|'.join(ROLES)})"
_CELL = r"(-?\d{1,3}) ?, ?(-?\d{1,3})"
_CUBE = rf"({'|'.join(COLOURS)}) from (\S+) to (\S+)"

_FORMS: dict[str, Callable[[Any], Move]] = {
    "done": lambda _: Done(),
    f"action {_ROLE}": lambda found: Act(found[1]),
    f"engine(?: removing {_ROLE})?": lambda found: Engine(found[1]),
    "use (.+)": lambda found: Use(found[1]),
    rf"role {_ROLE}(?: ?\+ ?(\d))?": lambda found: Choose(found[1], int(found[2] or 0)),
    f"track {_CELL}": lambda found: Track((int(found[1]), int(found[2]))),
    f"lift {_CELL}": lambda found: Lift((int(found[1]), int(found[2]))),
    f"station {_CELL}": lambda found: Site((int(found[1]), int(found[2]))),
    r"place (\S+)(?: turned ([0-3]))?": lambda found: Place(found[1], int(found[2] or 0)),
    "take money": lambda _: Take(),
    f"shift {_CUBE}( and deliver)?": lambda found: Shift(found[1], found[2], found[3], bool(found[4])),
    f"deliver {_CUBE}": lambda found: Deliver(found[1], found[2], found[3]),
    r"via (\S+) vp (ahead|behind)": lambda found: Via(found[1], found[2] == "ahead"),
    "best way": lambda _: Accept(),
    "buy (.+)": lambda found: Buy(found[1]),
    "throw (.+)": lambda found: Throw(found[1]),
    f"discard (?:{_ROLE}|all)": lambda found: Discard(found[1]),
}


def parse(text: str) -> Move:
    words = " ".join(text.lower().split())
    for pattern, make in _FORMS.items():
        if found := re.fullmatch(pattern, words):
            return make(found)
    raise game.IllegalMove(
        "That is not a move. Moves look like: action fund, role build +1, track 0,1, done."
    )
