"""Keeps a shared table's clock, and calls a stand-in for whoever is out of time or has gone."""

from collections.abc import Collection
from math import inf

from msgspec.structs import replace

from ...saves.hosted import clocks
from ...saves.hosted.clocks import Deadline
from ..table.attendance import AWAY_SECONDS, is_paused
from ..table.table import Table


class Timekeeper:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._away_since: dict[int, float] = {}  # by seat
        self._grace: float = AWAY_SECONDS  # how much more of this turn may be given back
        self._ran_out_at: int | None = None  # the game's step
        self.deadline = clocks.deadline(table.store.database, table.saved.id)

    def give_back(self, seconds: float, now: float) -> None:
        """Add the length of a pause to each absent player's minute, and to the deadline.

        `clocks.give_back` has done the same to the stored deadline.
        """
        self._away_since = {seat: min(since + seconds, now) for seat, since in self._away_since.items()}
        if self.deadline:
            due = min(self.deadline.due + seconds, now + self._table.saved.turn_seconds)
            self.deadline = replace(self.deadline, due=due)

    def check(self, present: Collection[int], now: float) -> float:
        """Do whatever is due, and return when something next may be."""
        table, saved = self._table, self._table.saved
        if table.turn is None or is_paused(saved, present):
            self._away_since.clear()
            self._ran_out_at = None
            self._set(None)
            return inf
        self._set(self._this_turns_deadline(table.turn, now))
        if saved.live:
            self._note_absences(present, now)
        limits = {seat: since + AWAY_SECONDS for seat, since in self._away_since.items()}
        if self.deadline and not table.bot_to_move:
            # A dropped link stops the clock, for a while.
            grace = self._grace if table.turn in self._away_since else 0
            limits[table.turn] = min(limits.get(table.turn, inf), self.deadline.due + grace)
        for seat, limit in limits.items():
            if limit <= now:
                if self.deadline and seat == table.turn and self.deadline.due <= now:
                    self._ran_out_at = saved.cursor
                table.call_stand_in(seat)
                return self.check(present, now)
        return min(limits.values(), default=inf)

    def _this_turns_deadline(self, seat: int, now: float) -> Deadline | None:
        table, old = self._table, self.deadline
        # Taking the seat straight back must not buy a new clock, or one player could stall for ever.
        if table.saved.cursor == self._ran_out_at:
            return old
        stand_in_has_moved, self._ran_out_at = self._ran_out_at is not None, None
        if table.bot_to_move:
            return None
        turns_played: int = table.view(None).turns_played
        if old and (old.turns_played, old.seat) == (turns_played, seat) and not stand_in_has_moved:
            return old
        self._grace = AWAY_SECONDS
        return Deadline(turns_played, seat, now + table.saved.turn_seconds)

    def _note_absences(self, present: Collection[int], now: float) -> None:
        saved, away = self._table.saved, dict[int, float]()
        for seat in self._table.playing:
            if saved.seats[seat].player not in present and not saved.seats[seat].stand_in:
                away[seat] = self._away_since.get(seat, now)
        if (
            (old := self.deadline)
            and old.seat in self._away_since.keys() - away
            and not self._table.bot_to_move
        ):
            lost = min(now - self._away_since[old.seat], self._grace)
            self._set(replace(old, due=min(old.due + lost, now + saved.turn_seconds)))
            self._grace -= lost
        self._away_since = away

    def _set(self, deadline: Deadline | None) -> None:
        if deadline != self.deadline:
            clocks.set_deadline(self._table.store.database, self._table.saved.id, deadline)
            self.deadline = deadline
