"""A list to pick from, whose rows may each have a value to turn left and right.

Textual's OptionList marks its cursor by colour alone, and has no such values.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from textual import events
from textual.geometry import Size
from textual.message import Message
from textual.reactive import var

from ..keys.bindings import bindings
from .canvas import Canvas, Line, fit
from .panel import Clicked, Panel

LABEL_WIDTH = 14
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

    class Picked(Message):
        def __init__(self, key: Any) -> None:
            super().__init__()
            self.key = key

    class Turned(Message):
        def __init__(self, key: Any, by: int) -> None:
            super().__init__()
            self.key, self.by = key, by

    label_width = LABEL_WIDTH
    _top = _rows = 0

    @property
    def current(self) -> Choice | None:
        return self.model[min(self.cursor, len(self.model) - 1)] if self.model else None

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return sum(1 + (choice.more is not None) for choice in self.model or ())

    def watch_model(self) -> None:
        self._go_to(self.cursor)
        self.redraw()
        if self._rows != len(self.model or ()):
            self._rows = len(self.model or ())
            self.refresh(layout=True)

    def watch_cursor(self) -> None:
        self.redraw()

    def draw(self, canvas: Canvas, model: Sequence[Choice]) -> None:
        tall = 1 + any(choice.more is not None for choice in model)
        room = max(1, canvas.height // tall)
        self._top = max(0, min(self._top, self.cursor, len(model) - room), self.cursor - room + 1)
        for row, choice in enumerate(model[self._top : self._top + room]):
            y, index = row * tall, self._top + row
            here = index == self.cursor
            canvas.clickable(0, y, canvas.width, tall, (index, 0))
            label = fit(choice.label, self.label_width) if choice.detail or choice.value else choice.label
            x = canvas.write(0, y, f"{'►' if here else ' '} {label} ", "cursor" if here else "")
            if choice.value is not None:
                arrows = "cursor" if here else "faint"
                canvas.clickable(x, y, 2, 1, (index, -1))
                x = canvas.line(
                    x, y, [("◄ ", arrows), (fit(choice.value, VALUE_WIDTH), "bold" * here), (" ►", arrows)]
                )
                canvas.clickable(x - VALUE_WIDTH - 2, y, VALUE_WIDTH + 2, 1, (index, 1))
            canvas.cut_line(x, y, choice.detail)
            canvas.cut_line(2, y + 1, choice.more or ())
        if self._top:
            canvas.right(0, [(" ▲", "dim")])
        if self._top + room < len(model):
            canvas.right(canvas.height - 1, [(" ▼", "dim")])

    def on_clicked(self, event: Clicked) -> None:
        match event.target:
            case (int(index), int(turn)):
                event.stop()
                self.cursor = index
                self._turn(turn) if turn else self.action_select()
            case _:
                pass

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
        self._turn(-1)

    def action_right(self) -> None:
        self._turn(1)

    def action_select(self) -> None:
        if self.current:
            self.post_message(self.Picked(self.current.key))

    def _go_to(self, index: int) -> None:
        self.cursor = max(0, min(index, len(self.model or ()) - 1))

    def _turn(self, by: int) -> None:
        if self.current and self.current.value is not None:
            self.post_message(self.Turned(self.current.key, by))


def cycle(options: Sequence[Any], current: Any, by: int) -> Any:
    """The option `by` places on from the current one, going round."""
    return options[(options.index(current) + by) % len(options)] if current in options else options[0]
