"""All that a board is told: one seat's view of one step, and the log that leads to it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Generic, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ...core.base import Move, V
from ...core.events import Events
from ...core.game import AnyGame
from ...core.log import SETUP, Turn, folded, turns
from ...core.timeline import Step, Timeline
from .canvas import Line


class LogEntry(NamedTuple):
    """One turn in the log."""

    sentence: str
    seat: int | None
    recent: bool


class Note(NamedTuple):
    """What a hint, the coach or a failure has to say."""

    title: str
    paragraphs: Sequence[Line]
    keys: str = ""


class Scene(Struct, Generic[V], frozen=True):
    view: V
    names: tuple[str, ...]
    log: tuple[LogEntry, ...]
    recent: Events  # the last round's, whose changes the board marks
    last_turns: tuple[Turn, ...] = ()  # one finished turn for each of the mover's rivals, the oldest first
    moves: Sequence[Any] = ()  # what the cursor may visit
    live: bool = False  # whether those moves can be made, or only looked at
    latest: Events = ()  # what has only just happened, and may be animated
    status: Line = ()  # shown in place of the board's own prompt
    marked: Move | None = None
    plan: tuple[Move, ...] = ()  # the moves that are to follow the marked one
    note: Note | None = None
    pointed_at: str = ""  # the id of a panel that the note is about
    open_views: tuple[V, ...] = ()  # every seat's view, if the hands are open
    odds: bool = True
    frames: int = 0  # the most that an animation may have
    pictures: bool = False  # whether the terminal can show pixel art, or needs line drawings


class Chronicle:
    """A game's turns as one seat reads them, each with its sentence. It retells only what is new."""

    def __init__(self, game: AnyGame, seat: int | None, names: tuple[str, ...], open_hands: bool) -> None:
        self._game, self._seat, self._names, self._open_hands = game, seat, names, open_hands
        self._steps: Sequence[Step] = ()
        self._finished: list[tuple[Turn, str]] = []
        self._under_way = SETUP

    def of(self, timeline: Timeline) -> list[tuple[Turn, str]]:
        steps, known = timeline.played, len(self._steps)
        same = steps[:known] == self._steps  # unless a move was undone, or it is another game
        *finished, under_way = turns(timeline, known, self._under_way) if same else turns(timeline)
        self._finished = [*(self._finished if same else ()), *map(self._read, finished)]
        self._steps, self._under_way = steps, under_way
        return [*self._finished, self._read(under_way)]

    def _read(self, turn: Turn) -> tuple[Turn, str]:
        if not self._open_hands:
            turn = replace(turn, events=tuple(event.seen_by(self._seat) for event in turn.events))
        return turn, told(self._game, turn, self._names) if turn.events else ""


_chronicle = lru_cache(maxsize=4)(Chronicle)  # a few, for people who share a keyboard


def scene_of(
    timeline: Timeline, seat: int | None, names: tuple[str, ...], *, open_hands: bool = False
) -> Scene[Any]:
    game = timeline.game
    view = game.view(timeline.state, seat)
    last_round = view.turns_played - max(1, len(names) - 1)
    so_far = _chronicle(game, seat, names, open_hands).of(timeline)
    log = tuple(LogEntry(words, turn.seat, turn.number > last_round) for turn, words in so_far if turn.events)
    latest = [turn for turn, _ in so_far if turn.number > max(0, last_round)]
    recent = tuple(event for turn in latest for event in turn.events)
    last_turns = tuple(turn for turn in latest if turn.finished)
    open_views = tuple(game.view(timeline.state, each) for each in range(len(names))) if open_hands else ()
    return Scene(view, names, log, recent, last_turns, open_views=open_views)


def told(game: AnyGame, turn: Turn, names: Sequence[str]) -> str:
    return folded(game.retell(turn.events) if turn.finished else turn.events, turn.seat, names)
