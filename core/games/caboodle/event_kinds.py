"""What can happen in Kit & Caboodle. Saved games hold these names in small letters."""

from enum import StrEnum, auto


class EventKind(StrEnum):
    ROLL = auto()
    SCORE = auto()
    START = auto()
