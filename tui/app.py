"""The Textual app: it applies the settings, and opens and closes screens.

A screen is imported when it is first opened, which keeps the start quick.
"""

import asyncio
import signal
import sys
import threading
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from textual import events
from textual.app import SystemCommand
from textual.filter import LineFilter
from textual.geometry import Offset
from textual.screen import Screen
from textual.widgets import Input

from ..core.game import BadInput
from ..core.wording import guess, sentence
from ..play.account import Account
from ..play.identity import Session
from ..play.opening import Invitation, Opening, Puzzles
from ..play.profiles import Profiles
from ..play.table.table import NewGame, Table
from ..saves.database import CannotWrite, Locked, StoreError
from ..saves.players import LOCAL
from ..saves.store import Store
from ..styles.glyphs import AsciiFilter
from ..styles.inks import Palette
from ..styles.themes import DARK, THEMES
from .keys.bindings import bindings, shown_keys, usual_bindings
from .keys.input_queue import InputQueue
from .screens import messages
from .screens.base import RETRY_EVERY, STYLES, BaseScreen
from .screens.menu import MenuScreen
from .terminal.terminal_app import TerminalApp

if TYPE_CHECKING:
    from ..play.table.runner import TableRunner
    from .screens.game.parts.part import Part
    from .screens.hosted.notices import Notices


