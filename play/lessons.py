"""Lessons as data. A game may have a lessons.toml."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
from msgspec import Struct

from ..core.base import Move
from ..core.game import BadInput
from ..core.registry import GAMES, Box, open_box
from ..saves.seats import YOU, Seat
from .identity import Identity
from .table.new_game import NewGame
from .table.table import Table

if TYPE_CHECKING:
    from .table.runner import TableRunner

SEATS = (Seat(YOU), Seat("easy"))
OFFER = "A coach can take you through a real game in a few minutes. The lesson is always in the menu."


class Beat(Struct, frozen=True, forbid_unknown_fields=True):
    say: str  # the idea, in words that are true on any face
    how: str = ""  # the keys and the place on the board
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


class Coaching:
    """Where a player has got to in a lesson. It follows the game, so undo works too."""

    def __init__(self, runner: "TableRunner", lesson: Lesson) -> None:
        self._runner, self._table, self.lesson = runner, runner.table, lesson
        self._read: set[Beat] = set()  # beats with no move, once the player has gone past them
        self.has_stopped = False
        runner.subscribe(self._hold_while_reading)

    def current(self) -> tuple[Beat, Move | None] | None:
        """The beat at hand, and the move that it waits for."""
        made = self._table.timeline.cursor
        for beat in () if self.has_stopped else self.lesson.beats:
            if not beat.moves and not made and beat not in self._read:
                return beat, None
            if made < len(beat.moves):
                return beat, self._table.game.parse(beat.moves[made])
            made -= len(beat.moves)
        return None

    @property
    def reading(self) -> bool:
        current = self.current()
        return current is not None and current[1] is None

    def moves_left(self) -> tuple[Move, ...]:
        return tuple(map(self._table.game.parse, self.lesson.script[self._table.timeline.cursor :]))

    def allows(self, moves: Sequence[Move]) -> bool:
        """One choice may be several moves, and the lesson may end among them."""
        pairs = zip(moves, self.moves_left(), strict=False)
        return not self.reading and (not self.current() or all(chosen == taught for chosen, taught in pairs))

    def go_on(self) -> None:
        """The player has read a beat that has no move."""
        if current := self.current():
            self._read.add(current[0])
        self._hold_while_reading()

    def stop(self) -> None:
        self.has_stopped = True
        self._hold_while_reading()

    def _hold_while_reading(self) -> None:
        if self.reading:
            self._runner.hold(self)
        else:
            self._runner.release(self)


def games_with_lessons() -> list[str]:
    return [game_id for game_id in GAMES if _file(game_id).exists()]


def lesson_for(game_id: str) -> Lesson:
    import tomllib

    if game_id not in games_with_lessons():
        raise BadInput(f"{GAMES[game_id].about.title} has no lesson; read 'tabletui rules {game_id}'")
    return msgspec.convert(tomllib.loads(_file(game_id).read_text("utf-8")), Lesson)


def _file(game_id: str) -> Path:
    return GAMES.lid(game_id).data_folder / "lessons.toml"


def lesson_at(table: Table) -> Lesson | None:
    """The game's lesson, while it is followed and has moves left. An older lesson is an ordinary game."""
    saved = table.saved
    if saved.origin != "tutorial" or saved.components != open_box(saved.game).fingerprint:
        return None
    lesson = lesson_for(saved.game)
    return lesson if lesson.seed == saved.seed and table.next_in(lesson.script) else None


def tutorial_game(game_id: str) -> NewGame:
    box = open_box(game_id)
    return NewGame(box, SEATS, box.game.about.variants[0], lesson_for(game_id).seed, tutorial=True)


def practice_game(box: Box, variant: str) -> NewGame:
    return NewGame(box, SEATS, variant)


def note_done(me: Identity, table: Table) -> None:
    me.remember(lessons_done=(*me.memory.lessons_done, table.saved.game))


def take_up(me: Identity, game_id: str) -> NewGame:
    """Begin a lesson that the player has chosen. It is not offered to them afterwards."""
    _note_offered(me, game_id)
    return tutorial_game(game_id)


def should_offer(me: Identity, game_id: str) -> bool:
    """Whether to offer the lesson before a game, which is so only the first time that this is asked."""
    if game_id in me.memory.tutorials_offered or game_id not in games_with_lessons():
        return False
    _note_offered(me, game_id)
    return True


def _note_offered(me: Identity, game_id: str) -> None:
    me.remember(tutorials_offered=(*me.memory.tutorials_offered, game_id))
