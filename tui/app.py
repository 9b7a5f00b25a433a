"""The Textual app: its settings, its keys, and news from a server. `navigation` opens its screens."""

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
from textual.binding import Binding
from textual.filter import ANSIToTruecolor, LineFilter
from textual.geometry import Offset
from textual.screen import Screen
from textual.widgets import Input

from ..core.wording import guess
from ..play.opening import Opening, ToLines
from ..play.values import Locked, StoreError
from ..styles.glyphs import AsciiFilter
from ..styles.inks import Palette
from ..styles.themes import DARK, THEMES
from .keys.bindings import bindings, shown_keys, usual_bindings
from .keys.input_queue import InputQueue
from .navigation import Navigation
from .screens import messages
from .screens.base import RETRY_EVERY, STYLES, BaseScreen
from .session import Session
from .terminal.picture import Pens
from .terminal.terminal_app import TerminalApp

if TYPE_CHECKING:
    from .screens.hosted.waiting_games import WaitingGames

# In seconds. One timer set for midnight would be late by however long the machine had slept.
CHECK_THE_DAY_EVERY = 2.0


class Tabletui(Navigation):
    CSS_PATH = STYLES / "app.tcss"
    BINDINGS = [
        *bindings("quit command_palette redraw suspend", priority=True),
        *bindings("go"),
        Binding("p", "to_lines", priority=True, show=False),
    ]
    ENABLE_COMMAND_PALETTE = False  # ours is CommandsDialog
    ALLOW_SELECT = False

    def __init__(self, session: Session, first: Opening = None) -> None:
        super().__init__(session)
        self._first: Opening = first
        self.to_lines: ToLines | None = None
        self.inputs = InputQueue(self, session.client.key_times, self._skip_animation)
        self.problems = list(session.client.settings.problems)
        self._waiting: WaitingGames | None = None
        if session.client.link:
            from .screens.hosted import waiting_games

            self._waiting = waiting_games.WaitingGames(self, session)
            self.css_path.append(STYLES / "hosted.tcss")
        self._ascii = AsciiFilter()
        self._palettes: dict[str, Palette] = {}
        self._pens: Pens | None = None
        for theme in THEMES:
            self.register_theme(theme)
        if (chosen := session.client.settings.values.theme) not in self.available_themes:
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
        if keys := self.client.settings.values.keys:
            from .games.looks import board_bindings
            from .keys.keymap import checked_keymap

            self.session.keymap, mistakes = checked_keymap(keys, usual_bindings(board_bindings()))
            self.problems += mistakes
            self.set_keymap(self.session.keymap)
        self._apply_settings()
        if self.client.link:
            self.client.link.listen(self._take_news)
        if sys.platform != "win32" and threading.current_thread() is threading.main_thread():
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, self.exit)
        self._watch_for_midnight()
        self.open_first(self._first)
        if self._waiting:
            self.call_after_refresh(self._waiting.take_news, personal=True)
        if self.client.link and (taken := self.client.link.arrival.taken_name):
            words = f"Somebody here is called {taken} already, so you are {self.client.name}."
            self.notify(words, timeout=15, markup=False)
        if self.problems:
            text = "\n".join([*self.problems[:5], "", "The other settings apply, and the file is untouched."])
            self.tell("A mistake in settings.toml", text)
        self.run_worker(partial(self.inputs.run, super().on_event))

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded:
            self.inputs.put(event)
        else:
            await super().on_event(event)

    def _skip_animation(self) -> None:
        if isinstance(self.screen, BaseScreen):
            self.screen.skip_animation()

    def place_cursor(self) -> None:
        # A text field places it for itself.
        if isinstance(self.screen, BaseScreen) and not isinstance(self.focused, Input):
            self.cursor_position = self.screen.selection() or Offset(0, self.size.height - 2)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "to_lines":
            return self.screen.has_class("-too-small")
        if action == "go":
            return bool(self._waiting and self._waiting.agenda.waiting)
        return action != "suspend" or self.client.link is None

    def action_to_lines(self) -> None:
        """Leave a window that is too small for plain lines, with whatever game is open."""
        tables = (getattr(screen, "table", None) for screen in reversed(self.screen_stack))
        self.to_lines = ToLines(next(filter(None, tables), None))
        self.exit()

    def action_go(self) -> None:
        if self._waiting:
            self._waiting.go()

    @property
    def palette(self) -> Palette:
        if self.theme not in self._palettes:
            tints = not self.session.terminal.few_colours
            self._palettes[self.theme] = Palette(self.current_theme, self.theme_variables, tints=tints)
        return self._palettes[self.theme]

    @property
    def pens(self) -> Pens | None:
        if not all(isinstance(each, ANSIToTruecolor) for each in self.get_line_filters()):
            return None
        if self._pens is None or self._pens.styles is not self.palette:
            self._pens = Pens(self.palette, self.console.color_system)
        return self._pens

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = super().get_line_filters()
        return [*filters, self._ascii] if self.session.ascii else filters

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        """Offer our own actions alone. Textual's would let a visitor write screenshots on the host."""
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

    def _watch_for_midnight(self) -> None:
        """Reload a screen that shows the day when the date changes. Under others, no timer wakes a server."""

        def check() -> None:
            screen = self.screen if self.screen_stack else None  # there is none as the app closes
            if isinstance(screen, BaseScreen) and screen.shows_a_past_day:
                screen.call_later(screen.take_news)

        def follow(screen: Screen[Any]) -> None:
            if isinstance(screen, BaseScreen) and screen.SHOWS_THE_DAY:
                timer.resume()
            else:
                timer.pause()

        timer = self.set_interval(CHECK_THE_DAY_EVERY, check)
        self.screen_change_signal.subscribe(self, follow, immediate=True)  # pyright: ignore[reportUnknownMemberType]

    def _take_news(self, farewell: str | None, personal: bool) -> None:
        """Something has changed on the server, or it is sending this player away."""
        if farewell is not None:
            self.exit(farewell)
            return
        if self._waiting and (personal or self._waiting.footer_is_outdated):
            self.call_later(self._waiting.take_news, personal)
        for screen in self.screen_stack:
            if isinstance(screen, BaseScreen) and screen.wants_news:
                screen.call_later(screen.take_news)

    def _apply_settings(self) -> None:
        session, settings = self.session, self.client.settings.values
        if settings.theme in self.available_themes:
            self.theme = settings.theme
        self.animation_level = "none" if session.terminal.remote or not session.frames else "basic"
        if session.client.link:
            session.client.link.update(pace=settings.pace)
        self._store_name()

    def _store_name(self) -> None:
        with suppress(StoreError):
            try:
                self.client.profiles.store_own_name()
            except Locked:
                self.set_timer(RETRY_EVERY, self._store_name)
