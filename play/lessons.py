"""Lessons as data. Each game has a lessons.toml."""

import tomllib

import msgspec
from msgspec import Struct

from ..core.registry import GAMES, Box, open_box
from ..saves.seats import YOU, Seat
from .identity import Identity
from .table.new_game import NewGame
from .table.table import Table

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
    file = GAMES[game_id].data_folder() / "lessons.toml"
    return msgspec.convert(tomllib.loads(file.read_text("utf-8")), Lesson)


def lesson_at(table: Table) -> Lesson | None:
    """The game's lesson, while it is followed and has moves left. An older lesson is an ordinary game."""
    saved = table.saved
    if saved.origin != "tutorial" or saved.components != open_box(saved.game).fingerprint:
        return None
    lesson = lesson_for(saved.game)
    return lesson if lesson.seed == saved.seed and table.next_in(lesson.script) else None


def tutorial_game(game_id: str) -> NewGame:
    return NewGame(open_box(game_id), SEATS, seed=lesson_for(game_id).seed, tutorial=True)


def practice_game(box: Box, variant: str) -> NewGame:
    return NewGame(box, SEATS, variant)


def note_done(me: Identity, table: Table) -> None:
    me.remember(lessons_done=(*me.memory.lessons_done, table.saved.game))


def take_up(me: Identity, game_id: str) -> NewGame:
    """Somebody who has chosen a lesson is not offered it again."""
    should_offer(me, game_id)
    return tutorial_game(game_id)


def should_offer(me: Identity, game_id: str) -> bool:
    """Whether to offer the lesson before a game, which is so only the first time that this is asked."""
    offered = me.memory.tutorials_offered
    if game_id not in offered:
        me.remember(tutorials_offered=(*offered, game_id))
    return game_id not in offered
