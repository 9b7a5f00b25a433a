"""One shared table, as the server runs it: a runner for its bots, and a timekeeper for its people."""

from collections.abc import Callable, Iterable, Sequence
from math import inf

from ...core.game import GameFault
from ...play.link import OnlinePlayer
from ...play.outside.folder import BotFolder
from ...play.shared.timekeeper import Timekeeper
from ...play.table.attendance import is_paused
from ...play.table.clock import Clock
from ...play.table.pace import PACES, seconds_a_step
from ...play.table.runner import TableRunner
from ...play.table.table import Table
from ...saves.home import Home
from ...saves.hosted import halts
from ...saves.seats import Seat

# Tells those at a table, or at none, and these players wherever they are, to look at the store.
Tell = Callable[[int | None, tuple[int, ...]], object]


class HostedTable:
    def __init__(self, table: Table, home: Home, clock: Clock, tell: Tell) -> None:
        self._pace = 0.0
        self.table = table
        self.runner = TableRunner(
            table, clock, home.cache, lambda: self._pace, bots=BotFolder.of_server(home)
        )
        self.timekeeper = Timekeeper(table)
        self.check_at = inf
        self.idle = False  # nothing will happen here until a deadline, or until somebody comes
        self._tell = tell
        self._stage: object = None
        self._turn: int | None = None
        self._revision, self._deadline = table.saved.revision, self.timekeeper.deadline

    def catch_up(self) -> None:
        told = self._revision == self.table.saved.revision
        if self.table.catch_up():
            self.runner.wake()
            if told:  # whoever made the change has told the table
                self._revision = self.table.saved.revision

    def check(self, online: Sequence[OnlinePlayer], now: float) -> None:
        """Follow whatever has changed: the game, who is here, or the time."""
        table, runner = self.table, self.runner
        if isinstance(runner.failure, GameFault):
            self._announce_halt()
            raise runner.failure
        here = [each for each in online if each.table == table.saved.id]
        present, revision = {each.player for each in here}, table.saved.revision
        try:
            self.check_at = self.timekeeper.check(present, now)
        finally:
            if table.saved.revision != revision:
                runner.wake()
            self._announce_changes(is_paused(table.saved, present))
        saved = table.saved
        # Stand-ins play for the sake of those who have stayed.
        held = table.turn is not None and saved.seats[table.turn].stand_in and is_paused(saved, present)
        if held:
            runner.hold(self)
        else:
            runner.release(self)
        self._keep_pace([each for each in here if saved.seats_of(each.player)] or here)
        self.idle = not here and (held or not table.bot_to_move)

    def announce_deletion(self) -> None:
        self._tell(self.table.saved.id, _players_of(self.table.saved.seats))

    def _announce_halt(self) -> None:
        """Tell the table that a fault has stopped it. That is once, though every beat tries again."""
        database, saved = self.table.store.database, self.table.saved
        if not halts.is_halted(database, saved.id, saved.cursor):
            halts.note_halt(database, saved.id, saved.cursor)
            self._tell(saved.id, ())

    def _keep_pace(self, audience: Sequence[OnlinePlayer]) -> None:
        """Bots play as slowly as the slowest of the audience likes."""
        pace = max((each.pace for each in audience), key=PACES.__getitem__, default="instant")
        self._pace = seconds_a_step(pace, remote=True)
        if self._pace:
            self.runner.skipping.clear()
        else:
            self.runner.skipping.set()

    def _announce_changes(self, paused: bool) -> None:
        """Tell the table, and whichever players it concerns, what has changed since the last check."""
        saved, deadline = self.table.saved, self.timekeeper.deadline
        stage = saved.finished, paused, [(seat.kind, seat.bot, seat.kept_for) for seat in saved.seats]
        concerned: list[Seat] = []
        if stage != self._stage:
            concerned = list(saved.seats)
            if self._stage is not None:
                self._tell(None, ())
        elif saved.turn != self._turn:
            concerned = [saved.seats[seat] for seat in (self._turn, saved.turn) if seat is not None]
        players = _players_of(concerned)
        if players or (saved.revision, deadline) != (self._revision, self._deadline):
            self._tell(saved.id, players)
        self._stage, self._turn, self._revision, self._deadline = stage, saved.turn, saved.revision, deadline


def _players_of(seats: Iterable[Seat]) -> tuple[int, ...]:
    """The players who have these seats, or are invited to them."""
    return tuple(filter(None, (seat.player if seat.is_person else seat.kept_for for seat in seats)))
