"""The clocks that a table may have, and times in words."""

from math import ceil

from ..core.wording import count
from ..saves.saved_game import LONGEST_LIVE_TURN

MINUTE, HOUR, DAY = 60, 3600, 86400
TURN_TIMES = (30, MINUTE, 2 * MINUTE, 5 * MINUTE, DAY, 3 * DAY, 7 * DAY)
USUAL_TURN = 2 * MINUTE


def terms_in_words(turn_seconds: int) -> str:
    if turn_seconds > LONGEST_LIVE_TURN:
        return f"By turns, {time_left(turn_seconds)}"
    return f"Live, {turn_seconds} s" if turn_seconds % MINUTE else f"Live, {turn_seconds // MINUTE} min"


def time_left(seconds: float) -> str:
    whole = max(0, ceil(seconds))
    if whole > LONGEST_LIVE_TURN:
        days, hours = divmod(round(whole / HOUR), 24)
        return " ".join(count(number, unit) for number, unit in ((days, "day"), (hours, "hour")) if number)
    return f"{whole // MINUTE}:{whole % MINUTE:02}"
