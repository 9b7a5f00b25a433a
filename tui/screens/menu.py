"""The first screen."""

from collections.abc import Iterable
from functools import partial

from textual.app import SystemCommand
from textual.widget import Widget

from ...core.registry import GAMES
from ...play import summaries
from ...play.lessons import games_with_lessons
from ...play.setups import GameSetup
from ...play.values import SavedGame
from ...styles.inks import CURSOR, DIM, GOOD, WARNING, Ink
from ..games.looks import cover_of
from ..keys.bindings import NO_KEY, NUMBERED_GAMES, FooterKey, bindings, game_bindings, key_label
from ..session import Session
from ..widgets.canvas import Line
from ..widgets.shelf import GameBox, MenuEntry, Shelf, Shelves
from .base import BaseScreen
from .messages import OpenGame, OpenPuzzles, OpenScreen, OpenSetup, ScreenName, StartGame, reporting_errors

MOTTO = "Tabletop games in a terminal"
FOR_NEWCOMERS = "Been here before? See Pass and keys"
FOR_LATECOMERS = "No room for more players: you can watch"


class MenuScreen(BaseScreen):
    BINDINGS = [*bindings("setup"), *game_bindings()]
    WAY_OUT = "leave", "Quit"

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._shelf = Shelf()
        self._latest: SavedGame | None = None
        self._daily = ""
        self._puzzles_due, self._puzzles = 0, ""
        self._has_company = self._may_only_watch = False

    def body(self) -> Iterable[Widget]:
        yield self._shelf

    def reload(self) -> None:
        client = self.session.client
        try:
            self._latest, self._daily = client.games.latest_unfinished(), client.daily.summary()
            self._puzzles_due, self._puzzles = client.puzzles.summary()
            self._has_company = len(client.profiles.names()) > 1
            self._may_only_watch = bool(client.link and client.account.why_no_place())
        finally:
            self._fill_in()

    def _fill_in(self) -> None:
        memory, was = self.session.client.memory, self._shelf.model
        games = [self._box(digit, GameSetup.last_used(memory, id)) for digit, id in enumerate(GAMES, start=1)]
        shelves = Shelves(games, [*self._waiting()], [*self._others()])
        # Under a lock the player may be choosing, and keeps their place even if Continue comes or goes.
        unchanged = was and (len(was.waiting) == len(shelves.waiting) or self.title_bar.warning)
        if unchanged and self._shelf.current:
            label = self._shelf.current.label
        elif self._latest:
            label = shelves.waiting[0].label
        else:
            label = GAMES.lid(memory.game).about.title if memory.game in GAMES else ""
        self._shelf.show(shelves, label)
        self.title_bar.model = "tabletui", self._status()

    def _status(self) -> Line:
        session = self.session
        if session.client.unsaved_because:
            return [("Not saved", WARNING)]
        if self._may_only_watch:
            return [(FOR_LATECOMERS, Ink("warn")), (" as ", DIM), session.client.name]
        if session.client.link and session.client.link.arrival.newcomer:
            return [(FOR_NEWCOMERS, GOOD), (" · Playing as ", DIM), session.client.name]
        return (
            [("Playing as ", DIM), session.client.name]
            if session.client.link or self._has_company
            else [(MOTTO, DIM)]
        )

    def _box(self, digit: int, setup: GameSetup) -> GameBox:
        usual = str(digit) if setup.game in NUMBERED_GAMES else NO_KEY
        key = self.session.keymap.get(f"play_{setup.game}", usual).split(",")[0]
        line = [("" if NO_KEY in key else f"{key_label(key)} ", CURSOR), setup.summary()]
        entry = MenuEntry(setup.about.title, setup.about.blurb, partial(self.action_play, setup.game))
        return GameBox(entry, cover_of(setup.game, pictures=self.session.pictures), line)

    def _waiting(self) -> Iterable[MenuEntry]:
        """What is waiting for the player, a line each. The smallest window has room for four."""
        if saved := self._latest:
            where = f"{summaries.title(saved)} · {summaries.status(saved, self.session.client.player)}"
            yield MenuEntry("Continue", where, partial(self._continue, saved.id))
        if self.session.client.link:
            yield MenuEntry(
                "Shared tables", self.session.client.lobby.summary(), partial(self._open, "lobby")
            )
        yield MenuEntry("Daily games", self._daily, partial(self._open, "daily"))
        if self._puzzles_due:
            yield MenuEntry("Puzzles", self._puzzles, self._open_puzzles)

    def _others(self) -> Iterable[MenuEntry]:
        yield MenuEntry("New game", "Choose bots or friends", self.action_setup)
        if self.session.client.link:
            yield MenuEntry("The club", "Ratings and rivals", partial(self._open, "club"))
        taught = games_with_lessons()
        done = len(set(self.session.client.memory.lessons_done) & set(taught))
        lessons = f"{done} of {len(taught)} lessons done" if done else "A coach shows you how"
        yield MenuEntry("Learn to play", lessons, partial(self._open, "lessons"))
        yield MenuEntry("Saved games", "Resume, replay, review", partial(self._open, "saves"))
        yield MenuEntry("Records", "Ratings, wins and bests", partial(self._open, "records"))
        yield MenuEntry("Rules", "The rule books", partial(self._open, "rules"))
        if not self._puzzles_due:
            yield MenuEntry("Puzzles", self._puzzles, self._open_puzzles)
        if self.session.client.link:
            yield MenuEntry("Pass and keys", "Play from anywhere", partial(self._open, "keys"))
            if self.session.client.account.notices.are_offered:
                yield MenuEntry("Notices", "Hear of your turn", partial(self._open, "notices"))
        else:
            yield MenuEntry("Profiles", "Switch, or add somebody", partial(self._open, "profiles"))
        yield MenuEntry("Settings", "Name, theme and pace", self.action_settings)

    @property
    def _game_at_cursor(self) -> str | None:
        return list(GAMES)[self._shelf.cursor] if self._shelf.cursor < len(GAMES) else None

    def footer_keys(self) -> list[FooterKey]:
        moving = "left up down right", "Choose"
        if self._game_at_cursor:
            return [moving, ("select", "Play"), ("setup", "Change who plays")]
        return [moving, ("select", "Select"), (" ".join(f"play_{id}" for id in NUMBERED_GAMES), "Play")]

    def commands(self) -> Iterable[SystemCommand]:
        entries = self._shelf.model.entries[len(GAMES) :] if self._shelf.model else ()
        return [SystemCommand(entry.label, "From the menu", entry.action) for entry in entries]

    def on_shelf_highlighted(self) -> None:
        self.update_footer()

    def on_shelf_picked(self, event: Shelf.Picked) -> None:
        event.entry.action()

    def action_back(self) -> None:
        """One escape too many should not quit."""

    def action_play(self, game_id: str) -> None:
        self.post_message(StartGame(GameSetup.last_used(self.session.client.memory, game_id)))

    def action_setup(self) -> None:
        client = self.session.client
        self.post_message(
            OpenSetup(GameSetup.last_used(client.memory, self._game_at_cursor or client.last_game))
        )

    def _open(self, name: ScreenName) -> None:
        self.post_message(OpenScreen(name))

    def _open_puzzles(self) -> None:
        self.post_message(OpenPuzzles())

    def _continue(self, game_id: int) -> None:
        with reporting_errors(self):
            self.post_message(OpenGame(self.session.client.table(game_id)))
