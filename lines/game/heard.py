"""What a player has heard often enough in one sitting, and need not hear again."""

import re
from collections import Counter
from collections.abc import Sequence

TIMES_IN_FULL = 3
FEWEST_LEFT_OUT = 2  # or saying that they are left out would take as long


class HeardLists:
    """The choices that followed each question when it was last asked."""

    def __init__(self) -> None:
        self._times = Counter[str]()
        self._last: dict[str, Sequence[str]] = {}

    def note(self, question: str, labels: Sequence[str], needed: int) -> int:
        """Return how many of these to say: the `needed` first ones, and up to the last that has changed."""
        asked = re.split(r"(?<=[.!]) ", question)[-1]  # without the facts that lead up to it
        before, self._last[asked] = self._last.get(asked, ()), labels
        self._times[asked] += 1
        if self._times[asked] <= TIMES_IN_FULL or len(before) != len(labels):
            return len(labels)
        changed = [n for n, (old, new) in enumerate(zip(before, labels, strict=True), start=1) if old != new]
        to_say = max([needed, *changed])
        return to_say if len(labels) - to_say >= FEWEST_LEFT_OUT else len(labels)
