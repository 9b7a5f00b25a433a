"""A line to type in."""

from textual import events
from textual.widgets import Input

from .panel import unscrolled_size


class TextField(Input):
    virtual_size = unscrolled_size()  # or each letter would lay out the screen

    def watch_has_focus(self, _has_focus: bool) -> None:
        """No style depends on it, and Textual would restyle the field."""

    def on_mount(self) -> None:
        self.cursor_blink = False  # an idle screen sends nothing

    def on_paste(self, event: events.Paste) -> None:
        """Take as much as fits. Textual keeps only the first line, and none of it if that is too long."""
        event.prevent_default().stop()
        text, (start, end) = " ".join(event.text.splitlines()), sorted(self.selection)
        if self.max_length:
            text = text[: max(0, self.max_length - len(self.value) + end - start)]
        self.replace(text, start, end)
