"""A list to pick from, whose rows may each have a value to cycle left and right.

Textual's OptionList marks its cursor by colour alone, and has no such values.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from rich.cells import cell_len
from textual import events
from textual.geometry import Size
from textual.message import Message
from textual.reactive import var

from ...styles.inks import BOLD, CURSOR, DIM, FAINT, PLAIN
from ..keys.bindings import bindings
from .canvas import Canvas, Line, fit
from .panel import Clicked, Panel
from .paragraphs import clipped

VALUE_WIDTH = 24


class Choice(NamedTuple):
    key: Any
    label: str
    detail: Line = ()
    value: str | None = None
    more: Line | None = None  # a second line


class Choices(Panel[Sequence[Choice]], can_focus=True):
    BINDINGS = bindings("up down left right select earlier later first last")
    cursor = var(0, init=False)

    @dataclass
    class Picked(Message):
        key: Any

    @dataclass
    class Cycled(Message):
        key: Any
        by: int

    class Highlighted(Message):
        """The cursor is on another row."""

    label_width = 0  # at least
    _top = _rows = 0

    @property
    def current(self) -> Choice | None:
        return self.model[min(self.cursor, len(self.model) - 1)] if self.model else None

    def refill(self, rows: Sequence[Choice], *, if_gone: int = 0) -> None:
        """Show other rows, and keep the cursor on the one that it was on."""
        was = self.current and self.current.key
        self.model = rows
        self._go_to(next((index for index, row in enumerate(rows) if row.key == was), if_gone))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return sum(1 if choice.more is None else 2 for choice in self.model or ())

    def watch_model(self) -> None:
        self._go_to(self.cursor)
        self.redraw()
        if self._rows != len(self.model or ()):
            self._rows = len(self.model or ())
            self.refresh(layout=True)

    def watch_cursor(self) -> None:
        self.redraw()
        self.post_message(self.Highlighted())

    def spacing(self, height: int, rows: int, tall: int) -> tuple[int, int]:
        """Where the first row goes, and how far apart the rows are."""
        return 0, tall

    def draw(self, canvas: Canvas, model: Sequence[Choice]) -> None:
        tall = 2 if any(choice.more is not None for choice in model) else 1
        room = max(1, canvas.height // tall)
        self._top = max(0, min(self._top, self.cursor, len(model) - room), self.cursor - room + 1)
        top, pitch = self.spacing(canvas.height, len(model), tall)
        labels = max(
            [self.label_width, *(cell_len(each.label) for each in model if each.detail or each.value)]
        )
        for row, choice in enumerate(model[self._top : self._top + room]):
            y, index = top + row * pitch, self._top + row
            here = index == self.cursor
            canvas.clickable(0, y, canvas.width, tall, (index, 0))
            if here:
                canvas.put_cursor(0, y)
            label = fit(choice.label, labels) if choice.detail or choice.value else choice.label
            x = canvas.write(0, y, f"{'►' if here else ' '} {label} ", CURSOR if here else PLAIN)
            if choice.value is not None:
                arrows = CURSOR if here else FAINT
                canvas.clickable(x, y, 2, 1, (index, -1))
                x = canvas.line(
                    x,
                    y,
                    [
                        ("◄ ", arrows),
                        (fit(choice.value, VALUE_WIDTH), BOLD if here else PLAIN),
                        (" ►", arrows),
                    ],
                )
                canvas.clickable(x - VALUE_WIDTH - 2, y, VALUE_WIDTH + 2, 1, (index, 1))
            canvas.line(x, y, clipped(choice.detail, max(2, canvas.width - x)) if choice.detail else ())
            canvas.line(2, y + 1, clipped(choice.more or (), canvas.width - 2))
        if self._top:
            canvas.right(0, [(" ▲", DIM)])
        if self._top + room < len(model):
            canvas.right(canvas.height - 1, [(" ▼", DIM)])

    def on_clicked(self, event: Clicked) -> None:
        event.stop()
        self.cursor, by = event.target
        if by:
            self._cycle(by)
        else:
            self.action_select()

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._go_to(self.cursor + 1)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._go_to(self.cursor - 1)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("left", "right"):
            return any(choice.value is not None for choice in self.model or ())
        return bool(self.model)

    def action_up(self) -> None:
        self.cursor = (self.cursor - 1) % len(self.model or ())

    def action_down(self) -> None:
        self.cursor = (self.cursor + 1) % len(self.model or ())

    def action_earlier(self) -> None:
        self._go_to(self.cursor - self.size.height // 2)

    def action_later(self) -> None:
        self._go_to(self.cursor + self.size.height // 2)

    def action_first(self) -> None:
        self._go_to(0)

    def action_last(self) -> None:
        self._go_to(len(self.model or ()))

    def action_left(self) -> None:
        self._cycle(-1)

    def action_right(self) -> None:
        self._cycle(1)

    def action_select(self) -> None:
        if self.current:
            self.post_message(self.Picked(self.current.key))

    def _go_to(self, index: int) -> None:
        self.cursor = max(0, min(index, len(self.model or ()) - 1))

    def _cycle(self, by: int) -> None:
        if self.current and self.current.value is not None:
            self.post_message(self.Cycled(self.current.key, by))


class Form(Choices):
    """Choices that spread out over the height that they are given."""

    def spacing(self, height: int, rows: int, tall: int) -> tuple[int, int]:
        pitch = max(tall, min(2 * tall, height // max(1, rows)))
        return max(0, (height - (rows - 1) * pitch - tall) // 2), pitch


def cycle(options: Sequence[Any], current: Any, by: int) -> Any:
    """The option `by` places on from the current one, going round."""
    return options[(options.index(current) + by) % len(options)] if current in options else options[0]
