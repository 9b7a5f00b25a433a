"""A line to type in."""

from textual.widgets import Input


class TextField(Input):
    def on_mount(self) -> None:
        self.cursor_blink = False  # an idle screen sends nothing
