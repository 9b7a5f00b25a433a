"""A game's events, gathered into turns, and each turn folded into a sentence."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec import Struct

from .events import Events
from .timeline import Timeline
from .wording import listed, times


class Turn(Struct, frozen=True):
    number: int  # from 1; the setup is 0
    seat: int | None
    events: Events
    finished: bool


def turns(timeline: Timeline) -> Iterator[Turn]:
    """The setup, then each turn so far. The last may have no events yet."""
    number, seat, events = 0, None, ()
    for step in timeline.played:
        view = timeline.game.view(step.state, None)
        events += step.events
        if view.turns_played < number and view.turn is not None:
            continue
        # A card that is dealt to the next player as a turn ends belongs to their turn.
        theirs = [n for n, event in enumerate(events) if event.secret_of == view.turn]
        cut = theirs[0] if theirs and view.turn not in (None, seat) else len(events)
        yield Turn(number, seat, events[:cut], finished=True)
        number, seat, events = view.turns_played + 1, view.turn, events[cut:]
    yield Turn(number, seat, events, finished=False)


def folded(events: Events, seat: int | None, names: Sequence[str]) -> str:
    """Say all that this seat did in one sentence, and then whatever else happened."""
    own = [event.sentence(names) for event in events if event.words[0] == seat]
    others = [event.sentence(names) for event in events if event.words[0] != seat]
    if seat is None or not own:
        return " ".join(others)
    # An event that begins with a seat is a name, a clause and a stop.
    clauses = [sentence.removeprefix(names[seat]).strip(" .!") for sentence in own]
    clauses = [times(clause, len(list(run))) for clause, run in groupby(clauses)]
    compound = any("," in clause or " and " in clause for clause in clauses)
    story = "; ".join(clauses) if compound else listed(clauses)
    return " ".join([f"{names[seat]} {story}{'!' if own[-1].endswith('!') else '.'}", *others])
