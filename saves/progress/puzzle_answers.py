"""Saving an answer to a puzzle. While the store is locked it waits in a file, and so outlives a quit."""

from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from ..database import Locked, StoreError
from ..files import write_whole
from ..store import Store


class Answered(Struct, frozen=True):
    puzzle: int
    position: str  # since a deleted puzzle's id may be given to another
    day: str
    solved: int  # times in a row, with this one
    returns: str | None  # the day on which it is next due


def save_or_set_aside(store: Store, answer: Answered) -> None:
    """Save an answer, or under a lock put it in a file. `StoreError` if it can be kept nowhere."""
    try:
        _save(store, answer)
    except Locked as locked:
        if (folder := _folder(store)) is None:
            raise
        try:
            if not (file := folder / f"{answer.puzzle}-{answer.position}.json").exists():
                write_whole(file, msgspec.json.encode(answer))
        except OSError:
            raise locked from None


def still_waiting(store: Store) -> list[int]:
    """Save the answers that were set aside, if that can be done now. Return the puzzles of the rest."""
    folder, waiting = _folder(store), list[int]()
    for file in folder.glob("*.json") if folder else ():
        # Another process may be saving the same file, which does no harm.
        with suppress(OSError, msgspec.MsgspecError):
            answer = msgspec.json.decode(file.read_bytes(), type=Answered)
            if waiting or not _try_to_save(store, answer):
                waiting.append(answer.puzzle)
            else:
                file.unlink()
    return waiting


def _try_to_save(store: Store, answer: Answered) -> bool:
    try:
        _save(store, answer)
    except StoreError:
        return False
    return True


def _save(store: Store, answer: Answered) -> None:
    """Reschedule the puzzle if it is still due, so that a second window's answer changes nothing."""
    with store.database.transaction(write=True) as sql:
        sql.execute(
            "UPDATE puzzles SET solved = ?, due = ? WHERE id = ? AND position = ? AND due <= ?",
            (answer.solved, answer.returns, answer.puzzle, answer.position, answer.day),
        )


def _folder(store: Store) -> Path | None:
    path = store.database.path
    return path.with_name(f"{path.stem}-answers") if path else None
