"""The puzzles that a player has waiting. `attempt` is the doing of one."""

import asyncio
from datetime import date

from ...core.registry import GAMES
from ...saves.progress.daily import today
from ...saves.progress.puzzle_answers import still_waiting
from ...saves.progress.puzzle_days import Pile as Pile
from ...saves.progress.puzzle_days import how_many, pile_of, when
from ...saves.progress.puzzles import DuePuzzle as DuePuzzle
from ...saves.progress.puzzles import give_starters, next_due
from ..identity import Session

ABOUT = (
    "Have another go where you went wrong, or, in the starter set, where a bot did. "
    "Each comes back, less and less often, until you have it."
)
NONE_DUE = "Play a game, and your clearest mistakes in it will be here."
RETRY_EVERY = 1.0  # seconds, while the store is locked


def piles(session: Session) -> dict[str, Pile]:
    """Each game's pile. A player who looks for the first time is given the starter set."""
    day = today()
    for game in GAMES:
        give_starters(session.store, session.player, game, day)
    return {game: pile_of(session.store, session.player, game, day) for game in GAMES}


def pile_in_words(pile: Pile) -> str:
    if pile.due:
        return f"{how_many(pile.due)} due"
    if pile.next_day:
        return f"More {when((date.fromisoformat(pile.next_day) - date.fromisoformat(today())).days)}"
    return "None waiting"


def next_puzzle(session: Session, game: str) -> DuePuzzle | None:
    return next_due(session.store, session.player, game, today())


async def save_waiting_answers(session: Session) -> None:
    """Return once no answer waits for a lock to go. If it is stopped, the next look at a pile saves them."""
    while still_waiting(session.store):
        await asyncio.sleep(RETRY_EVERY)
