"""The settings, changed live."""

from collections.abc import Iterable

from textual.containers import Container
from textual.widget import Widget

from ...core.game import BadInput
from ...saves.settings import CHOICES
from ...styles.inks import DIM, WARNING, Ink
from ...styles.themes import THEMES
from ..keys.bindings import FooterKey
from ..session import Session
from ..widgets.choices import Choice, Choices, cycle
from ..widgets.paragraphs import Paragraphs
from .base import BaseScreen
from .messages import OpenDialog, SettingsChanged
from .name_dialog import NameDialog

ROWS = {
    "name": ("Name", "What games call you."),
    "theme": ("Theme", "Our dark, light and high-contrast themes come first, then Textual's."),
    "pace": ("Bot pace", "How long a bot lingers on each step. Any key skips the wait."),
    "motion": ("Motion", "Tumbling dice and a rolling caboose. Auto is brief over SSH."),
    "glyphs": ("Glyphs", "Choose ascii if lines look broken. Auto follows your locale."),
    "bell": ("Bell", "Rings on your turn. Auto rings only when other people are at the table."),
    "odds": ("Odds", "Show the chances of a roll before it is made."),
}


class SettingsScreen(BaseScreen):
    TITLE = "Settings"

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._form = Choices(classes="box")
        self._advice = Paragraphs()

    def body(self) -> Iterable[Widget]:
        self._fill_in()
        yield Container(Container(self._form, self._advice, classes="form"), classes="centre")

    def footer_keys(self) -> list[FooterKey]:
        return [
            ("up down", "Row"),
            ("select", "Rename") if self._form.cursor == 0 else ("left right", "Change"),
        ]

    def _fill_in(self) -> None:
        values = self.session.settings.values
        self._form.model = [
            Choice(key, label, [f"  {self.session.name}"])
            if key == "name"
            else Choice(key, label, value=getattr(values, key))
            for key, (label, _) in ROWS.items()
        ]
        self.on_choices_highlighted()

    def on_choices_highlighted(self) -> None:
        where = "" if self.session.link else "Keys are remapped in settings.toml; the manual says how."
        self._advice.model = [[], [(list(ROWS.values())[self._form.cursor][1], Ink("title"))], [(where, DIM)]]

    def on_choices_cycled(self, event: Choices.Cycled) -> None:
        themes = [*dict.fromkeys([*(theme.name for theme in THEMES), *self.app.available_themes])]
        current = getattr(self.session.settings.values, event.key)
        self._change(event.key, cycle(CHOICES.get(event.key, themes), current, event.by))

    def on_choices_picked(self, event: Choices.Picked) -> None:
        if event.key == "name":
            dialog = NameDialog("Your name", self.session.name)
            self.post_message(OpenDialog(dialog, lambda name: self._change("name", name)))
        else:
            self.on_choices_cycled(Choices.Cycled(event.key, 1))

    def _change(self, key: str, value: str) -> None:
        try:
            self.session.settings.change(key, value)
            self._fill_in()
        except BadInput as error:
            self._fill_in()
            self._advice.model = [[], [(str(error), WARNING)]]
        self.post_message(SettingsChanged())
