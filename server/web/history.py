"""What has happened at a table, as one viewer saw it: the lines of its log, and how the board last looked."""

from collections import deque
from typing import NamedTuple

from msgspec.structs import replace

from ...core.description import Phrase
from ...core.events import fold
from ...core.log import SETUP, Turn, seen_turns, turns
from ...core.timeline import Step
from ...play.table.table import Table
from .board import Scene, looks_in


class LogLine(NamedTuple):
    seat: int | None
    words: Phrase


def every_turn(table: Table, viewer: int | None) -> list[LogLine]:
    seen = seen_turns(table.timeline, viewer, open_hands=table.saved.open_hands)
    lines = (_in_full(table, turn) for turn in seen)
    return [] if table.saved.waiting else [line for line in lines if line.words]


class History:
    """It is added to as the game goes on, since even a round is slow to tell afresh."""

    def __init__(self, table: Table, viewer: int | None) -> None:
        self._table, self.viewer = table, viewer
        self._finished = deque[LogLine](maxlen=len(table.saved.seats))
        self._under_way, self._told, self._last_told = SETUP, 0, table.timeline.steps[0]
        self._looks: tuple[Step | None, set[int]] = None, set()  # of the items after a step

    def last_round(self) -> list[LogLine]:
        """Each seat's last turn in a few words, and then the turn so far."""
        table, played = self._table, self._table.timeline.played
        if not 0 < self._told <= len(played) or played[self._told - 1] is not self._last_told:
            self._finished.clear()
            self._under_way, self._told = SETUP, self._before_the_last_round()
        *finished, self._under_way = turns(table.timeline, self._told, self._under_way)
        self._told, self._last_told = len(played), played[-1]
        self._finished += map(self._line, finished[-len(table.saved.seats) :])
        return [line for line in (*self._finished, self._line(self._under_way)) if line.words]

    def old_looks(self, scene: Scene) -> set[int] | None:
        """How the items looked after the viewer's last move. None if nobody has moved since."""
        game, played, viewer = self._table.game, self._table.timeline.played, self.viewer
        if viewer is None or (own := next((s for s in reversed(played) if s.seat == viewer), None)) is None:
            return None
        if own is played[-1]:
            if not scene.acts:
                self._looks = own, looks_in(scene.description)
            return None
        if self._looks[0] is not own:
            self._looks = own, looks_in(game.describe(game.view(own.state, viewer)))
        return self._looks[1]

    def _before_the_last_round(self) -> int:
        table, played = self._table, self._table.timeline.played
        wanted, first = table.view(None).turns_played - len(table.saved.seats), len(played) - 1
        while first and table.game.view(played[first].state, None).turns_played >= wanted:
            first -= 1
        return first

    def _line(self, turn: Turn) -> LogLine:
        if not self._table.saved.open_hands:
            turn = replace(turn, events=tuple(event.seen_by(self.viewer) for event in turn.events))
        if turn.finished and turn.seat is not None:
            return LogLine(turn.seat, self._table.game.recap(turn.events, turn.seat, turn.after))
        return _in_full(self._table, turn)


def _in_full(table: Table, turn: Turn) -> LogLine:
    return LogLine(
        turn.seat, fold(table.game.retell(turn.events) if turn.finished else turn.events, turn.seat)
    )
