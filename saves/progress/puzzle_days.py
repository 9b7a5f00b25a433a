"""When a player's puzzles are due. The menu asks, so this loads no judge."""

from datetime import date, timedelta
from typing import NamedTuple

from ..store import Store
from .puzzle_answers import still_waiting

# Days until a puzzle returns, by how often in a row it has been solved. After the last, it is learnt.
GAPS = (1, 3, 7, 21)
MOST_COUNTED = 100


class Pile(NamedTuple):
    """One player's puzzles in one of the games."""

    due: int  # up to `MOST_COUNTED`
    next_day: str | None  # on which more will be
    has_starters: bool


def pile_of(store: Store, player: int, game: str, day: str) -> Pile:
    own = "FROM puzzles WHERE player = :player AND kind = :game"
    answered = {f"answered{puzzle}": puzzle for puzzle in still_waiting(store)}
    unanswered = f"due <= :day AND id NOT IN ({', '.join(f':{name}' for name in answered)})"
    with store.database.transaction() as sql:
        due, next_day, has_starters = sql.execute(
            f"""SELECT (SELECT count(*) FROM (SELECT 1 {own} AND {unanswered} LIMIT {MOST_COUNTED})),
            (SELECT min(due) {own} AND due > :day), EXISTS (SELECT 1 {own} AND game IS NULL)""",
            {"player": player, "game": game, "day": day, **answered},
        ).fetchone()
    return Pile(due, next_day, bool(has_starters))


def days_after(day: str, days: int) -> str:
    return (date.fromisoformat(day) + timedelta(days)).isoformat()


def how_many(due: int) -> str:
    return str(due) if due < MOST_COUNTED else f"{MOST_COUNTED} or more"


def when(days: int) -> str:
    return "tomorrow" if days == 1 else f"in {days} days"
