"""A player's puzzles, each of which returns after longer and longer gaps until it is learnt."""

import sqlite3
from collections.abc import Iterable
from hashlib import sha256
from typing import NamedTuple

import msgspec

from ...core.analysis.puzzles import Puzzle, starter_puzzles
from ...core.game import BadInput
from ...core.registry import GAMES, Box, open_box, released_boxes
from ...core.timeline import Timeline
from ..store import Store
from .daily import today
from .findings import unpacked_puzzle
from .packed import packed
from .puzzle_answers import Answered, save_or_set_aside, still_waiting
from .puzzle_days import GAPS, days_after, pile_of

MOST_FROM_A_GAME = 3
STARTERS_A_DAY = 3  # in each of the games


class DuePuzzle(NamedTuple):
    id: int
    puzzle: Puzzle
    box: Box
    timeline: Timeline
    own: bool  # from one of the player's games, and not from the starter set
    solved: int  # times in a row


def add_own(sql: sqlite3.Connection, player: int, game_id: int, puzzles: list[Puzzle]) -> None:
    """Add a game's puzzles. They wait for tomorrow, since today the review is fresh in mind."""
    tomorrow = days_after(today(), 1)
    _add(sql, player, game_id, ((puzzle, 0, tomorrow) for puzzle in puzzles[:MOST_FROM_A_GAME]))


def give_starters(store: Store, player: int, game: str, day: str) -> None:
    """Give the starter set once, a few for each day. One that is solved at first sight never returns."""
    if pile_of(store, player, game, day).has_starters or not (starters := starter_puzzles(GAMES[game])):
        return
    rows = [
        (puzzle, len(GAPS) - 1, days_after(day, place // STARTERS_A_DAY))
        for place, puzzle in enumerate(starters)
    ]
    with store.database.transaction(write=True) as sql:
        _add(sql, player, None, rows)


def next_due(store: Store, player: int, game: str, day: str) -> DuePuzzle | None:
    """The next puzzle: the player's own, then the starters. One that cannot be set up is dropped."""
    answered = still_waiting(store)
    while True:
        with store.database.transaction() as sql:
            own = _oldest_due(sql, player, game, day, answered, "game IS NOT NULL")
            row = own or _oldest_due(sql, player, game, day, answered, "game IS NULL")
        if row is None:
            return None
        id, blob, solved = row
        if (puzzle := unpacked_puzzle(blob)) and (position := _set_up(store, puzzle)):
            return DuePuzzle(id, puzzle, *position, own is not None, solved)
        with store.database.transaction(write=True) as sql:
            sql.execute("UPDATE puzzles SET due = NULL WHERE id = ?", (id,))


def note_answer(store: Store, due: DuePuzzle, day: str, *, right: bool) -> int | None:
    """Reschedule a puzzle. Return the days until it comes back, or None if it is learnt."""
    solved = due.solved + 1 if right else 0
    gap = GAPS[solved] if solved < len(GAPS) else None
    returns = days_after(day, gap) if gap else None
    save_or_set_aside(store, Answered(due.id, _position(due.puzzle), day, solved, returns))
    return gap


def _oldest_due(
    sql: sqlite3.Connection, player: int, game: str, day: str, answered: list[int], condition: str
) -> tuple[int, bytes, int] | None:
    return sql.execute(
        f"""SELECT id, puzzle, solved FROM puzzles INDEXED BY puzzles_by_day
        WHERE player = ? AND kind = ? AND due <= ? AND {condition}
        AND id NOT IN ({", ".join("?" * len(answered))}) ORDER BY due, id LIMIT 1""",
        (player, game, day, *answered),
    ).fetchone()


def _add(
    sql: sqlite3.Connection, player: int, game_id: int | None, rows: Iterable[tuple[Puzzle, int, str]]
) -> None:
    for puzzle, solved, due in rows:
        row = player, puzzle.game, _position(puzzle), game_id, solved, due, packed(puzzle)
        sql.execute("INSERT OR IGNORE INTO puzzles VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", row)


def _position(puzzle: Puzzle) -> str:
    return sha256(msgspec.json.encode((puzzle.game, puzzle.setup, puzzle.moves))).hexdigest()[:16]


def _set_up(store: Store, puzzle: Puzzle) -> tuple[Box, Timeline] | None:
    with store.database.transaction() as sql:
        row = sql.execute(
            "SELECT text FROM components WHERE fingerprint = ?", (puzzle.components,)
        ).fetchone()
    try:
        box = open_box(puzzle.game, row[0]) if row else released_boxes(puzzle.game)[puzzle.components]
        timeline = puzzle.timeline(box.game)
        timeline.play(box.game.parse(puzzle.best))
    except (BadInput, KeyError):
        return None
    return box, timeline
