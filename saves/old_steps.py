"""Steps that stay in the store until they are asked for, so that a process can have many games open."""

from functools import lru_cache
from typing import Any, cast

from msgspec import Struct

from ..core.game import AnyGame
from ..core.timeline import Step
from .database import Database, StoreError
from .saved_game import SavedGame
from .steps import UNREADABLE, decoded_steps

STEPS_A_SEAT = 12  # that stay in memory: about two turns of the longest game


class OldStep(Struct, frozen=True, gc=False):
    """It stands in for a `Step`, and reads the store for any of its fields."""

    database: Database
    game: AnyGame
    game_id: int
    revision: int  # of the game, when it had this step
    number: int

    def __getattr__(self, field: str) -> Any:
        return getattr(_read(self), field)


def count_old(saved: SavedGame) -> int:
    """How many of a game's first steps need not be in memory."""
    if any(seat.program for seat in saved.seats):
        return 0  # an outside bot is told the game from a thread of its own, which cannot use the store
    return max(0, saved.cursor - STEPS_A_SEAT * max(2, len(saved.seats)))


def old_step(database: Database, game: AnyGame, saved: SavedGame, number: int) -> Step:
    return cast(Step, OldStep(database, game, saved.id, saved.revision, number))


@lru_cache(maxsize=64)
def _read(step: OldStep) -> Step:
    with step.database.transaction() as sql:
        rows = sql.execute(
            """SELECT seat, move, CAST(events AS BLOB), state FROM steps
            WHERE game = ? AND number = ? AND revision <= ?""",
            (step.game_id, step.number, step.revision),
        ).fetchall()
    if not rows:
        raise StoreError(f"Game {step.game_id} has changed since it was opened.\nOpen it again.")
    try:
        return next(decoded_steps(rows, step.game, step.game.about.state_format, None))
    except UNREADABLE:
        raise StoreError(f"An early step of game {step.game_id} is damaged.\nRestore a backup.") from None
