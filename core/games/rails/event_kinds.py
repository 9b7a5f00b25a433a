"""What can happen in the Rail Game. Saved games hold these names in small letters."""

from enum import StrEnum, auto


class EventKind(StrEnum):
    ACTION = auto()
    CITY = auto()
    DELIVER = auto()
    DISCARD = auto()
    DRAW = auto()
    END = auto()
    HAUL = auto()
    LAST = auto()
    LIFT = auto()
    MONEY = auto()
    PAYOUT = auto()
    POOL = auto()
    REFUND = auto()
    ROLE = auto()
    SHIFT = auto()
    START = auto()
    THROW = auto()
    TRACK = auto()
    UPGRADE = auto()
