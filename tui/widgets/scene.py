"""All that a board is told: one seat's view of one step, and the log that leads to it."""

from collections.abc import Sequence
from typing import Any, Generic, NamedTuple

from msgspec import Struct

from ...core.events import Events
from ...core.game import Move, V
from ...core.timeline import Timeline
from .canvas import Line


class Entry(NamedTuple):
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


def scene_of(timeline: Timeline, seat: int | None, names: tuple[str, ...]) -> Scene[Any]:
    game, steps = timeline.game, timeline.played
    view = game.view(timeline.state, seat)
    since = view.turns_played - max(1, len(names) - 1)
    first_recent = len(steps)
    while first_recent > 1 and game.view(steps[first_recent - 2].state, None).turns_played >= since:
        first_recent -= 1
    seen = [
        (number >= first_recent, event.seen_by(seat))
        for number, step in enumerate(steps)
        for event in step.events
    ]
    log = tuple(
        Entry(event.sentence(names), event.words[0] if isinstance(event.words[0], int) else None, recent)
        for recent, event in seen
    )
    return Scene(view, names, log, tuple(event for recent, event in seen if recent))
