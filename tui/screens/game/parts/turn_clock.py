"""Shows how long is left of a turn, and warns. The server keeps the time: this only reads it."""

from math import ceil

from textual.timer import Timer

from .....play.shared.attendance import is_paused
from .....play.table.clock import Clock
from .....play.table.runner import TableRunner
from .....play.turn_times import HOUR, MINUTE, time_left
from .....saves.hosted import clocks
from .....styles.inks import BOLD, DIM, WARNING
from ....widgets.canvas import Line, Span
from .part import Part

WARNS_AT = 0.25  # of a turn


class TurnClock(Part):
    def __init__(self, runner: TableRunner, clock: Clock) -> None:
        super().__init__(runner)
        self._clock = clock
        self._deadline: clocks.Deadline | None = None
        self._warned_of: clocks.Deadline | None = None
        self._tick: Timer | None = None

    def reload(self) -> None:
        self._deadline = clocks.deadline(self.table.store.database, self.table.saved.id)

    def amend_status(self, status: Line) -> Line:
        """At the end, which is the last to be cut."""
        face = self._face()
        return [*status, (" · ", DIM), face] if face else status

    def _face(self) -> Span | None:
        table, saved, deadline = self.table, self.table.saved, self._deadline
        if self._tick:
            self._tick.stop()
        if table.turn is None or table.bot_to_move:
            return None
        if is_paused(saved, self.runner.session.players_at(saved.id)):
            return "Paused", DIM
        if saved.live and table.turn in self.runner.presence.away:
            return "Clock stopped", DIM
        left: float = saved.turn_seconds  # until the server has set this turn's deadline
        if deadline and (deadline.turns_played, deadline.seat) == (table.view(None).turns_played, table.turn):
            left = min(left, deadline.due - self._clock.time())
            if left > 0:
                step = _step(left)
                self._tick = self.set_timer(left % step or step, self._show_the_time)
                left = ceil(left / step) * step
        mine, short = table.turn in table.people, left <= WARNS_AT * saved.turn_seconds
        if mine and short:
            self._ring_once()
            return f"Hurry! {time_left(left)} left", WARNING
        return f"{time_left(left)} left", BOLD if mine else DIM

    def _show_the_time(self) -> None:
        self.post_message(self.StatusChanged())

    def _ring_once(self) -> None:
        if self._warned_of != self._deadline and self.runner.session.settings.values.bell != "off":
            self._warned_of = self._deadline
            self.app.bell()  # pyright: ignore[reportUnknownMemberType]


def _step(seconds_left: float) -> int:
    """Every player's every tick is drawn and sent, so only the last minute is counted in seconds."""
    if seconds_left > HOUR:
        return MINUTE
    return 5 if seconds_left > MINUTE else 1
