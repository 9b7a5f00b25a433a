"""A game's events, gathered into turns, and each turn folded into a sentence."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from .description import said
from .events import Events, fold
from .timeline import Timeline


class Turn(Struct, frozen=True):
    number: int  # from 1; the setup is 0
    seat: int | None
    events: Events
    finished: bool
    after: Any = None  # what a spectator saw as it ended


SETUP = Turn(0, None, (), finished=False)


def turns(timeline: Timeline, skipped: int = 0, under_way: Turn = SETUP) -> Iterator[Turn]:
    """The setup, then each turn so far. The last may have no events yet.

    To go on from an earlier call, give the number of steps that it covered, and its last turn.
    """
    number, seat, events = under_way.number, under_way.seat, under_way.events
    for step in timeline.played[skipped:]:
        view = timeline.game.view(step.state, None)
        events += step.events
        if view.turns_played < number and view.turn is not None:
            continue
        # A card that is dealt to the next player as a turn ends belongs to their turn.
        theirs = [n for n, event in enumerate(events) if event.secret_of == view.turn]
        cut = theirs[0] if theirs and view.turn not in (None, seat) else len(events)
        yield Turn(number, seat, events[:cut], finished=True, after=view)
        number, seat, events = view.turns_played + 1, view.turn, events[cut:]
    yield Turn(number, seat, events, finished=False)


def seen_turns(timeline: Timeline, viewer: int | None, *, open_hands: bool = False) -> list[Turn]:
    if open_hands:
        return [*turns(timeline)]
    return [replace(each, events=tuple(e.seen_by(viewer) for e in each.events)) for each in turns(timeline)]


def in_full(timeline: Timeline, turn: Turn, names: Sequence[str]) -> str:
    return folded(timeline.game.retell(turn.events) if turn.finished else turn.events, turn.seat, names)


def folded(events: Events, seat: int | None, names: Sequence[str]) -> str:
    return said(fold(events, seat), names)
