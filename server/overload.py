"""How quickly players' keys are being answered, which is the first thing that a crowd makes worse."""

from collections import deque
from statistics import median

# In seconds.
WINDOW = 10.0
SLOW = 0.07  # short of the tenth of a second at which a delay is felt
WELCOME_BACK = 300.0
FEWEST_PLAYERS, FEWEST_KEYS = 8, 4  # so that a few slow sessions cannot close the door


class Strain:
    def __init__(self) -> None:
        self._answers = deque[tuple[float, str, float]]()  # when, to which key, and after how long
        self._left_at: dict[str, float] = {}

    def note_answer(self, key: str, delay: float, now: float) -> None:
        self._answers.append((now, key, delay))
        while self._answers[0][0] < now - WINDOW:
            self._answers.popleft()

    def note_departure(self, key: str, now: float) -> None:
        recent = {other: at for other, at in self._left_at.items() if at > now - WELCOME_BACK}
        self._left_at = recent | {key: now}

    def refuses(self, key: str, now: float) -> bool:
        """Whether the typical player's slower keys are slow. Somebody whose link has dropped may return."""
        if key in self._left_at and self._left_at[key] > now - WELCOME_BACK:
            return False
        delays: dict[str, list[float]] = {}
        for at, player, delay in self._answers:
            if at >= now - WINDOW:
                delays.setdefault(player, []).append(delay)
        # A key that changes nothing seems to be answered by whatever is drawn next, so leave out the worst.
        slower = [
            sorted(each)[(len(each) - 1) * 3 // 4] for each in delays.values() if len(each) >= FEWEST_KEYS
        ]
        return len(slower) >= FEWEST_PLAYERS and median(slower) > SLOW
