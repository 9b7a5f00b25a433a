"""The first screen."""

from collections.abc import Callable, Iterable
from functools import partial

from textual.app import SystemCommand
from textual.containers import Container
from textual.widget import Widget

from ...core.registry import GAMES
from ...styles.inks import DIM, WARNING, Ink
from ..keys.bindings import FooterKey
from ..table import summaries
from ..table.table import Table
from ..widgets.choices import Choice, Choices
from ..widgets.logo import Logo
from .base import BaseScreen


class MenuScreen(BaseScreen):
    def __init__(self) -> None:
        super().__init__()
        self._choices = Choices()
        self._choices.label_width = 15

    def body(self) -> Iterable[Widget]:
        self.catch_up()
        yield Container(Logo(True), self._choices, classes="centre")

    def catch_up(self) -> None:
        session = self.session
        entries: list[tuple[Callable[[], object], str, str]] = []
        for saved in session.store.games(session.player, limit=1, unfinished=True):
            where = f"{summaries.title(saved)} · {summaries.status(saved, session.player)}"
            entries.append((partial(self._continue, saved.id), "Continue", where))
        entries.append((self._new_game, "New game", "Against bots, or friends at this keyboard"))
        if session.link:
            entries.append(
                (
                    self._lobby,
                    "Shared tables",
                    f"Play with others on this server: {len(session.link.here)} here",
                )
            )
        entries += [
            (
                partial(self._pick_a_game, "Learn to play", self._learn),
                "Learn to play",
                "A coach takes you through a real game",
            ),
            (self._saved_games, "Saved games", "Resume, replay and review"),
            (self._records, "Records", "Wins, streaks and best scores"),
            (partial(self._pick_a_game, "Rules", self._rules), "Rules", "The rule books"),
            (self.action_settings, "Settings", "Name, theme, pace and more"),
            (self.shell.exit, "Quit", ""),
        ]
        if len(entries) != len(self._choices.model or ()):
            self._choices.cursor = 0
        self._choices.model = [Choice(act, label, [(detail, DIM)]) for act, label, detail in entries]
        if session.unsaved_because:
            self.title_bar.model = "", [("Not saved", WARNING)]
        elif session.link and session.link.guest:
            self.title_bar.model = (
                "",
                [("You have no SSH key, so you are a guest: your games will not be kept.", Ink("warn"))],
            )
        elif session.link:
            self.title_bar.model = "", [("Playing as ", DIM), session.name]

    def footer_keys(self) -> list[FooterKey]:
        return [("up down", "Choose"), ("select", "Select")]

    def last_footer_keys(self) -> list[FooterKey]:
        return [("help", "Help"), ("leave", "Quit")]

    def commands(self) -> Iterable[SystemCommand]:
        return [
            SystemCommand(choice.label, "From the menu", choice.key) for choice in self._choices.model or ()
        ]

    def action_back(self) -> None:
        """One escape too many should not quit."""

    def on_choices_picked(self, event: Choices.Picked) -> None:
        if self.is_active:
            with self.explaining():
                event.key()

    # Pages are imported when they are first opened, which keeps the start quick.

    def _continue(self, game_id: int) -> None:
        self.shell.open_table(Table.open(self.session.store, self.session.player, game_id))

    def _new_game(self) -> None:
        from .new_game import NewGameScreen

        self.shell.push_screen(NewGameScreen())

    def _lobby(self) -> None:
        from .lobby import LobbyScreen

        self.shell.push_screen(LobbyScreen())

    def _saved_games(self) -> None:
        from .saves import SavesScreen

        self.shell.push_screen(SavesScreen())

    def _records(self) -> None:
        from .records import RecordsScreen

        self.shell.push_screen(RecordsScreen())

    def _pick_a_game(self, title: str, then: Callable[[str], None]) -> None:
        from .dialogs import Pick

        games = [Choice(id, game.about.title, more=[(game.about.blurb, DIM)]) for id, game in GAMES.items()]
        self.ask(Pick(title, "", games), then)

    def _learn(self, game_id: str) -> None:
        from ..games.lessons import tutorial_game

        self.shell.remember(tutorials_offered=(*{*self.shell.memory.tutorials_offered, game_id},))
        with self.explaining():
            self.shell.begin(tutorial_game(game_id))

    def _rules(self, game_id: str) -> None:
        from .rules import RulesScreen

        self.shell.push_screen(RulesScreen(game_id))
