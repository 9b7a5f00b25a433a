"""Tutorials as data. Each game's folder has a lessons.toml.

A lesson that has been replaced stays beside it, as lessons-0.1.0.toml does, for whoever is halfway through.
"""

import tomllib
from pathlib import Path

import msgspec
from msgspec import Struct

from ...core.registry import Box, open_box
from ...play.table.table import NewGame, Table
from ...saves.seats import YOU, Seat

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
    components: str = ""  # in an earlier lesson, the fingerprint of those that it was played with

    @property
    def script(self) -> list[str]:
        return [move for beat in self.beats for move in beat.moves]


def lesson_for(game_id: str) -> Lesson:
    return _read(Path(__file__).parent / game_id / "lessons.toml")


def earlier_lessons(game_id: str) -> list[Lesson]:
    return [_read(file) for file in sorted((Path(__file__).parent / game_id).glob("lessons-*.toml"))]


def _read(file: Path) -> Lesson:
    return msgspec.convert(tomllib.loads(file.read_text("utf-8")), Lesson)


def lesson_at(table: Table) -> Lesson | None:
    """The game's lesson, if it has followed one so far that has moves left."""
    saved = table.saved
    if saved.origin != "tutorial":
        return None
    earlier = [each for each in earlier_lessons(saved.game) if each.components == table.box.fingerprint]
    for lesson in [*earlier, lesson_for(saved.game)]:
        if lesson.seed == saved.seed and table.next_in(lesson.script):
            return lesson
    return None


def tutorial_game(game_id: str) -> NewGame:
    return NewGame(open_box(game_id), SEATS, seed=lesson_for(game_id).seed, tutorial=True)


def practice_game(box: Box, variant: str) -> NewGame:
    return NewGame(box, SEATS, variant)
