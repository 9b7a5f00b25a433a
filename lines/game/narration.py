"""Saying what has happened in a game, each thing once."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from msgspec.structs import replace

from ...core.description import said
from ...core.events import Events
from ...core.log import Turn, folded, turns
from ...core.timeline import Timeline


def seen_turns(timeline: Timeline, viewer: int | None, *, open_hands: bool = False) -> list[Turn]:
    if open_hands:
        return [*turns(timeline)]
    return [replace(each, events=tuple(e.seen_by(viewer) for e in each.events)) for each in turns(timeline)]


def in_full(timeline: Timeline, turn: Turn, names: Sequence[str]) -> str:
    return folded(timeline.game.retell(turn.events) if turn.finished else turn.events, turn.seat, names)


class Narration:
    """A player's own turn is told step by step, and anybody else's briefly, once it is over."""

    def __init__(self) -> None:
        self._turn = self._events = 0  # how far the telling has got
        self._foretold = 0  # so many of the next events were told by the choice that made them

    def take_as_foretold(self, events: Events) -> None:
        """Leave out what a choice said that it would do. It cannot have told of chance, or what followed."""
        self._foretold = len([*takewhile(lambda event: not event.reveals, events)])

    def skip_to(self, seen: Sequence[Turn], back: int = 0) -> None:
        """Take everything as told, but for the last few turns."""
        self._turn, self._events = (
            (max(0, len(seen) - back), 0) if back else (len(seen) - 1, len(seen[-1].events))
        )

    def news(
        self, timeline: Timeline, seen: Sequence[Turn], own: Sequence[int], names: Sequence[str]
    ) -> Iterator[str]:
        if (len(seen) - 1, len(seen[-1].events)) < (self._turn, self._events):
            self.skip_to(seen)  # a step was taken back
        for turn in seen[self._turn :]:
            foretold, self._foretold = self._foretold, 0
            events = turn.events[self._events :]
            if turn.seat is None or turn.seat in own:
                # What names no player, such as that the end is near, is news all the same.
                news = [each for each in events[:foretold] if all(isinstance(w, str) for w in each.words)]
                events = (*news, *events[foretold:])
                # Retelling is for a turn that is over, and might leave out what has only just turned up.
                revealing = any(event.reveals for event in events)
                yield folded(events if revealing else timeline.game.retell(events), turn.seat, names)
                self._events = len(turn.events)
            elif turn.finished and events:
                yield said(timeline.game.recap(turn.events, turn.seat, turn.after), names)
            if turn.finished:
                self._turn, self._events = self._turn + 1, 0
