"""Saying what has happened in a game, each thing once."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from ...core.description import Choice, Phrase, said
from ...core.events import Events
from ...core.log import Turn, folded
from ...core.timeline import Timeline


def foretold(choice: Choice, seat: int, events: Events) -> set[int]:
    """The indexes of the events that only repeat the choice's label.

    Chance, whatever follows it, and events about other players or about no player are never among them.
    """

    def seats_in(words: Phrase) -> set[int]:
        return {word for word in words if isinstance(word, int)}

    named = {seat} | seats_in((*choice.label, *choice.effect))
    certain = takewhile(lambda event: not event.reveals, events)
    return {n for n, event in enumerate(certain) if (seats := seats_in(event.words)) and seats <= named}


class Narration:
    """Tells what is new: a player's own turn step by step, and anybody else's briefly, once it is over."""

    def __init__(self) -> None:
        self._turn = self._events = 0  # how far the telling has got
        self._unsaid = set[int]()  # places among the next events

    def leave_out(self, places: set[int]) -> None:
        self._unsaid = places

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
            unsaid, self._unsaid = self._unsaid, set[int]()
            events = turn.events[self._events :]
            if turn.seat is None or turn.seat in own:
                events = tuple(event for place, event in enumerate(events) if place not in unsaid)
                # Retelling is for a turn that is over, and might leave out what has only just turned up.
                revealing = any(event.reveals for event in events)
                yield folded(events if revealing else timeline.game.retell(events), turn.seat, names)
                self._events = len(turn.events)
            elif turn.finished and events:
                yield said(timeline.game.recap(turn.events, turn.seat, turn.after), names)
            if turn.finished:
                self._turn, self._events = self._turn + 1, 0
