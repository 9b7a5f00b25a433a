"""A game's steps as rows of the store."""

import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from typing import Any, cast

import msgspec
from msgspec import Struct
from msgspec.structs import force_setattr

from ..core.events import Events
from ..core.game import AnyGame
from ..core.timeline import Step, Timeline
from .saved_game import SavedGame

Row = tuple[int | None, str, bytes, bytes]  # seat, move, events, state
UNREADABLE = ValueError, TypeError, LookupError, zlib.error, msgspec.MsgspecError  # what damage raises


def write_steps(sql: sqlite3.Connection, saved: SavedGame, timeline: Timeline, first: int) -> None:
    """Replace the stored steps from number `first` on."""
    encode = msgspec.json.encode
    sql.execute("DELETE FROM steps WHERE game = ? AND number >= ?", (saved.id, first))
    for number, step in enumerate(timeline.steps[first:], start=first):
        events, state = encode(step.events).decode(), zlib.compress(encode(step.state))
        sql.execute(
            "INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?)",
            (saved.id, number, saved.revision, step.seat, step.move, events, state),
        )


def rows_since(sql: sqlite3.Connection, game_id: int, revision: int) -> list[Row]:
    return sql.execute(
        """SELECT seat, move, CAST(events AS BLOB), state FROM steps
        WHERE game = ? AND revision > ? ORDER BY number""",
        (game_id, revision),
    ).fetchall()


def decoded_steps(rows: Iterable[Row], game: AnyGame, state_format: int, before: Any) -> Iterator[Step]:
    """Read rows as steps. `before` is the state that they follow, if there is one."""
    for row in rows:
        step = _decoded_step(row, game, state_format)
        before = _sharing(step.state, before)
        yield Step(step.seat, step.move, step.events, before)


def _sharing(new: Any, old: Any) -> Any:
    """`new`, made of `old`'s own parts where they are equal, as in play. That saves most of the memory."""
    if type(new) is not type(old):
        return new
    if new == old:
        return old
    if isinstance(new, Struct):
        for name in new.__struct_fields__:
            force_setattr(new, name, _sharing(getattr(new, name), getattr(old, name)))
    elif type(new) is tuple:
        items = cast(tuple[Any, ...], new)
        return (*map(_sharing, items, old), *items[len(old) :])
    return new


def _decoded_step(row: Row, game: AnyGame, state_format: int) -> Step:
    seat, move, events, compressed = row
    state = zlib.decompress(compressed)
    if state_format != game.about.state_format:
        state = _migrated(state, game, state_format)
    decode = msgspec.json.decode
    return Step(seat, move, decode(events, type=Events), decode(state, type=game.state_type))


def _migrated(text: bytes, game: AnyGame, state_format: int) -> bytes:
    formats = range(1, game.about.state_format)
    if state_format not in formats:
        raise ValueError(f"there was never a format {state_format}")
    state = msgspec.json.decode(text, type=dict[str, Any])
    for older in range(state_format, formats.stop):
        state = game.migrate(state, older)
    return msgspec.json.encode(state)