class Tabletui(TerminalApp):
    CSS_PATH = STYLES / "app.tcss"
    BINDINGS = [*bindings("quit command_palette redraw suspend", priority=True), *bindings("go")]
    ENABLE_COMMAND_PALETTE = False  # ours is CommandsDialog
    ALLOW_SELECT = False

    def __init__(self, session: Session, first: Opening = None) -> None:
        super().__init__()
        self.session = session
        self._first: Opening = first
        self.inputs = InputQueue(self, session.key_times)
        self.problems = list(session.settings.problems)
        self._notices: Notices | None = None
        if session.link:
            from .screens.hosted import notices

            self._notices = notices.Notices(self, session)
            self.css_path.append(STYLES / "hosted.tcss")
        self._ascii = AsciiFilter()
        self._palettes: dict[str, Palette] = {}
        for theme in THEMES:
            self.register_theme(theme)
        if (chosen := session.settings.values.theme) not in self.available_themes:
            self.problems.append(
                f"theme: there is no theme {chosen!r}; {guess(chosen, self.available_themes)}"
            )
            chosen = DARK.name
        # Setting the theme the usual way would parse the CSS twice.
        self.set_reactive(TerminalApp.theme, chosen)
        self.add_class(f"-theme-{chosen}", update=False)
        self.set_class(session.terminal.remote, "-remote", update=False)
        self.stylesheet.set_variables(self.get_css_variables())

    def on_mount(self) -> None:
        if keys := self.session.settings.values.keys:
            from .games.looks import board_bindings
            from .keys.keymap import checked_keymap

            self.session.keymap, mistakes = checked_keymap(keys, usual_bindings(board_bindings()))
            self.problems += mistakes
            self.set_keymap(self.session.keymap)
        self._apply_settings()
        if self.session.link:
            self.session.link.listen(self._take_news)
        if sys.platform != "win32" and threading.current_thread() is threading.main_thread():
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, self.exit)
        if self.session.link or not self._first:
            self.push_screen(MenuScreen(self.session))
        if isinstance(self._first, Table | NewGame):
            self.on_open_game(messages.OpenGame(self._first))
        elif isinstance(self._first, Invitation):
            self._accept(self._first)
        elif isinstance(self._first, Puzzles):
            self.on_open_puzzles(messages.OpenPuzzles(self._first.game))
        elif self._first:
            self.on_open_screen(messages.OpenScreen(self._first))
        if self._notices:
            self.call_after_refresh(self._notices.take_news, personal=True)
        if self.session.link and (taken := self.session.link.arrival.taken_name):
            words = f"Somebody here is called {taken} already, so you are {self.session.name}."
            self.notify(words, timeout=15, markup=False)
        if self.problems:
            text = "\n".join([*self.problems[:5], "", "The other settings apply, and the file is untouched."])
            self._tell("A mistake in settings.toml", text)
        self.run_worker(partial(self.inputs.run, super().on_event))

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded:
            self.inputs.put(event)
        else:
            await super().on_event(event)

    def place_cursor(self) -> None:
        # A text field places it for itself.
        if isinstance(self.screen, BaseScreen) and not isinstance(self.focused, Input):
            self.cursor_position = self.screen.selection() or Offset(0, self.size.height - 2)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "go":
            return bool(self._notices and self._notices.waiting)
        return action != "suspend" or self.session.link is None

    def action_go(self) -> None:
        if self._notices:
            self._notices.go()

    @property
    def palette(self) -> Palette:
        if self.theme not in self._palettes:
            tints = not self.session.terminal.few_colours
            self._palettes[self.theme] = Palette(self.current_theme, self.get_css_variables(), tints=tints)
        return self._palettes[self.theme]

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = super().get_line_filters()
        return [*filters, self._ascii] if self.session.ascii else filters

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        """Offer our own actions alone. Textual's would let a guest write screenshots on the host."""
        active = {binding.id: (node, binding) for node, binding, *_ in screen.active_bindings.values()}
        keys = shown_keys(screen)
        for name, (node, binding) in active.items():
            if name and name != "command_palette":
                action = partial(self.run_action, binding.action, node)
                yield SystemCommand(binding.description, keys.get(name, ""), action)
        if isinstance(screen, BaseScreen):
            yield from screen.commands()

    def action_command_palette(self) -> None:
        from .screens.commands import CommandsDialog

        if not isinstance(self.screen, CommandsDialog):
            dialog = CommandsDialog(list(self.get_system_commands(self.screen)))
            self.screen.post_message(messages.OpenDialog(dialog, lambda command: command.callback()))

    def on_settings_changed(self) -> None:
        self._apply_settings()
        self.refresh_css(animate=False)

    def on_open_screen(self, event: messages.OpenScreen) -> None:
        match event.name:
            case "menu":
                while len(self.screen_stack) > 1 and not isinstance(self.screen, MenuScreen):
                    self.pop_screen()
                if len(self.screen_stack) == 1:
                    self.push_screen(MenuScreen(self.session))
            case "new game" | "new table":
                from .screens.new_game import NewGameScreen

                self.push_screen(NewGameScreen(self.session, shared=event.name == "new table"))
            case "lessons":
                from .screens.game_lists import list_lessons

                list_lessons(self.screen, self.session)
            case "rules":
                from .screens.game_lists import list_rules

                list_rules(self.screen)
            case "lobby":
                from .screens.hosted.lobby import LobbyScreen

                self.push_screen(LobbyScreen(self.session))
            case "daily":
                from .screens.progress.daily import DailyScreen

                self.push_screen(DailyScreen(self.session))
            case "profiles":
                from .screens.profiles import choose_profile

                if isinstance(self.screen, BaseScreen):
                    choose_profile(self.screen, self.session)
            case "saves":
                from .screens.saves import SavesScreen

                self.push_screen(SavesScreen(self.session))
            case "records":
                from .screens.progress.records import RecordsScreen

                self.push_screen(RecordsScreen(self.session))
            case "club":
                from .screens.hosted.club import ClubScreen

                self.push_screen(ClubScreen(self.session))
            case "keys":
                from .screens.hosted.keys import KeysScreen

                self.push_screen(KeysScreen(self.session))
            case "settings":
                from .screens.settings import SettingsScreen

                if not any(isinstance(screen, SettingsScreen) for screen in self.screen_stack):
                    self.push_screen(SettingsScreen(self.session))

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
            self._play(event.game)
        if event.remark:
            self._tell("Watching", event.remark)
        self._show_a_new_pass()

    def on_go_to_table(self, event: messages.GoToTable) -> None:
        self.on_open_screen(messages.OpenScreen("menu"))
        self.on_open_game(messages.OpenGame(event.table, remark=event.remark))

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
        show(PuzzleScreen(self.session, event.due))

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
        self._tell("That did not work", sentence(str(event.error)))

    def on_close_screen(self) -> None:
        if len(self.screen_stack) > 2:
            self.pop_screen()
            self._show_a_new_pass()
        else:
            self.exit()

    def _show_a_new_pass(self) -> None:
        if (link := self.session.link) and (words := Account(self.session, link).pass_to_show()):
            from .screens.hosted.keys import pass_dialog

            self.push_screen(pass_dialog(words))

    def _accept(self, invitation: Invitation) -> None:
        from ..play.shared.lobby import Lobby

        assert self.session.link is not None
        with messages.reporting_errors(self):
            table, remark = Lobby(self.session, self.session.link).join_by_code(invitation.code)
            self.on_open_game(messages.OpenGame(table, remark=remark))

    def _tell(self, heading: str, text: str) -> None:
        from .screens.dialogs import notice

        self.push_screen(notice(heading, text))

    def _begin(self, new: NewGame, *, instead: bool) -> None:
        """Start a game. If it cannot be saved, offer to play it in memory."""
        session = self.session

        def begin() -> Table:
            if session.unsaved_because:
                raise CannotWrite(session.unsaved_because)
            if session.link:
                Account(session, session.link).check_room_for_a_game()
            return Table.begin(session.store, session.player, session.name, new)

        def answered(answer: object) -> None:
            has_a_screen = len(self.screen_stack) > 1
            match answer:
                case True:
                    unsaved = Table.begin(Store(None), LOCAL, session.name, new)
                    self.on_open_game(messages.OpenGame(unsaved, instead))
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

                self.push_screen(confirm("Not saved", str(error), "Play without saving", "Go back"), answered)
            else:
                answered(error)

    def _play(self, table: Table) -> None:
        from ..play.lessons import lesson_at
        from ..play.table.clock import Clock
        from ..play.table.runner import TableRunner
        from .screens.game.parts.coach import Coach
        from .screens.game.parts.hints import Hints
        from .screens.game.play import PlayScreen

        lesson = lesson_at(table)
        runner = TableRunner(table, self.session, Clock(), lesson.script if lesson else ())
        parts: list[Part] = [Hints(runner)]
        if lesson:
            parts.append(Coach(runner, lesson))
        if table.saved.shared and self.session.link:
            parts += self._parts_of_a_shared_table(runner)
        screen = PlayScreen(runner, parts)
        self.push_screen(screen)
        # As one of the screen's workers, the runner stops when the player leaves.
        screen.call_later(screen.run_worker, runner.run)

    def _parts_of_a_shared_table(self, runner: "TableRunner") -> "list[Part]":
        from ..play.table.clock import Clock
        from .screens.game.parts.gathering import Gathering
        from .screens.game.parts.stand_ins import StandIns
        from .screens.game.parts.talk import Talk
        from .screens.game.parts.turn_clock import TurnClock

        clock = [TurnClock(runner, Clock())] if runner.table.saved.turn_seconds else []
        return [Gathering(runner), StandIns(runner), *clock, Talk(runner)]

    def _take_news(self, farewell: str | None, personal: bool) -> None:
        """Something has changed on the server, or it is sending this player away."""
        if farewell is not None:
            self.exit(farewell)
            return
        if self._notices:
            self.call_later(self._notices.take_news, personal)
        for screen in self.screen_stack:
            if isinstance(screen, BaseScreen):
                screen.call_later(screen.take_news)

    def _apply_settings(self) -> None:
        session, settings = self.session, self.session.settings.values
        if settings.theme in self.available_themes:
            self.theme = settings.theme
        self.animation_level = "none" if session.terminal.remote or not session.frames else "basic"
        if session.link:
            session.link.update(pace=settings.pace)
        self._store_name()

    def _store_name(self) -> None:
        with suppress(StoreError):
            try:
                Profiles(self.session).store_own_name()
            except Locked:
                self.set_timer(RETRY_EVERY, self._store_name)
