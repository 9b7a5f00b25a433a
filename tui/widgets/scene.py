"""All that a board is told: one seat's view of one step, and the log that leads to it."""

from collections.abc import Sequence
from typing import Any, Generic, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ...core.base import Move, V
from ...core.events import Events
from ...core.game import AnyGame
from ...core.log import Turn, folded, turns
from ...core.timeline import Timeline
from .canvas import Line


class Entry(NamedTuple):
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
    log: tuple[Entry, ...]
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


def scene_of(
    timeline: Timeline, seat: int | None, names: tuple[str, ...], *, open_hands: bool = False
) -> Scene[Any]:
    game = timeline.game
    view = game.view(timeline.state, seat)
    last_round = view.turns_played - max(1, len(names) - 1)
    log: list[Entry] = []
    recent: Events = ()
    last_turns: list[Turn] = []
    for turn in turns(timeline):
        if not open_hands:
            turn = replace(turn, events=tuple(event.seen_by(seat) for event in turn.events))
        if turn.events:
            log.append(Entry(told(game, turn, names), turn.seat, turn.number > last_round))
        if turn.number > max(0, last_round):
            recent += turn.events
            if turn.finished:
                last_turns.append(turn)
    open_views = tuple(game.view(timeline.state, each) for each in range(len(names))) if open_hands else ()
    return Scene(view, names, tuple(log), recent, tuple(last_turns), open_views=open_views)


def told(game: AnyGame, turn: Turn, names: Sequence[str]) -> str:
    return folded(game.retell(turn.events) if turn.finished else turn.events, turn.seat, names)
