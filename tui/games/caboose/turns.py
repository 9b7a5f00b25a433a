"""What the last round's turns did, which the board keeps marked."""

from typing import NamedTuple

from ....core.events import Events
from ....core.games.caboose.event_kinds import EventKind

PENALTIES = (EventKind.PENALTY, EventKind.CANCEL, EventKind.BROKEN)


class Turn(NamedTuple):
    seat: int
    dice: tuple[int, ...]  # none for a pass
    penalties: tuple[str, ...] = ()  # each one's kind of event, in the order taken

    @property
    def derailed(self) -> bool:
        return bool(self.dice) and any(kind != EventKind.BROKEN for kind in self.penalties)

    @property
    def pairs(self) -> int:
        return self.penalties.count(EventKind.CANCEL)


def turns_in(events: Events) -> list[Turn]:
    """The turns that these events finish, oldest first."""
    turns: list[Turn] = []
    for event in events:
        if event.kind in (EventKind.ROLL, EventKind.PASS):
            turns.append(Turn(int(event.words[0]), event.figures))
        elif event.kind in PENALTIES:
            turns[-1] = turns[-1]._replace(penalties=(*turns[-1].penalties, event.kind))
    return turns
