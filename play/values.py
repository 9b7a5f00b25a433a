"""The plain values and the errors that a client hands to a face, which never imports `saves` itself."""

from ..saves.database import CannotWrite, Locked, NotInstalled, StoreError
from ..saves.hosted.chat import LONGEST_MESSAGE, Message
from ..saves.names import MOST_CODE_POINTS, checked_name
from ..saves.progress.daily import today
from ..saves.saved_game import LONGEST_LIVE_TURN, SavedGame
from ..saves.seats import (
    HUMAN,
    OPEN,
    OPEN_NAME,
    USUAL_NAME,
    YOU,
    Seat,
    SeatKind,
    is_proper,
    name_for_seat,
    proper_name,
    share_a_keyboard,
    without_you,
)
from ..saves.texts.settings import CHOICES

__all__ = [
    "CHOICES", "HUMAN", "LONGEST_LIVE_TURN", "LONGEST_MESSAGE", "MOST_CODE_POINTS", "OPEN", "OPEN_NAME",
    "USUAL_NAME", "YOU",
    "CannotWrite", "Locked", "Message", "NotInstalled", "SavedGame", "Seat", "SeatKind", "StoreError",
    "checked_name", "is_proper", "name_for_seat", "proper_name", "share_a_keyboard", "today",
    "without_you",
]  # fmt: skip
