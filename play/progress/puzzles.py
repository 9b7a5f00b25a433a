"""The puzzles that a player has waiting. `attempt` is the doing of one.

The menu counts them, so the judges are imported only when one is wanted.
"""

import asyncio
from datetime import date
from typing import TYPE_CHECKING

from ...core.game import BadInput
from ...core.registry import GAMES
from ...saves.progress.daily import today
from ...saves.progress.puzzle_answers import still_waiting
from ...saves.progress.puzzle_days import Pile as Pile
from ...saves.progress.puzzle_days import how_many, pile_of, when
from ..identity import Identity

if TYPE_CHECKING:
    from ...core.analysis.review import GameReview, Mistake
    from ..table.table import Table
    from .attempt import Attempt

ABOUT = (
    "Have another go where you went wrong, or, in the starter set, where a bot did. "
    "Each comes back, less and less often, until you have it."
)
NONE_DUE = "Play a game, and your clearest mistakes in it will be here the next day."
RETRY_EVERY = 1.0  # seconds, while the store is locked


class Puzzles:
    def __init__(self, me: Identity) -> None:
        self._me = me

    def summary(self) -> tuple[int, str]:
        """How many are due, and that in words."""
        piles = [pile_of(self._me.store, self._me.player, game, today()) for game in GAMES]
        due, has_starters = sum(pile.due for pile in piles), any(pile.has_starters for pile in piles)
        if due:
            return due, f"{how_many(due)} due{'' if has_starters else ', and a starter set'}"
        return 0, "None are due today" if has_starters else "A starter set to try"

    def piles(self) -> dict[str, Pile]:
        """Each game's pile. A player who looks for the first time is given the starter set."""
        from ...saves.progress.puzzles import give_starters

        me, day = self._me, today()
        for game in GAMES:
            give_starters(me.store, me.player, game, day)
        return {game: pile_of(me.store, me.player, game, day) for game in GAMES}

    def next_attempt(self, game: str) -> "Attempt | None":
        from ...saves.progress.puzzles import next_due
        from .attempt import Attempt

        due = next_due(self._me.store, self._me.player, game, today())
        return due and Attempt(self._me, due)

    def retry(self, table: "Table", review: "GameReview", seat: int, mistake: "Mistake") -> "Attempt":
        from .attempt import Retry

        if not table.saved.finished:
            raise BadInput("a mistake can be tried again once its game is over")
        return Retry(self._me, table, review, seat, mistake)

    async def save_waiting_answers(self) -> None:
        """Return once no answer waits for a lock. If this is stopped, the next look at a pile saves them."""
        while still_waiting(self._me.store):
            await asyncio.sleep(RETRY_EVERY)


def pile_in_words(pile: Pile) -> str:
    if pile.due:
        return f"{how_many(pile.due)} due"
    if pile.next_day:
        return f"More {when((date.fromisoformat(pile.next_day) - date.fromisoformat(today())).days)}"
    return "None waiting"
