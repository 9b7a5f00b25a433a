"""What can happen in Loose Caboose. Saved games hold these names in small letters."""

from enum import StrEnum, auto


class EventKind(StrEnum):
    BROKEN = auto()
    CANCEL = auto()
    DRAW = auto()
    END = auto()
    LAPSE = auto()
    LAST = auto()
    LAY = auto()
    PASS = auto()
    PENALTY = auto()
    ROLL = auto()
    START = auto()
