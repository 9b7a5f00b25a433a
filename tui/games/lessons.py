"""Tutorials as data. Each game's folder has a lessons.toml."""

import tomllib
from pathlib import Path

import msgspec
from msgspec import Struct

from ...core.registry import Box, open_box
from ...saves.seats import YOU, Seat
from ..table.table import NewGame, Table

SEATS = (Seat(YOU), Seat("easy"))


class Beat(Struct, frozen=True, forbid_unknown_fields=True):
    say: str
    point: str = ""  # the id of the panel that it is about
    star: bool = False  # whether the board marks the move, where words cannot say which is meant
    # Both seats' moves are written out, so that a change to a bot cannot spoil a lesson.
    moves: tuple[str, ...] = ()


class Lesson(Struct, frozen=True, forbid_unknown_fields=True):
    seed: str
    beats: tuple[Beat, ...]
    practice: dict[str, str] = {}  # variants to offer at the end, with their labels

    @property
    def script(self) -> list[str]:
        return [move for beat in self.beats for move in beat.moves]


def lesson_for(game_id: str) -> Lesson:
    return msgspec.convert(
        tomllib.loads((Path(__file__).parent / game_id / "lessons.toml").read_text("utf-8")), Lesson
    )


def lesson_at(table: Table) -> Lesson | None:
    """The game's lesson, if it has followed one so far that has moves left."""
    if table.saved.origin != "tutorial":
        return None
    lesson = lesson_for(table.saved.game)
    return lesson if table.next_in(lesson.script) else None


def tutorial_game(game_id: str) -> NewGame:
    return NewGame(open_box(game_id), SEATS, seed=lesson_for(game_id).seed, tutorial=True)


def practice_game(box: Box, variant: str) -> NewGame:
    return NewGame(box, SEATS, variant)
