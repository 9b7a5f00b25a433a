"""The part of the app that opens and closes screens, when a screen asks it to.

A screen is imported when it is first opened, which keeps the start quick.
"""

from functools import partial
from pkgutil import resolve_name

from ..core.game import BadInput
from ..core.wording import sentence
from ..play.opening import Invitation, Opening, Puzzles
from ..play.table.new_game import NewGame
from ..play.table.table import Table
from ..play.values import CannotWrite, Locked, StoreError
from .screens import messages
from .screens.menu import MenuScreen
from .session import Session
from .terminal.terminal_app import TerminalApp

# Each is made from the session alone.
SCREENS: dict[messages.ScreenName, str] = {
    "club": "hosted.club:ClubScreen",
    "daily": "progress.daily:DailyScreen",
    "keys": "hosted.keys:KeysScreen",
    "lobby": "hosted.lobby:LobbyScreen",
    "notices": "hosted.subscription:SubscriptionScreen",
    "records": "progress.records:RecordsScreen",
    "saves": "saves:SavesScreen",
    "settings": "settings:SettingsScreen",
}
# Each opens its questions over the screen that asks.
DIALOGS: dict[messages.ScreenName, str] = {
    "lessons": "game_lists:list_lessons",
    "profiles": "profiles:choose_profile",
    "rules": "game_lists:list_rules",
}


class Navigation(TerminalApp):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.client = session, session.client

    def open_first(self, first: Opening) -> None:
        if self.client.link or not first:
            self.push_screen(MenuScreen(self.session))
        if isinstance(first, Table | NewGame):
            self.on_open_game(messages.OpenGame(first))
        elif isinstance(first, Invitation):
            with messages.reporting_errors(self):
                table, why_watching = self.client.lobby.join_by_code(first.code)
                self.on_open_game(messages.OpenGame(table, why_watching=why_watching))
        elif isinstance(first, Puzzles):
            self.on_open_puzzles(messages.OpenPuzzles(first.game))
        elif first:
            self.on_open_screen(messages.OpenScreen(first))

    def on_open_screen(self, event: messages.OpenScreen) -> None:
        if event.name in SCREENS:
            kind = resolve_name(f"{__package__}.screens.{SCREENS[event.name]}")
            if not any(isinstance(screen, kind) for screen in self.screen_stack):
                self.push_screen(kind(self.session))
        elif event.name in DIALOGS:
            resolve_name(f"{__package__}.screens.{DIALOGS[event.name]}")(self.screen, self.session)
        else:
            while len(self.screen_stack) > 1 and not isinstance(self.screen, MenuScreen):
                self.pop_screen()
            if len(self.screen_stack) == 1:
                self.push_screen(MenuScreen(self.session))

    def on_open_setup(self, event: messages.OpenSetup) -> None:
        from .screens.new_game import NewGameScreen

        self.push_screen(NewGameScreen(self.session, event.setup))

    def on_start_game(self, event: messages.StartGame) -> None:
        from .screens.starting import start

        start(self.screen, self.session, event.setup, instead=False)

    def on_open_game(self, event: messages.OpenGame) -> None:
        if isinstance(event.game, NewGame):
            self._begin(event.game, instead=event.instead)
            return
        if event.instead:
            self.pop_screen()
        if event.game.saved.finished:
            from .screens.game.result import ResultScreen

            self.push_screen(ResultScreen(self.session, event.game))
        else:
            from .screens.game.assembly import play_screen

            self.push_screen(screen := play_screen(self.session, event.game))
            # As one of the screen's workers, the runner stops when the player leaves.
            screen.call_later(screen.run_worker, screen.runner.run)
        if event.why_watching:
            self.tell("Watching", event.why_watching)
        self._show_a_new_pass()

    def on_go_to_table(self, event: messages.GoToTable) -> None:
        self.on_open_screen(messages.OpenScreen("menu"))
        self.on_open_game(messages.OpenGame(event.table, why_watching=event.why_watching))

    def on_open_review(self, event: messages.OpenReview) -> None:
        from .screens.game.review import ReviewScreen

        self.push_screen(ReviewScreen(self.session, event.table))

    def on_open_replay(self, event: messages.OpenReplay) -> None:
        from .screens.game.replay import ReplayScreen

        self.push_screen(ReplayScreen(self.session, event.table, event.seat, event.cursor, event.mistake))

    def on_open_puzzles(self, event: messages.OpenPuzzles) -> None:
        from .screens.progress.puzzles import PuzzlesScreen

        self.push_screen(PuzzlesScreen(self.session, event.game))

    def on_open_puzzle(self, event: messages.OpenPuzzle) -> None:
        from .screens.game.puzzle import PuzzleScreen

        # Switching does not uncover the list, which would start to review games again.
        show = self.switch_screen if event.instead else self.push_screen  # pyright: ignore[reportUnknownMemberType, reportUnknownVariableType]
        show(PuzzleScreen(self.session, event.attempt))

    def on_open_rules(self, event: messages.OpenRules) -> None:
        from .screens.rules import RulesScreen

        self.push_screen(RulesScreen(event.game_id, pictures=self.session.pictures))

    def on_open_help(self, event: messages.OpenHelp) -> None:
        from .screens.help import HelpScreen

        self.push_screen(HelpScreen(event.keys, event.rule))

    def on_open_dialog(self, event: messages.OpenDialog) -> None:
        asker = self.screen

        def answered(answer: object) -> None:
            if answer and event.then:
                asker.call_later(event.then, answer)  # once it is on top again, and up to date

        self.push_screen(event.dialog, answered)

    def on_failed(self, event: messages.Failed) -> None:
        self.tell("That did not work", sentence(self.session.in_words(event.error)))

    def on_close_screen(self) -> None:
        if len(self.screen_stack) > 2:
            self.pop_screen()
            self._show_a_new_pass()
        else:
            self.exit()

    def _show_a_new_pass(self) -> None:
        if self.client.link and (words := self.client.account.pass_to_show()):
            from .screens.hosted.keys import pass_dialog

            self.push_screen(pass_dialog(words))

    def tell(self, heading: str, text: str) -> None:
        from .screens.dialogs import notice

        self.push_screen(notice(heading, text))

    def _begin(self, new: NewGame, *, instead: bool) -> None:
        """Start a game. If it cannot be saved, offer to play it in memory."""
        begin = partial(self.client.games.begin, new)

        def answered(answer: object) -> None:
            has_a_screen = len(self.screen_stack) > 1
            match answer:
                case True:
                    self.on_open_game(messages.OpenGame(self.client.games.begin_unsaved(new), instead))
                case Table():
                    self.on_open_game(messages.OpenGame(answer, instead))
                case Exception() if has_a_screen:
                    self.on_failed(messages.Failed(answer))
                case Exception():
                    raise answer
                case _:
                    if not has_a_screen:
                        self.exit()

        try:
            answered(begin())
        except Locked:
            from .screens.locked import LockedDialog

            self.push_screen(LockedDialog(begin, can_play_unsaved=not new.shared), answered)
        except (BadInput, StoreError) as error:
            if isinstance(error, CannotWrite) and not new.shared:
                from .screens.dialogs import confirm

                why = self.session.in_words(error)
                self.push_screen(confirm("Not saved", why, "Play without saving", "Go back"), answered)
            else:
                answered(error)
