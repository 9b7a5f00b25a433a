"""The settings, changed live."""

from collections.abc import Iterable

from textual.widget import Widget

from ...core.game import BadInput
from ...play.values import CHOICES
from ...styles.inks import DIM, WARNING
from ...styles.themes import THEMES
from ..games.looks import cover_of
from ..keys.bindings import FooterKey
from ..session import Session
from ..widgets.board import name_tag
from ..widgets.canvas import Line
from ..widgets.choices import Choice, Choices, Form, cycle
from ..widgets.container import Container
from ..widgets.pictures.poster import Poster
from .base import BaseScreen
from .messages import OpenDialog, SettingsChanged, reporting_errors
from .name_dialog import NameDialog

ROWS = {
    "name": ("Name", "What games call you."),
    "theme": ("Theme", "Our dark, light and high-contrast themes come first, then Textual's."),
    "pace": ("Bot pace", "How long a bot lingers on each step. Any key skips the wait."),
    "motion": ("Motion", "Tumbling dice and a rolling caboose. Auto is brief over SSH."),
    "glyphs": ("Glyphs", "Choose ascii if lines look broken. Auto follows your locale."),
    "bell": ("Bell", "Rings on your turn. Auto rings only when other people are at the table."),
    "odds": ("Odds", "Show the chances of a roll before it is made."),
    "plain": ("Plain lines", "From the next start, play in lines of text, as for a screen reader."),
}


class SettingsScreen(BaseScreen):
    TITLE = "Settings"

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._form, self._preview = Form(), Poster()

    def body(self) -> Iterable[Widget]:
        yield Container(self._form, self._preview, classes="row form")

    def fit_the_window(self) -> None:
        super().fit_the_window()
        self._fill_in()

    def footer_keys(self) -> list[FooterKey]:
        return [
            ("up down", "Row"),
            ("select", "Rename") if self._form.cursor == 0 else ("left right", "Change"),
        ]

    def _fill_in(self) -> None:
        values = self.session.client.settings.values
        rows = [Choice(key, label, value=getattr(values, key)) for key, (label, _) in ROWS.items()]
        rows[0] = Choice("name", rows[0].label, [f"  {self.session.client.name}"])
        if self.has_class("-medium"):
            rows = [row._replace(more=[(ROWS[row.key][1], DIM)]) for row in rows]
        self._form.model = rows
        self.on_choices_highlighted()

    def on_choices_highlighted(self) -> None:
        self._advise([] if self.has_class("-medium") else [list(ROWS.values())[self._form.cursor][1]])

    def _advise(self, advice: Line) -> None:
        """Show it under a sample of how games will look."""
        session = self.session
        game = session.client.last_game
        names = session.client.name, "Normal bot"
        sample = [name_tag(names, 0), " v ", name_tag(names, 1)]
        where = "" if session.client.link else "Keys are remapped in settings.toml; the manual says how."
        self._preview.model = cover_of(game, pictures=session.pictures), [sample, [], advice, [(where, DIM)]]

    def on_choices_cycled(self, event: Choices.Cycled) -> None:
        themes = [*dict.fromkeys([*(theme.name for theme in THEMES), *self.app.available_themes])]
        current = getattr(self.session.client.settings.values, event.key)
        self._change(event.key, cycle(CHOICES.get(event.key, themes), current, event.by))

    def on_choices_picked(self, event: Choices.Picked) -> None:
        if event.key == "name":
            dialog = NameDialog("Your name", self.session.client.name)
            self.post_message(OpenDialog(dialog, self._rename))
        else:
            self.on_choices_cycled(Choices.Cycled(event.key, 1))

    def _rename(self, name: str) -> None:
        with reporting_errors(self):
            self.session.client.rename(name)
        self._fill_in()
        self.post_message(SettingsChanged())

    def _change(self, key: str, value: str) -> None:
        try:
            self.session.client.settings.change(key, value)
            self._fill_in()
        except BadInput as error:
            self._fill_in()
            self._advise([(self.session.in_words(error), WARNING)])
        self.post_message(SettingsChanged())
