"""Tabletop games in a terminal, at home or over SSH.

The names here are all that a plug-in game needs, and they are promised: see docs/game-reference.md.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from msgspec import Struct
    from msgspec.structs import replace

    from .core.base import Move, View
    from .core.chance import Chance
    from .core.components import Part
    from .core.description import (
        Cards,
        Choice,
        Choices,
        Description,
        Facts,
        Grid,
        Group,
        Item,
        Link,
        Phrase,
        Pick,
        Sheet,
        Token,
        totals,
    )
    from .core.events import Event, Events
    from .core.game import About, Game, IllegalMove, Score, Setup, Standing
    from .core.judges import Judges, Verdict
    from .core.tuples import added, put, without
    from .core.wording import count, listed

__all__ = [
    "About", "Cards", "Chance", "Choice", "Choices", "Description", "Event", "Events", "Facts", "Game",
    "Grid", "Group", "IllegalMove", "Item", "Judges", "Link", "Move", "Part", "Phrase", "Pick", "Score",
    "Setup", "Sheet", "Standing", "Struct", "Token", "Verdict", "View",
    "added", "count", "listed", "put", "replace", "totals", "without",
]  # fmt: skip

_HOMES = (
    *(f"tabletui.core.{name}" for name in ("base", "chance", "description", "events", "game", "judges")),
    *("tabletui.core.components", "tabletui.core.tuples", "tabletui.core.wording", "msgspec.structs"),
)

if not TYPE_CHECKING:  # or a checker would accept any name

    def __getattr__(name):
        """Import a name when it is first used, so that importing any part of tabletui stays quick."""
        if name not in __all__:
            raise AttributeError(f"module 'tabletui' has no attribute {name!r}")
        return next(getattr(home, name) for home in map(import_module, _HOMES) if hasattr(home, name))
