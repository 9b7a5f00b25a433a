"""How quickly players' keystrokes are being answered, which is the first thing that a crowd makes worse."""

from collections import deque
from statistics import median

# In seconds.
WINDOW = 10.0
SLOW = 0.07  # short of the tenth of a second at which a delay is felt
WELCOME_BACK = 300.0
FEWEST_PLAYERS, FEWEST_KEYSTROKES = 8, 4  # so that a few slow sessions cannot close the door


class Strain:
    """Times the answers to keystrokes, to tell when the server is too slow to take newcomers."""

    def __init__(self) -> None:
        self._answers = deque[tuple[float, str, float]]()  # when, to whom, and after how long
        self._left_at: dict[str, float] = {}

    def note_answer(self, visitor: str, delay: float, now: float) -> None:
        self._answers.append((now, visitor, delay))
        while self._answers[0][0] < now - WINDOW:
            self._answers.popleft()

    def note_departure(self, visitor: str, now: float) -> None:
        recent = {other: at for other, at in self._left_at.items() if at > now - WELCOME_BACK}
        self._left_at = recent | {visitor: now}

    def refuses(self, visitor: str, now: float) -> bool:
        """Whether to turn a visitor away. One who has just left may return, as after a dropped link."""
        is_returning = visitor in self._left_at and self._left_at[visitor] > now - WELCOME_BACK
        return not is_returning and self.is_overloaded(now)

    def is_overloaded(self, now: float) -> bool:
        """Whether, for most of the busy players, one keystroke in four is answered slowly."""
        delays: dict[str, list[float]] = {}
        for at, player, delay in self._answers:
            if at >= now - WINDOW:
                delays.setdefault(player, []).append(delay)
        # Not the very slowest: a keystroke that changes nothing seems answered by whatever is drawn next.
        upper_quartiles = [
            sorted(each)[(len(each) - 1) * 3 // 4]
            for each in delays.values()
            if len(each) >= FEWEST_KEYSTROKES
        ]
        return len(upper_quartiles) >= FEWEST_PLAYERS and median(upper_quartiles) > SLOW
