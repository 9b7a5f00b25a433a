"""The first screen."""

from collections.abc import Callable, Iterable
from functools import partial

from textual.app import SystemCommand
from textual.containers import Container
from textual.widget import Widget

from ...core.registry import GAMES
from ...saves.saved_game import SavedGame
from ...styles.inks import DIM, WARNING, Ink
from ..games.lessons import tutorial_game
from ..keys.bindings import FooterKey
from ..session import Session
from ..table import summaries
from ..table.table import Table
from ..widgets.choices import Choice, Choices
from ..widgets.logo import Logo
from .base import BaseScreen
from .dialogs import Question
from .messages import OpenDialog, OpenGame, OpenRules, OpenScreen, ScreenName, reporting_errors

FOR_GUESTS = "You have no SSH key, so you are a guest: your games will not be kept."


class MenuScreen(BaseScreen):
    WAY_OUT = "leave", "Quit"

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._choices = Choices()
        self._choices.label_width = 15
        self._latest: list[SavedGame] = []

    def body(self) -> Iterable[Widget]:
        self.try_to_reload()
        yield Container(Logo(True), self._choices, classes="centre")

    def reload(self) -> None:
        try:
            self._latest = self.session.store.games(self.session.player, limit=1, unfinished=True)
        finally:
            self._fill_in()

    def _fill_in(self) -> None:
        session = self.session
        entries = [Choice(action, label, [(detail, DIM)]) for label, detail, action in self._entries()]
        added = len(entries) - len(self._choices.model or entries)
        self._choices.model = entries
        if added:
            # Continue has come or gone. Under a lock the player may be choosing, and keeps their place.
            self._choices.cursor = max(0, self._choices.cursor + added) if self.title_bar.warning else 0
        if session.unsaved_because:
            self.title_bar.model = "", [("Not saved", WARNING)]
        elif session.link and session.link.guest:
            self.title_bar.model = "", [(FOR_GUESTS, Ink("warn"))]
        elif session.link:
            self.title_bar.model = "", [("Playing as ", DIM), session.name]

    def _entries(self) -> Iterable[tuple[str, str, Callable[[], object]]]:
        session = self.session
        for saved in self._latest:
            where = f"{summaries.title(saved)} · {summaries.status(saved, session.player)}"
            yield "Continue", where, partial(self._continue, saved.id)
        yield "New game", "Against bots, or friends at this keyboard", partial(self._open, "new game")
        if session.link:
            others = f"Play with others on this server: {len(session.link.online)} here"
            yield "Shared tables", others, partial(self._open, "lobby")
        learn = partial(self._pick_a_game, "Learn to play", self._learn)
        yield "Learn to play", "A coach takes you through a real game", learn
        yield "Saved games", "Resume, replay and review", partial(self._open, "saves")
        yield "Records", "Wins, streaks and best scores", partial(self._open, "records")
        yield "Rules", "The rule books", partial(self._pick_a_game, "Rules", self._rules)
        yield "Settings", "Name, theme, pace and more", self.action_settings
        yield "Quit", "", self.action_leave

    def footer_keys(self) -> list[FooterKey]:
        return [("up down", "Choose"), ("select", "Select")]

    def commands(self) -> Iterable[SystemCommand]:
        return [SystemCommand(each.label, "From the menu", each.key) for each in self._choices.model or ()]

    def action_back(self) -> None:
        """One escape too many should not quit."""

    def on_choices_picked(self, event: Choices.Picked) -> None:
        event.key()

    def _open(self, name: ScreenName) -> None:
        self.post_message(OpenScreen(name))

    def _continue(self, game_id: int) -> None:
        with reporting_errors(self):
            self.post_message(OpenGame(Table.open(self.session.store, self.session.player, game_id)))

    def _pick_a_game(self, heading: str, then: Callable[[str], None]) -> None:
        games = [Choice(id, game.about.title, more=[(game.about.blurb, DIM)]) for id, game in GAMES.items()]
        self.post_message(OpenDialog(Question(heading, "", games), then))

    def _learn(self, game_id: str) -> None:
        self.session.remember(tutorials_offered=(*{*self.session.memory.tutorials_offered, game_id},))
        self.post_message(OpenGame(tutorial_game(game_id)))

    def _rules(self, game_id: str) -> None:
        self.post_message(OpenRules(game_id))
