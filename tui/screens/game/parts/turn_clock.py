"""Shows how long is left of a turn, and warns. The server keeps the time: this only reads it."""

from math import ceil

from textual.timer import Timer

from .....play.table.clock import Clock
from .....play.table.runner import TableRunner
from .....play.turn_times import HOUR, MINUTE, time_left
from .....styles.inks import BOLD, DIM, WARNING
from ....session import Session
from ....widgets.canvas import Line, Span
from .part import Part


class TurnClock(Part):
    def __init__(self, session: Session, runner: TableRunner, clock: Clock) -> None:
        super().__init__(session, runner)
        self._clock = clock
        self._warned_of: int | None = None  # a turn, whose deadline a pause may move
        self._tick: Timer | None = None

    def reload(self) -> None:
        self.runner.presence.read_the_clock()

    def amend_status(self, status: Line) -> Line:
        """Add the time left at the end, which the title bar cuts last."""
        time = self._read_the_clock()
        return [*status, (" · ", DIM), time] if time else status

    def _read_the_clock(self) -> Span | None:
        """Say what is left, set a timer for the next reading, and ring if time is short."""
        presence = self.runner.presence
        if self._tick:
            self._tick.stop()
        if (reading := presence.time_left(self._clock.time())) is None:
            return None
        state, left = reading
        if state in ("paused", "stopped"):
            return "Paused" if state == "paused" else "Clock stopped", DIM
        if state == "running" and left > 0:
            step = _step(left)
            self._tick = self.set_timer(left % step or step, self._show_the_time)
            left = ceil(left / step) * step
        if presence.must_hurry(left):
            self._ring_once()
            return f"Hurry! {time_left(left)} left", WARNING
        return f"{time_left(left)} left", BOLD if self.table.turn in self.table.people else DIM

    def _show_the_time(self) -> None:
        self.post_message(self.StatusChanged())

    def _ring_once(self) -> None:
        turn = self.table.view(None).turns_played
        if self._warned_of != turn and self.session.client.settings.values.bell != "off":
            self._warned_of = turn
            self.app.bell()  # pyright: ignore[reportUnknownMemberType]


def _step(seconds_left: float) -> int:
    """Every player's every tick is drawn and sent, so only the last minute is counted in seconds."""
    if seconds_left > HOUR:
        return MINUTE
    return 5 if seconds_left > MINUTE else 1
