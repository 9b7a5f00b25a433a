"""A board's animations. They only show a change: the game has already moved on."""

from collections.abc import Callable
from typing import Generic

from msgspec import Struct
from msgspec.structs import replace
from textual.timer import Timer
from textual.widget import Widget

from ...core.base import V
from ...core.events import Events
from .scene import Scene

SECONDS_A_FRAME = 0.065
MOST_FRAMES = 12  # which ends before a bot's next step, at the normal pace


class Frame(Struct, Generic[V], frozen=True):
    """One moment on the way from an earlier scene to the board's own."""

    before: Scene[V]
    events: Events
    number: int  # from 0
    count: int

    @property
    def progress(self) -> float:
        """Between 0 and 1. An animation of one frame shows its middle."""
        return (self.number + 0.5) / self.count


class Motion(Generic[V]):
    """Steps through an animation's frames. No timer runs between animations."""

    def __init__(self, owner: Widget, on_frame: Callable[[], None]) -> None:
        """`on_frame` is called for each frame after the first, and once more at rest."""
        self._owner, self._on_frame = owner, on_frame
        self._timer: Timer | None = None
        self.frame: Frame[V] | None = None

    def start(self, before: Scene[V], events: Events, frames: int) -> None:
        """Take the place of any animation that is running. With no frames, that only stops it."""
        self._show(Frame(before, events, 0, min(frames, MOST_FRAMES)))

    def skip(self) -> None:
        if self.frame:
            self._show(None)
            self._on_frame()

    def _advance(self) -> None:
        self._timer = None
        if self.frame:
            self._show(replace(self.frame, number=self.frame.number + 1))
            self._on_frame()

    def _show(self, frame: Frame[V] | None) -> None:
        if self._timer:
            self._timer.stop()
        self.frame = frame if frame and frame.number < frame.count else None
        self._timer = self._owner.set_timer(SECONDS_A_FRAME, self._advance) if self.frame else None
