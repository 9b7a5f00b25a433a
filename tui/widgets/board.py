"""What every game's board has in common."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from textual.app import ComposeResult
from textual.message import Message
from textual.reactive import var
from textual.widget import Widget

from ...core.base import Move, V
from ...core.events import Events
from ...core.game import AnyGame
from ...styles.inks import WARNING, Ink, seat_colour
from ..keys.bindings import FooterKey, bindings
from .bars import Prompt
from .canvas import Line, Span
from .log import LogPanel
from .motion import Frame, Motion
from .panel import Clicked, unscrolled_size
from .paragraphs import Paragraphs
from .scene import Scene

G = TypeVar("G", bound=AnyGame)

TIME_TO_ACT = 0.5  # seconds within which a key that ends an animation has also reached its action


class Board(Widget, Generic[G, V], can_focus=True):
    """Draws a scene, and turns keys and clicks into moves. It holds a cursor, and no rules."""

    BINDINGS = bindings("up down left right select")
    # Actions that only change what is shown, and so work when it is not the player's move.
    LOOKING: ClassVar[tuple[str, ...]] = ()
    # Whether an animation hides new dice or cards. A key then shows them, and makes no move.
    FRAMES_CONCEAL: ClassVar[bool] = False

    if TYPE_CHECKING:
        scene: Scene[V]
    else:
        scene = var(None, init=False, always_update=True)

    virtual_size = unscrolled_size()
    shown_keys = var[tuple[FooterKey, ...]]((), init=False)  # which the screen watches, for its footer

    @dataclass
    class MoveChosen(Message):
        move: Move
        then: tuple[Move, ...] = ()  # more moves that the same key makes

    @dataclass
    class Inspected(Message):
        subject: object

    def __init__(self, game: G, scene: Scene[V]) -> None:
        super().__init__()
        self.game = game
        self.note = Paragraphs(id="note", classes="box")
        self.log_panel = LogPanel(id="log", classes="box")
        self.prompt_line = Prompt()
        self._motion = Motion[V](self, self.repaint)
        self._revealed_at: float | None = None  # when the latest key or click showed what was hidden
        self._laid_out = False
        self.scene = scene

    # What each game's board provides.

    def panels(self) -> Iterable[Widget]:
        """Lay out the board, with `note` and `log_panel` somewhere in it."""
        raise NotImplementedError

    def reset_cursor(self) -> None:
        """Put the cursor on a sensible choice for a new position."""
        raise NotImplementedError

    def point_at(self, move: Any) -> None:
        """Put the cursor on a legal move."""
        raise NotImplementedError

    def paint(self) -> None:
        """Give each panel its model, from the scene, the cursor and any `frame`."""
        raise NotImplementedError

    def prompt(self) -> Line:
        """Say what to do next, while the player has moves."""
        raise NotImplementedError

    def footer_keys(self) -> list[FooterKey]:
        """List the keys that work now, the most useful first."""
        raise NotImplementedError

    def click(self, target: object) -> None:
        raise NotImplementedError

    def topic(self) -> str:
        """Name the heading in the rules that covers the step at hand."""
        raise NotImplementedError

    def under_cursor(self) -> object:
        """Give the id of the item, in the game's description, that the cursor is on."""
        raise NotImplementedError

    def more_footer_keys(self) -> list[FooterKey]:
        """List keys that matter less than undo and hints do."""
        return []

    def frames_for(self, events: Events) -> int:
        """Say how many frames these events deserve. The `motion` setting may allow fewer."""
        return 0

    # What they share.

    @property
    def view(self) -> V:
        return self.scene.view

    @property
    def frame(self) -> Frame[V] | None:
        """How far on an animation is, while one runs."""
        return self._motion.frame

    def compose(self) -> ComposeResult:
        yield from self.panels()
        yield self.prompt_line

    def on_mount(self) -> None:
        self._laid_out = True
        self.watch_scene(None, self.scene)

    def watch_has_focus(self, _has_focus: bool) -> None:
        """No style depends on it, and Textual would restyle and redraw every panel."""

    def watch_scene(self, old: Scene[V] | None, new: Scene[V]) -> None:
        if not self._laid_out:
            return
        if old is None or (old.view, bool(old.moves)) != (new.view, bool(new.moves)):
            self.reset_cursor()
            self._motion.start(old or new, new.latest, min(new.frames, self.frames_for(new.latest)))
        if new.marked is not None and new.marked in new.moves:
            self.point_at(new.marked)
        if new.note:
            self.note.set_title(new.note.title, new.note.keys)
            self.note.model = new.note.paragraphs
        self.set_class(new.note is not None, "with-note")
        if new.pointed_at != (old.pointed_at if old else ""):
            for panel in self.query(".box"):
                panel.set_class(panel.id == new.pointed_at, "pointed")
        self.repaint()

    def repaint(self) -> None:
        self.paint()
        scene, seat = self.scene, self.view.turn
        # The log would give away how an animation ends.
        self.log_panel.model = self.frame.before.log if self.frame else scene.log
        if seat is None:
            self.prompt_line.model = () if self.frame else scene.status  # and so would the winner's name
        elif scene.status:
            self.prompt_line.model = scene.status
        else:
            self.prompt_line.model = [name_tag(scene.names, seat), " ", *self.prompt()]
        self.shown_keys = tuple(self.footer_keys())

    def play(self, move: Move, *then: Move) -> None:
        if self.frame:  # as when the footer is clicked
            self.skip_animation()
        if self._revealed_at is None or time.monotonic() > self._revealed_at + TIME_TO_ACT:
            self.post_message(self.MoveChosen(move, then))

    def refuse(self, reason: str) -> None:
        self.prompt_line.model = [(reason, WARNING)]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.scene.live or action in self.LOOKING

    def on_clicked(self, event: Clicked) -> None:
        event.stop()
        self.skip_animation()
        if event.right_button or not self.scene.live:
            self.post_message(self.Inspected(event.target))
        else:
            self.click(event.target)

    def skip_animation(self) -> None:
        self._revealed_at = time.monotonic() if self.frame and self.FRAMES_CONCEAL else None
        self._motion.skip()


AnyBoard = Board[Any, Any]


def name_tag(names: Sequence[str], seat: int) -> Span:
    return f" {names[seat]} ", Ink(seat_colour(seat), bold=True, reverse=True)
