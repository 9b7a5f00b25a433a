"""The Textual app: it applies the settings, and moves between pages."""

import asyncio
import signal
import sys
import threading
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from textual import events
from textual.app import App, SystemCommand
from textual.binding import Binding
from textual.filter import LineFilter
from textual.screen import Screen
from textual.worker import WorkerFailed

from ..core.wording import guess
from ..saves.database import CannotWrite, StoreError
from ..saves.players import LOCAL, Memory
from ..saves.store import Store
from ..styles.glyphs import AsciiFilter
from ..styles.inks import Palette
from ..styles.themes import DARK, THEMES
from .games.lessons import is_in_a_lesson
from .keys.bindings import bindings
from .screens.base import BaseScreen
from .session import Session
from .table.table import NewGame, Table
from .terminal.driver import DRIVER


class Tabletui(App[str], inherit_bindings=False):
    CSS_PATH = Path(__file__).parent.parent / "styles" / "app.tcss"
    BINDINGS = bindings("quit command_palette redraw", priority=True)
    ALLOW_SELECT = False

    def __init__(self, session: Session, first: Table | NewGame | None = None) -> None:
        super().__init__(driver_class=DRIVER)
        self.session, self._first = session, first
        self.failure: BaseException | None = None
        self.problems = list(session.settings.problems)
        self.last_key_at = self.quiet_before_key = 0.0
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
        self.set_reactive(App.theme, chosen)
        self.add_class(f"-theme-{chosen}", update=False)
        self.stylesheet.set_variables(self.get_css_variables())

    def on_mount(self) -> None:
        self._remap_keys()
        self._apply_settings()
        if self.session.link:
            self.session.link.listen(self._hear)
        if sys.platform != "win32" and threading.current_thread() is threading.main_thread():
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, self.exit)
        match self._first:
            case Table():
                self.open_table(self._first)
            case NewGame():
                self.begin(self._first)
            case None:
                self.go_to_menu()

    async def on_event(self, event: events.Event) -> None:
        # Both would take the focus from the board, and with it the keys.
        if isinstance(event, events.AppBlur) or (
            isinstance(event, events.MouseEvent)
            and not self.size.contains_point((event.screen_x, event.screen_y))
        ):
            return
        if isinstance(event, events.Key | events.MouseDown) and not event.is_forwarded:
            now = time.monotonic()
            self.last_key_at, self.quiet_before_key = now, now - self.last_key_at
        if isinstance(event, events.Resize):
            self.action_redraw()
        await super().on_event(event)

    def action_redraw(self) -> None:
        if shadow := getattr(self._driver, "shadow", None):
            shadow.forget()
        if self.screen_stack:
            self.screen.refresh()

    @property
    def palette(self) -> Palette:
        if self.theme not in self._palettes:
            self._palettes[self.theme] = Palette(
                self.current_theme, self.get_css_variables(), tints=not self.session.terminal.few_colours
            )
        return self._palettes[self.theme]

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *[self._ascii] * self.session.ascii]

    def get_key_display(self, binding: Binding) -> str:
        return super().get_key_display(binding).replace("⏎", "enter")

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        """FooterKey our own actions alone. Textual's would let a guest write screenshots on the host."""
        active = {binding.id: (node, binding) for node, binding, *_ in screen.active_bindings.values()}
        for node, binding in active.values():
            if binding.id not in (None, "command_palette"):
                action = partial(self.run_action, binding.action, node)
                yield SystemCommand(binding.description, f"Key: {self.get_key_display(binding)}", action)
        if isinstance(screen, BaseScreen):
            yield from screen.commands()

    def change_setting(self, key: str, value: str) -> None:
        try:
            self.session.settings.change(key, value)
        finally:
            self._apply_settings()
            self.refresh_css(animate=False)

    def remember(self, **changes: object) -> None:
        """Keep a choice for next time. That is never worth an error."""
        with suppress(StoreError):
            self.session.store.players.remember(self.session.player, replace(self.memory, **changes))

    @property
    def memory(self) -> Memory:
        return self.session.store.players.memory(self.session.player)

    def begin(self, new: NewGame, *, instead: bool = False) -> None:
        """Start a game. If it cannot be saved, offer to play it in memory."""
        from .screens.dialogs import Confirm

        session = self.session

        def answered(in_memory: bool | None) -> None:
            if in_memory:
                self.open_table(Table.begin(Store(None), LOCAL, session.name, new), instead=instead)
            elif len(self.screen_stack) == 1:
                self.exit()

        try:
            if session.unsaved_because:
                raise CannotWrite(session.unsaved_because)
            table = Table.begin(session.store, session.player, session.name, new)
        except CannotWrite as error:
            if new.shared:
                raise
            self.push_screen(Confirm("Not saved", str(error), "Play without saving", "Go back"), answered)
        else:
            self.open_table(table, instead=instead)

    def open_table(self, table: Table, *, instead: bool = False) -> None:
        if table.saved.finished:
            from .screens.game.result import ResultScreen as Opened
        elif is_in_a_lesson(table):
            from .screens.game.coach import TutorialScreen as Opened
        else:
            from .screens.game.play import PlayScreen as Opened
        if instead:
            self.pop_screen()
        self.push_screen(Opened(table))

    def go_to_menu(self) -> None:
        from .screens.menu import MenuScreen

        while len(self.screen_stack) > 1 and not isinstance(self.screen, MenuScreen):
            self.pop_screen()
        if len(self.screen_stack) == 1:
            self.push_screen(MenuScreen())

    def leave_page(self) -> None:
        if len(self.screen_stack) > 2:
            self.pop_screen()
        else:
            self.exit()

    def _hear(self, farewell: str | None) -> None:
        """The server has news, or is sending this player away."""
        if farewell is not None:
            self.exit(farewell)
        for screen in self.screen_stack:
            if isinstance(screen, BaseScreen) and screen.is_mounted:
                screen.call_later(screen.hear_news)

    def _apply_settings(self) -> None:
        session, settings = self.session, self.session.settings.values
        if settings.theme in self.available_themes:
            self.theme = settings.theme
        self.animation_level = "none" if session.terminal.remote or not session.frames else "basic"
        if settings.name:
            with suppress(StoreError):
                session.store.players.rename(session.player, settings.name)
            if session.link:
                session.link.rename(settings.name)

    def _remap_keys(self) -> None:
        if keys := self.session.settings.values.keys:
            from .keys.keymap import checked_keymap

            keymap, mistakes = checked_keymap(keys)
            self.problems += mistakes
            self.set_keymap(keymap)

    def _handle_exception(self, error: Exception) -> None:
        self.failure = self.failure or (error.error if isinstance(error, WorkerFailed) else error)
        super()._handle_exception(error)

    def _print_error_renderables(self) -> None:
        """Textual would print a traceback with every local variable, the seed among them."""
